#include "fs/wildcard.h"

#include <optional>

#include "types/utf8.h"

namespace skep::fs {
namespace {

/// Each byte that is no UTF-8 is a character of its own, beyond all real ones.
char32_t TakeCharacter(std::string_view text, size_t& at) {
  const size_t start = at;
  if (const char32_t point = NextCodePoint(text, at); point != kReplacementCharacter) return point;
  at = start + 1;
  return 0x110000 + static_cast<uint8_t>(text[start]);
}

char32_t TakeLiteral(std::string_view pattern, size_t& at) {
  if (pattern[at] == '\\' && at + 1 < pattern.size()) ++at;
  return TakeCharacter(pattern, at);
}

/// `at` is just inside a `[`, and moves past its `]`. Nothing if there is none.
std::optional<bool> TakeSet(std::string_view pattern, size_t& at, char32_t character) {
  const bool is_negated = at < pattern.size() && (pattern[at] == '^' || pattern[at] == '!');
  const size_t first = at + (is_negated ? 1 : 0);
  bool is_member = false;
  for (size_t next = first; next < pattern.size();) {
    if (pattern[next] == ']' && next > first) {
      at = next + 1;
      return is_member != is_negated;
    }
    const char32_t low = TakeLiteral(pattern, next);
    const bool is_range = next + 1 < pattern.size() && pattern[next] == '-' && pattern[next + 1] != ']';
    const char32_t high = is_range ? TakeLiteral(pattern, ++next) : low;
    is_member |= character >= low && character <= high;
  }
  return std::nullopt;
}

/// Takes one item other than `*` from the pattern.
bool TakeItem(std::string_view pattern, size_t& at, char32_t character) {
  if (pattern[at] == '[') return TakeSet(pattern, ++at, character).value_or(character == '[');
  const bool is_any = pattern[at] == '?';
  return TakeLiteral(pattern, at) == character || is_any;
}

}  // namespace

bool MatchesWildcard(std::string_view pattern, std::string_view name) {
  size_t at = 0;
  size_t after_star = pattern.npos;  // Only the last `*` ever needs to take more.
  size_t star_end = 0;
  for (size_t next = 0; next < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      after_star = ++at;
      star_end = next;
    } else if (at == pattern.size() || !TakeItem(pattern, at, TakeCharacter(name, next))) {
      if (after_star == pattern.npos) return false;
      TakeCharacter(name, star_end);
      at = after_star;
      next = star_end;
    }
  }
  return pattern.find_first_not_of('*', at) == pattern.npos;
}

}  // namespace skep::fs
