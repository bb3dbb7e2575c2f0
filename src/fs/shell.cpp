#include "fs/shell.h"

#include <algorithm>

#include "base/strings.h"
#include "fs/path.h"
#include "fs/shell/commands.h"

namespace skep::fs {
namespace {

using shell::Invocation;
using shell::UsageError;

constexpr int kMisused = 255;
constexpr size_t kMany = SIZE_MAX;

struct Command {
  std::string_view name;
  std::string_view options;   ///< Separated by spaces, without their first dash.
  std::string_view operands;  ///< For the usage message.
  size_t min_operands;
  size_t max_operands;
  void (*run)(Invocation&);
  std::string_view summary;
};

template <void (*Run)(Invocation&)>
void Recursively(Invocation& run) {
  run.options.emplace("R");
  Run(run);
}

constexpr Command kCommands[] = {
    {"appendToFile", "", "<localsrc> ... <dst>", 2, kMany, shell::AppendToFile, "add local files to the end of a file"},
    {"cat", "ignoreCrc", "<src> ...", 1, kMany, shell::Cat, "print files"},
    {"chgrp", "R", "<group> <path> ...", 2, kMany, shell::ChangeGroup, "change the group"},
    {"chmod", "R", "<mode> <path> ...", 2, kMany, shell::ChangeMode, "change the permissions"},
    {"chown", "R", "<owner> <path> ...", 2, kMany, shell::ChangeOwner, "change the owner"},
    {"copyFromLocal", "f p l d", "<localsrc> ... <dst>", 1, kMany, shell::Put, "as -put"},
    {"copyToLocal", "f p ignoreCrc crc", "<src> ... <localdst>", 1, kMany, shell::Get, "as -get"},
    {"count", "q h v", "<path> ...", 1, kMany, shell::Count, "count folders, files and bytes"},
    {"cp", "f p d", "<src> ... <dst>", 2, kMany, shell::Copy, "copy"},
    {"du", "s h v x", "[<path> ...]", 0, kMany, shell::DiskUsage, "show sizes"},
    {"get", "f p ignoreCrc crc", "<src> ... <localdst>", 1, kMany, shell::Get, "copy to this machine"},
    {"getmerge", "nl skip-empty-file", "<src> ... <localdst>", 2, kMany, shell::GetMerge,
     "join files into one local file"},
    {"head", "", "<file>", 1, 1, shell::Head, "print the first kilobyte"},
    {"ls", "C d h R t S r", "[<path> ...]", 0, kMany, shell::List, "list"},
    {"lsr", "", "[<path> ...]", 0, kMany, Recursively<shell::List>, "as -ls -R"},
    {"mkdir", "p", "<path> ...", 1, kMany, shell::MakeFolder, "make folders"},
    {"moveFromLocal", "f p", "<localsrc> ... <dst>", 2, kMany, shell::MoveFromLocal,
     "as -put, then remove the local files"},
    {"mv", "", "<src> ... <dst>", 2, kMany, shell::Move, "move or rename"},
    {"put", "f p l d", "<localsrc> ... <dst>", 1, kMany, shell::Put, "copy from this machine; - is standard input"},
    {"rm", "f r R skipTrash safely", "<src> ...", 1, kMany, shell::Remove, "remove"},
    {"rmdir", "-ignore-fail-on-non-empty", "<dir> ...", 1, kMany, shell::RemoveFolder, "remove empty folders"},
    {"rmr", "f skipTrash", "<src> ...", 1, kMany, Recursively<shell::Remove>, "as -rm -r"},
    {"setrep", "R w", "<rep> <path> ...", 2, kMany, shell::SetReplication, "set the number of replicas"},
    {"stat", "", "[<format>] <path> ...", 1, kMany, shell::Stat, "print facts about files"},
    {"tail", "", "<file>", 1, 1, shell::Tail, "print the last kilobyte"},
    {"test", "d e f s z", "<path>", 1, 1, shell::Test, "exit with 0 if the path is of that kind"},
    {"text", "ignoreCrc", "<src> ...", 1, kMany, shell::Text, "print files, decompressed"},
    {"touchz", "", "<path> ...", 1, kMany, shell::TouchEmpty, "make empty files"},
};

std::string Synopsis(const Command& command) {
  std::string text = fmt::format("-{}", command.name);
  for (const std::string_view option : SplitAt(command.options, ' ')) {
    if (!option.empty()) text += fmt::format(" [-{}]", option);
  }
  return fmt::format("{} {}", text, command.operands);
}

constexpr std::string_view kUsage = R"(Usage: hadoop fs [-D <key>=<value>] COMMAND

Works with the warehouse's files, which are under $SKEP_HOME unless a path or fs.defaultFS names HDFS or S3.

Commands:
{}
Examples:
  hadoop fs -mkdir -p /logs/2024-04-01
  hadoop fs -put *.log /logs/2024-04-01
  hadoop fs -ls -R /logs
)";

std::string Usage() {
  std::string commands;
  for (const Command& command : kCommands) {
    commands += fmt::format("  {}\n{:31}{}\n", Synopsis(command), "", command.summary);
  }
  return fmt::format(kUsage, commands);
}

/// Takes each `-D key=value` and `-Dkey=value` off the front.
Properties TakeDefinitions(std::span<const std::string>& arguments, Properties settings) {
  while (arguments.size() > 1 && arguments[0].starts_with("-D")) {
    const bool joined = arguments[0] != "-D";
    const std::string definition = joined ? arguments[0].substr(2) : arguments[1];
    const size_t equals = definition.find('=');
    if (equals != definition.npos) settings[definition.substr(0, equals)] = definition.substr(equals + 1);
    arguments = arguments.subspan(joined ? 1 : 2);
  }
  return settings;
}

void TakeOptions(const Command& command, Invocation& run) {
  const std::vector<std::string_view> known = SplitAt(command.options, ' ');
  while (!run.operands.empty() && run.operands[0].starts_with('-') && run.operands[0] != "-") {
    const std::string& word = run.operands[0];
    const bool is_known = std::ranges::count(known, word.substr(1)) > 0;
    if (!is_known && command.name == "chmod") break;  // A mode such as `-w`.
    run.operands = run.operands.subspan(1);
    if (word == "--") break;
    if (!is_known) throw UsageError("Illegal option " + word);
    run.options.insert(word.substr(1));
  }
  const size_t count = run.operands.size();
  if (count < command.min_operands) {
    throw UsageError(fmt::format("Not enough arguments: expected {} but got {}", command.min_operands, count));
  }
  if (count > command.max_operands) {
    throw UsageError(fmt::format("Too many arguments: expected {} but got {}", command.max_operands, count));
  }
}

}  // namespace

int RunShell(std::span<const std::string> arguments, const Properties& settings, const ShellOutput& output) {
  const Properties own_settings = TakeDefinitions(arguments, settings);
  const std::string word = arguments.empty() ? "" : arguments[0];
  if (word == "-help" || word == "--help" || word == "-usage") {
    output.out(Usage());
    return 0;
  }
  const Command* command =
      std::ranges::find_if(kCommands, [&](const Command& known) { return word == fmt::format("-{}", known.name); });
  if (command == std::end(kCommands)) {
    output.error((word.empty() ? "" : word + ": Unknown command\n") + Usage());
    return kMisused;
  }

  const std::unique_ptr<FileSystem> files = MakeFileSystem(HomeFolder(), own_settings);
  Invocation run{command->name, {}, arguments.subspan(1), *files, own_settings, output};
  try {
    TakeOptions(*command, run);
    run.Attempt([&] { command->run(run); });
  } catch (const UsageError& error) {
    output.error(fmt::format("{}: {}\nUsage: hadoop fs {}\n", word, error.what(), Synopsis(*command)));
    return kMisused;
  }
  return run.failed ? 1 : 0;
}

}  // namespace skep::fs
