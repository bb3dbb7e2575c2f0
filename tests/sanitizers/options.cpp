// Linked into each program of `./dev sanitize`, since the tests start them without the caller's environment.

#define SKEP_HOOK extern "C" [[gnu::visibility("default")]] const char*
#define SKEP_LOG "log_path=" SKEP_REPORTS "/report"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
SKEP_HOOK __asan_default_options() { return SKEP_LOG; }
SKEP_HOOK __ubsan_default_options() { return SKEP_LOG ":print_stacktrace=1"; }
SKEP_HOOK __tsan_default_options() { return SKEP_LOG; }
// libstdc++ fills a table of characters on first use, without a lock. Each thread stores the same byte. The JVM hands
// the memory of a class to its compiler through atomics of its own, which the sanitizer cannot see.
SKEP_HOOK __tsan_default_suppressions() { return "race_top:std::ctype<char>::narrow\nrace:Metaspace::allocate\n"; }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
