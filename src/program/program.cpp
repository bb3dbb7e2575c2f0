#include "program/program.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>

#include "base/environment.h"
#include "base/strings.h"
#include "base/subprocess.h"
#include "cli/error_report.h"
#include "program/installation.h"
#include "program/tools.h"

namespace skep::program {
namespace {

using cli::Arguments;
using cli::Console;

constexpr int kCommandNotFound = 127;

constexpr std::string_view kUsage = R"help(Usage: skep [COMMAND] [ARGUMENT]...

Runs an Apache Hive warehouse from one program. Without a command, it is `skep hive`. `skep COMMAND --help` explains
each, and `skep --version` prints the version.

Commands:
{}
Environment:
  SKEP_HOME                    holds the catalog and the tables; by default ~/.skep
  HIVE_CONF_DIR, HIVE_HOME     hive-site.xml is in the first, or in conf under the second or under SKEP_HOME
  JAVA_HOME                    the Java for your functions and for HBase; by default the one on PATH

Examples:
  skep demo
  skep -e 'SHOW DATABASES'
  eval "$(skep env)"
  skep serve
)help";

/// The files called `name` on PATH, after the last that is Skep: going back could make two copies call each other.
std::vector<std::string> NextOnPath(std::string_view name) {
  const std::string search_path = Environment("PATH");
  struct stat self = {};
  stat("/proc/self/exe", &self);
  std::vector<std::string> programs;
  for (const std::string_view folder : SplitAt(search_path, ':')) {
    const std::string path = fmt::format("{}/{}", folder.empty() ? "." : folder, name);
    struct stat other = {};
    if (stat(path.c_str(), &other) != 0) continue;
    programs.push_back(path);
    if (other.st_dev == self.st_dev && other.st_ino == self.st_ino) programs.clear();
  }
  return programs;
}

int PassOn(std::string_view name, Arguments arguments, Console& console) {
  std::vector<std::string> command(arguments.begin(), arguments.end());
  for (const std::string& program : NextOnPath(name)) {
    command[0] = program;
    execv(program.c_str(), ArgumentVector(command).data());
  }
  console.Complain(
      fmt::format("{0}: Skep provides only `hadoop fs` and `hdfs dfs`, and no other `{0}` follows it on PATH\n", name));
  return kCommandNotFound;
}

const Tool* FindTool(std::string_view name) {
  const auto tool = std::ranges::find(Tools(), name, &Tool::name);
  return tool == Tools().end() ? nullptr : &*tool;
}

/// `hive --service NAME`, which may stand anywhere among the flags. Nothing, if it is the shell's to deal with.
std::optional<int> RunService(Arguments arguments, Console& console) {
  const auto flag = std::ranges::find(arguments, "--service");
  const Tool* tool = arguments.end() - flag >= 2 ? FindTool(flag[1]) : nullptr;
  if (tool == nullptr) return std::nullopt;
  std::vector<std::string> words = {flag[1]};
  words.insert(words.end(), arguments.begin() + 1, flag);
  words.insert(words.end(), flag + 2, arguments.end());
  return tool->run(words, console);
}

UserError UnknownTool(std::string_view name) {
  std::vector<std::string> names;
  for (const Tool& tool : Tools()) names.emplace_back(tool.name);
  const std::string near = DidYouMean(name, names);
  return UserError(ErrorCode::kStatementFailed, "there is no command `{}`", name)
      .WithHint(near.empty() ? "`skep --help` lists the commands, and `skep -f FILE` runs a script" : near);
}

/// Skep's own help, or that of the tool in `topic`.
int PrintHelp(Arguments topic, Console& console) {
  if (!topic.empty()) {
    const Tool* tool = FindTool(topic[0]);
    if (tool == nullptr) throw UnknownTool(topic[0]);
    std::vector<std::string> words(topic.begin(), topic.end());
    words.emplace_back("--help");
    return tool->run(words, console);
  }
  std::string commands;
  for (const Tool& tool : Tools()) {
    if (!tool.summary.empty()) commands += fmt::format("  {:29}{}\n", tool.name, tool.summary);
  }
  console.Print(fmt::format(kUsage, commands));
  return 0;
}

int Dispatch(Arguments arguments, Console& console) {
  const std::string_view name = std::string_view(arguments[0]).substr(arguments[0].rfind('/') + 1);
  const std::string_view first = arguments.size() > 1 ? std::string_view(arguments[1]) : "";
  if (name == "hadoop" || name == "hdfs") {
    return first == "fs" || first == "dfs" ? cli::RunFileSystemShell(arguments.subspan(1), console)
                                           : PassOn(name, arguments, console);
  }
  if (name != "hive") {
    if (const Tool* tool = FindTool(name)) return tool->run(arguments, console);
    if (const Tool* tool = FindTool(first)) return tool->run(arguments.subspan(1), console);
    if (first == "--help" || first == "-h" || first == "help") return PrintHelp(arguments.subspan(2), console);
    if (!first.empty() && std::islower(static_cast<unsigned char>(first[0])) != 0) throw UnknownTool(first);
  }
  if (const std::optional<int> status = RunService(arguments, console)) return *status;
  return cli::RunHive(arguments, console);
}

}  // namespace

int RunProgram(const std::vector<std::string>& arguments) {
  // Or else a file or socket of ours would get a closed stream's number, and its messages.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  Console console;
  try {
    CompleteEnvironment();
    const int status = Dispatch(arguments, console);
    console.Flush();
    return status;
  } catch (const std::exception&) {
    const UserError error = cli::CurrentError();
    console.Complain(cli::DescribeError(error));
    return cli::ExitStatus(error);
  }
}

}  // namespace skep::program
