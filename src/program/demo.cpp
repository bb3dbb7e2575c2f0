#include "program/demo.h"

#include <absl/strings/str_split.h>

#include <chrono>
#include <csignal>
#include <cstdlib>

#include "base/environment.h"
#include "cli/command_line.h"
#include "cli/process.h"
#include "cli/shell.h"
#include "cli/source.h"
#include "fs/descriptor.h"
#include "fs/temporary_folder.h"

namespace skep::program {
namespace {

using Clock = std::chrono::steady_clock;

/// The first line of each paragraph is a comment that says what it does.
int RunScript(const std::string& home, cli::Console& console) {
  // The user's own settings could name a real catalog or cluster.
  for (const char* variable : {"HIVE_CONF_DIR", "HIVE_HOME", "HADOOP_CONF_DIR"}) unsetenv(variable);
  setenv("SKEP_HOME", home.c_str(), 1);
  cli::Shell shell({.silent = true}, console);
  shell.UseTables();
  const cli::Source script = cli::ReadSource(InstalledPath("demo.hql"), std::nullopt, shell.session());
  for (const std::string_view step : absl::StrSplit(script.text, "\n\n")) {
    console.Print(fmt::format("{}\n", step.substr(0, step.find('\n'))));
    console.Flush();
    const Clock::time_point start = Clock::now();
    if (const int status = shell.Run({script.name, std::string(step)}); status != 0) return status;
    console.Print(fmt::format("({:.2f} s)\n\n", std::chrono::duration<double>(Clock::now() - start).count()));
  }
  console.Print(fmt::format("The script is {}\n", InstalledPath("demo.hql")));
  return 0;
}

}  // namespace

int RunDemo(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine line("skep demo",
                        "Builds a small warehouse from generated logs, and shows its reports. Your own warehouse is "
                        "not touched.",
                        "skep demo\nskep demo playground\nSKEP_HOME=playground skep -e 'SHOW TABLES'");
  std::string folder;
  line.add_option("FOLDER", folder, "a new folder to keep the warehouse in; by default it is removed");
  if (!line.Read(arguments, console)) return 0;
  cli::Survive(SIGPIPE);
  if (!folder.empty()) {
    if (!fs::MakeNativeFolders(folder)) throw UserError(ErrorCode::kStatementFailed, "{} exists already", folder);
    const int status = RunScript(folder, console);
    if (status == 0) console.Print(fmt::format("To query its tables, start `skep` with SKEP_HOME={}\n", folder));
    return status;
  }
  return RunScript(fs::TemporaryFolder().path(), console);
}

}  // namespace skep::program
