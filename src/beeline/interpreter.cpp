#include "beeline/interpreter.h"

#include <algorithm>

#include "base/strings.h"
#include "beeline/result.h"
#include "cli/error_report.h"
#include "cli/password_prompt.h"
#include "cli/process.h"
#include "cli/script_text.h"
#include "cli/watcher.h"
#include "rpc/socket.h"
#include "syntax/command.h"
#include "syntax/scanning.h"
#include "syntax/script.h"

namespace skep::beeline {
namespace {

using syntax::CommandKind;

constexpr int kMaxFileDepth = 50;

constexpr std::string_view kHelp = R"(!connect URL [NAME [PASSWORD]]   connect to a server
!reconnect, !close               connect again, or disconnect
!tables [PATTERN]                list tables
!columns TABLE, !describe TABLE  list a table's columns
!primarykeys TABLE               list its primary key
!outputformat FORMAT             as --outputformat
!set OPTION VALUE                as --OPTION=VALUE
!run FILE                        run a script
!sh COMMAND                      run a program on this machine
!quit                            leave
Anything else is HiveQL, and ends with a semicolon.
)";

std::vector<std::string> WordsOf(std::string_view line) {
  if (line.ends_with(';')) line.remove_suffix(1);
  std::vector<std::string> words;
  while (!(line = Trim(line)).empty()) {
    const syntax::Quoted quoted = syntax::ScanQuoted(line);
    const size_t length = quoted.closed ? quoted.length : std::min(line.find_first_of(" \t"), line.size());
    words.emplace_back(quoted.closed ? quoted.body : line.substr(0, length));
    line.remove_prefix(length);
  }
  return words;
}

bool IsBlank(std::string_view text) { return syntax::BlankLength(text) == text.size() && syntax::IsComplete(text); }

}  // namespace

Interpreter::Interpreter(const Options& options, cli::Console& console)
    : options_(options), console_(console), preferences_(options.preferences) {
  console_.set_silent(preferences_.is_silent);
}

bool Interpreter::Attempt(const std::function<bool()>& work) {
  try {
    return work();
  } catch (const rpc::RemoteError& error) {
    console_.Complain(cli::PrintableLines(
        fmt::format("Error: {} (state={},code={})", error.what(), error.sql_state(), static_cast<int>(error.code()))));
  } catch (const std::exception&) {
    const UserError error = cli::CurrentError();
    console_.Complain(cli::PrintableLines(fmt::format("Error: {}", error.what())));
    if (!error.hint().empty()) console_.Complain(fmt::format("hint: {}\n", error.hint()));
  }
  return false;
}

bool Interpreter::ConnectAtStart() {
  return !options_.url || Attempt([&] {
    rpc::HiveUrl url = rpc::HiveUrl::Parse(*options_.url);
    if (options_.user) url.options["user"] = *options_.user;
    if (options_.password) url.options["password"] = *options_.password;
    if (options_.password_file) url.options["password"] = Trim(cli::ReadScript(*options_.password_file, {}));
    if (options_.asks_password) url.options["password"] = cli::AskPassword("Enter password: ");
    Connect(std::move(url));
    return true;
  });
}

void Interpreter::Connect(rpc::HiveUrl url) {
  for (const auto& [key, value] : options_.settings) url.settings[key] = value;
  for (const auto& [name, value] : options_.variables) url.variables[name] = value;
  client_.reset();
  url_ = std::move(url);
  console_.Notice(fmt::format("Connecting to {}", url_->ToString()));
  client_ = std::make_unique<rpc::HiveClient>(*url_);
  if (!preferences_.is_silent) console_.Notice(fmt::format("Connected to: {}", client_->DescribeServer()));
}

rpc::HiveClient& Interpreter::client() {
  if (client_) return *client_;
  throw UserError(ErrorCode::kStatementFailed, "no current connection")
      .WithHint("give -u, or `!connect jdbc:hive2://localhost:10000`");
}

std::string Interpreter::Prompt(bool is_continued) const {
  const std::string prompt = client_ ? "0: " + url_->ToString() : "beeline";
  return (is_continued ? std::string(prompt.size(), ' ') : prompt) + "> ";
}

bool Interpreter::Run(Input& input, Mode mode) {
  bool is_ok = true;
  const auto stops_at_failure = [&] { return mode == Mode::kScript && !preferences_.goes_on; };
  std::string pending;
  while (!has_quit_ && (is_ok || !stops_at_failure())) {
    if (mode != Mode::kTerminal && cli::Watcher::Interrupted()) return false;
    const std::optional<Input::Line> line = input.Read(Prompt(!pending.empty()));
    if (!line) return pending.empty() || mode == Mode::kTerminal ? is_ok : RunStatements(pending, stops_at_failure());
    const std::string_view text = Trim(line->text);
    if (line->is_interrupted) {
      pending.clear();
    } else if (pending.empty() && text.starts_with('!')) {
      const std::vector<std::string> words = WordsOf(text);
      if (!words[0].starts_with("!conn") || words.size() < 4) input.Remember(std::string(text));  // No password.
      is_ok = Attempt([&] { return RunCommand(text.substr(1), input); });
    } else if (!text.starts_with('#') || !syntax::IsComplete(pending + ";")) {  // Outside quotes, `#` is a comment.
      pending += line->text;
      if (IsBlank(pending)) pending.clear();
      if (text.find(';') == std::string_view::npos || pending.empty() || !syntax::IsComplete(pending)) continue;
      input.Remember(std::string(Trim(pending)));
      is_ok = RunStatements(std::exchange(pending, {}), stops_at_failure());
    }
  }
  return is_ok;
}

