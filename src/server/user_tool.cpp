#include <unistd.h>

#include <algorithm>

#include "cli/password_prompt.h"
#include "fs/path.h"
#include "server/accounts.h"
#include "server/tools.h"

namespace skep::server {
namespace {

constexpr std::string_view kUsage = R"(Usage: skep user COMMAND

Keeps the accounts of `skep serve`. Once there is an account, every client needs one. The password is asked for, or is
the first line of standard input.

Commands:
  add NAME                     add an account, which can run programs as the server's user
  passwd NAME                  change its password
  remove NAME                  remove it
  list                         list the accounts

Options:
      --read-only              with add: the account can only query

Examples:
  skep user add ann
  skep user add --read-only guest
)";

std::string AskNewPassword() {
  std::string password = cli::AskPassword("New password: ");
  if (isatty(STDIN_FILENO) != 0 && cli::AskPassword("Once more: ") != password) {
    throw UserError(ErrorCode::kStatementFailed, "the two passwords differ");
  }
  return password;
}

}  // namespace

int RunUser(cli::Arguments arguments, cli::Console& console) {
  std::vector<std::string> words(arguments.begin() + 1, arguments.end());
  if (std::ranges::count(words, "--help") > 0) {
    console.Print(kUsage);
    return 0;
  }
  const bool read_only = std::erase(words, "--read-only") > 0;
  const auto is = [&](std::string_view action, size_t size) {
    return words.size() == size && words[0] == action && !words.back().starts_with('-') &&
           (!read_only || action == "add");
  };
  Accounts accounts(fs::HomeFolder());
  if (is("add", 2)) {
    accounts.Add(words[1], AskNewPassword(), read_only);
  } else if (is("passwd", 2)) {
    accounts.SetPassword(words[1], AskNewPassword());
  } else if (is("remove", 2)) {
    accounts.Remove(words[1]);
  } else if (is("list", 1)) {
    for (const Identity& account : accounts.List()) {
      console.Print(fmt::format("{}\t{}\n", account.name, account.read_only ? "read-only" : "full"));
    }
  } else {
    console.Complain(kUsage);
    return 1;
  }
  return 0;
}

}  // namespace skep::server
