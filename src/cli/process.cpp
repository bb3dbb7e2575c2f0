#include "cli/process.h"

#include <absl/strings/str_split.h>
#include <unistd.h>

#include <csignal>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/subprocess.h"

namespace skep::cli {

void Survive(int signal) {
  struct sigaction action = {};
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

void RunCommand(std::string_view command) {
  const std::vector<std::string> words = absl::StrSplit(command, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (words.empty()) throw UserError(ErrorCode::kStatementFailed, "expected a command after `!`");
  // Piped input is the rest of the script, which the program must not eat.
  const ChildStream input = isatty(STDIN_FILENO) != 0 ? ChildStream() : ChildStream::Null();
  const int status = Subprocess({.arguments = words, .input = input}).Wait().code;
  if (status == 0) return;
  const bool wants_shell = command.find_first_of("|<>*'\"") != std::string_view::npos;
  throw UserError(static_cast<ErrorCode>(status), "`{}` failed with exit code {}", words[0], status)
      .WithHint(wants_shell ? "as in Hive, `!` uses no shell, so pipes, wildcards and quotes are passed on as text"
                            : "");
}

}  // namespace skep::cli