bool Interpreter::RunFile(const std::string& path) {
  ++file_depth_;
  const bool is_ok = Attempt([&] {
    if (file_depth_ > kMaxFileDepth) {
      throw UserError(ErrorCode::kStatementFailed, "scripts run each other more than {} deep", kMaxFileDepth);
    }
    return Run(*MakeTextInput(cli::ReadScript(path, options_.encoding)), Mode::kScript);
  });
  --file_depth_;
  return is_ok;
}

bool Interpreter::RunStatements(const std::string& text, bool stops_at_failure) {
  bool is_ok = true;
  for (const syntax::ScriptStatement& statement : syntax::SplitScript(text)) {
    is_ok = Attempt([&] { return RunStatement(statement.text); });
    if (has_quit_ || cli::Watcher::Interrupted() || (!is_ok && stops_at_failure)) break;
  }
  return is_ok;
}

bool Interpreter::RunStatement(const std::string& statement) {
  const syntax::Command command = syntax::ClassifyCommand(statement);
  cli::RequireUtf8(statement, command.kind == CommandKind::kSql);
  if (command.kind == CommandKind::kQuit) return has_quit_ = true;
  if (command.kind == CommandKind::kShell) return RunCommand(command.argument, *MakeTextInput(""));
  if (command.kind == CommandKind::kSource) return RunFile(std::string(command.argument));
  ShowResult([&](const rpc::StatementObserver& observer) { client().Execute(statement, observer); }, preferences_,
             console_);
  return true;
}

bool Interpreter::RunCommand(std::string_view line, Input& input) {
  const std::vector<std::string> words = WordsOf(line);
  const std::string name = words.empty() ? "" : ToLower(words[0]);
  const auto is = [&](std::string_view command, size_t fewest, size_t most) {
    return !name.empty() && command.starts_with(name) && words.size() > fewest && words.size() <= most + 1;
  };
  if (is("quit", 0, 0) || is("exit", 0, 0)) {
    has_quit_ = true;
  } else if (is("connect", 1, 4)) {
    RunConnect(words, input);
  } else if (is("reconnect", 0, 0) && url_) {
    Connect(*url_);
  } else if (is("closeall", 0, 0)) {
    client_.reset();
  } else if (is("tables", 0, 1) || is("columns", 1, 1) || is("describe", 1, 1) || is("primarykeys", 1, 1)) {
    RunListing(name, words.size() > 1 ? words[1] : "%");
  } else if (is("outputformat", 1, 1)) {
    preferences_.Set("outputformat", words[1]);
  } else if (is("set", 2, 2)) {
    preferences_.Set(words[1], words[2]);
    console_.set_silent(preferences_.is_silent);
  } else if (is("run", 1, 1)) {
    return RunFile(words[1]);
  } else if (name == "sh") {
    console_.Flush();
    cli::RunCommand(Trim(line).substr(name.size(), Trim(line).find_last_not_of(';') + 1 - name.size()));
  } else if (is("help", 0, 0) || name == "?") {
    console_.Print(kHelp);
    console_.Flush();
  } else {
    throw UserError(ErrorCode::kStatementFailed, "`!{}` is unknown, or has the wrong arguments", name)
        .WithHint("`!help` lists the commands");
  }
  return true;
}

void Interpreter::RunConnect(const std::vector<std::string>& words, Input& input) {
  rpc::HiveUrl url = rpc::HiveUrl::Parse(words[1]);
  if (words.size() > 2) url.options["user"] = words[2];
  if (words.size() > 3) url.options["password"] = words[3];
  if (!url.options.contains("user")) {
    const std::optional<Input::Line> line = input.Read(fmt::format("Enter username for {}: ", url.ToString()));
    url.options["user"] = Trim(line.value_or(Input::Line{}).text);
  }
  if (!url.options.contains("password")) {
    url.options["password"] = input.ReadPassword(fmt::format("Enter password for {}: ", url.ToString()));
  }
  Connect(std::move(url));
}

void Interpreter::RunListing(std::string_view command, const std::string& name) {
  const size_t dot = name.find('.');
  const bool has_patterns = !command.starts_with('p');
  const std::string database = dot != std::string::npos ? name.substr(0, dot) : (has_patterns ? "%" : "default");
  auto list = has_patterns ? &rpc::HiveClient::ListColumns : &rpc::HiveClient::ListPrimaryKeys;
  if (command.starts_with('t')) list = &rpc::HiveClient::ListTables;
  ShowResult(
      [&](const rpc::StatementObserver& observer) { (client().*list)(database, name.substr(dot + 1), observer); },
      preferences_, console_);
}

}  // namespace skep::beeline
