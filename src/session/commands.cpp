#include "session/commands.h"

#include "base/command_words.h"
#include "base/strings.h"
#include "fs/shell.h"
#include "session/resources.h"

namespace skep::session {
namespace {

using syntax::CommandKind;

std::vector<std::string> SplitWords(std::string_view text) {
  const auto [words, open_quote] = CutCommand(text, " \t\n\v\f\r");
  if (open_quote != '\0') throw UserError(ErrorCode::kStatementFailed, "a {} quote is not closed", open_quote);
  return words;
}

/// Hides a password inside a value, as in a JDBC address.
std::string_view WithoutPassword(std::string_view value) {
  constexpr std::string_view kMarker = "password=";
  const size_t marker = ToLower(value).find(kMarker);
  return marker == std::string::npos ? value : value.substr(0, marker + kMarker.size());
}

void PrintSetting(std::string_view name, State& session) {
  const Configuration& configuration = session.configuration;
  if (configuration.IsSecret(name)) return session.listener.Output(fmt::format("{} is a hidden config", name));
  const bool has_namespace = name.find(':') != std::string_view::npos;
  std::optional<std::string> value = configuration.Lookup(name);
  if (!value && !has_namespace) value = configuration.Lookup(fmt::format("hiveconf:{}", name));
  if (value) return session.listener.Output(fmt::format("{}={}", name, WithoutPassword(*value)));
  if (has_namespace) throw UserError(ErrorCode::kStatementFailed, "{} is undefined", name);
  session.listener.Output(fmt::format("{} is undefined", name));
}

void RunSet(std::string_view argument, State& session) {
  if (argument.empty() || argument == "-v") {
    for (const auto& [name, value] : session.configuration.List()) {
      if (session.configuration.IsSecret(name)) continue;
      session.listener.Output(fmt::format("{}={}", name, WithoutPassword(value)));
    }
    return;
  }
  if (constexpr std::string_view kTimeZone = "time zone "; ToLower(argument).starts_with(kTimeZone)) {
    return session.configuration.Set("hive.local.time.zone", Trim(argument.substr(kTimeZone.size())));
  }
  const size_t equals = argument.find('=');
  if (equals == std::string_view::npos) return PrintSetting(argument, session);
  const std::string_view name = Trim(argument.substr(0, equals));
  if (name.empty()) throw UserError(ErrorCode::kStatementFailed, "`set` needs a name before the `=`");
  session.configuration.Set(name, Trim(argument.substr(equals + 1)));
}

void RunReset(std::string_view argument, State& session) {
  if (argument.empty()) return session.configuration.ResetAll();
  for (const std::string& key : SplitWords(argument)) session.configuration.Reset(key);
}

void RunDfs(std::string_view argument, State& session) {
  std::string line;
  std::string errors;
  const auto print = [&](std::string_view bytes) {
    for (size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
      session.listener.Output(std::exchange(line, {}).append(bytes.substr(0, end)));
      bytes.remove_prefix(end + 1);
    }
    line += bytes;
  };
  const int status = fs::RunShell(SplitWords(argument), session.configuration.settings(),
                                  {.out = print, .error = [&](std::string_view bytes) { errors += bytes; }});
  if (!line.empty()) session.listener.Output(line);
  if (status != 0) {
    throw UserError(ErrorCode::kStatementFailed, "{}", errors.empty() ? "the dfs command failed" : Trim(errors));
  }
  if (!errors.empty()) session.listener.Notice(Trim(errors));
}

}  // namespace

void RunCommand(const syntax::Command& command, State& session) {
  switch (command.kind) {
    case CommandKind::kSet:
      return RunSet(command.argument, session);
    case CommandKind::kReset:
      return RunReset(command.argument, session);
    case CommandKind::kDfs:
      return RunDfs(command.argument, session);
    case CommandKind::kAdd:
    case CommandKind::kList:
    case CommandKind::kDelete:
      return RunResourceCommand(command.kind, SplitWords(command.argument), session);
    default:
      throw UserError(ErrorCode::kGeneric, "only a shell can run `source`, `quit` and `!`");
  }
}

}  // namespace skep::session
