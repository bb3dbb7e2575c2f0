#include "cli/tools.h"

#include <unistd.h>

#include <csignal>

#include "base/environment.h"
#include "cli/options.h"
#include "cli/process.h"
#include "cli/script_text.h"
#include "cli/shell.h"
#include "cli/terminal.h"
#include "fs/shell.h"

namespace skep::cli {
namespace {

constexpr int kConflictingFlags = 2;

/// Empty unless the variable is set.
std::string InFolderOf(const char* variable, std::string_view name) {
  const std::string folder = Environment(variable);
  return folder.empty() ? "" : fmt::format("{}/{}", folder, name);
}

int RunStatements(const Options& options, Console& console) {
  Survive(SIGPIPE);
  console.set_silent(options.silent);  // Opening the session remarks on hive-site.xml.
  Shell shell(options, console);
  const std::vector<std::string> start_up_files =
      options.start_up_files.empty() ? StartUpFiles() : options.start_up_files;
  if (const int status = shell.StartUp(options.database, start_up_files); status != 0 || shell.has_quit()) {
    return status;
  }
  if (options.statements) return shell.Run({"<command line>", Decode(*options.statements, options.encoding)});
  if (options.file) return shell.RunFile(*options.file);
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 ? RunTerminal(shell, console)
                                                                 : shell.RunStandardInput();
}

}  // namespace

std::string ConfiguredStartUpFile() {
  const std::string file = InFolderOf("HIVE_CONF_DIR", ".hiverc");
  return file.empty() ? InFolderOf("HIVE_HOME", "conf/.hiverc") : file;
}

std::vector<std::string> StartUpFiles() {
  std::vector<std::string> files = {InFolderOf("HIVE_HOME", "bin/.hiverc"), ConfiguredStartUpFile(),
                                    InFolderOf("HOME", ".hiverc")};
  std::erase_if(files, [](const std::string& file) { return access(file.c_str(), F_OK) != 0; });
  return files;
}

int RunHive(Arguments arguments, Console& console) {
  const Options options = ParseOptions(arguments);
  for (const std::string& argument : options.ignored) console.Warning(fmt::format("ignoring argument `{}`", argument));
  if (options.help || options.version) {
    console.Print(options.help ? kUsage : "Skep " SKEP_VERSION "\nHive 3.1.3 compatible\n");
    return 0;
  }
  if (options.statements && options.file) {
    console.Complain("FAILED: -e and -f cannot be used together\n");
    return kConflictingFlags;
  }
  return RunStatements(options, console);
}

int RunFileSystemShell(Arguments arguments, Console& console) {
  console.set_silent(true);  // Remarks on the engine and the catalog do not concern files.
  session::Session session({}, console);
  return fs::RunShell(arguments.subspan(1), session.settings(),
                      {.out = [&](std::string_view bytes) { console.Print(bytes); },
                       .error = [&](std::string_view bytes) { console.Complain(bytes); }});
}

}  // namespace skep::cli
