#include "transfer/sqoop.h"

#include <algorithm>
#include <csignal>

#include "base/strings.h"
#include "cli/error_report.h"
#include "cli/process.h"
#include "transfer/saved_job.h"
#include "transfer/tools.h"

namespace skep::transfer {
namespace {

constexpr std::string_view kUsage = R"(Usage: sqoop COMMAND [OPTION]...

Moves rows between the warehouse and MySQL, MariaDB or PostgreSQL, with the command lines of Sqoop 1.4.7.
`sqoop COMMAND --help` lists the options of each.

Commands:
{}  job                          save a command line, and run it again

Examples:
{})";

constexpr std::string_view kToolUsage = R"(Usage: sqoop {} [-D NAME=VALUE]... [--options-file PATH] OPTION...

{}{}.

Options:
{}
Examples:
{})";

std::string Example(const Tool& tool) {
  return fmt::format("  sqoop {} --connect jdbc:mysql://db/shop --username etl -P{}\n", tool.name, tool.example);
}

std::string Usage(std::string_view name) {
  if (name == "job") return std::string(kJobUsage);
  if (!name.empty()) {
    const Tool& tool = RequireTool(name);
    return fmt::format(kToolUsage, name, ToUpper(tool.summary.substr(0, 1)), tool.summary.substr(1),
                       DescribeFlags(tool.flag_groups), Example(tool));
  }
  std::string commands;
  for (const Tool& tool : Tools()) commands += fmt::format("  {:29}{}\n", tool.name, tool.summary);
  return fmt::format(kUsage, commands, Example(RequireTool("import")) + Example(RequireTool("export")));
}

void Dispatch(std::span<const std::string> words, cli::Console& console) {
  if (words.empty()) throw Failure("`sqoop` needs a tool, such as import or export").WithHint("see `sqoop help`");
  const std::string& name = words.front();
  const std::span<const std::string> rest = words.subspan(1);
  if (name == "help" || name == "--help") return console.Print(Usage(rest.empty() ? "" : rest.front()));
  if (name == "version") return console.Print("Skep " SKEP_VERSION "\nSqoop 1.4.7 compatible\n");
  if (std::ranges::find(rest, "--help") != rest.end()) return console.Print(Usage(name));
  if (name == "job") return RunJobTool(rest, console);
  const Tool& tool = RequireTool(name);
  Context context(Flags(name, tool.flag_groups, rest), console);
  tool.run(context);
}

}  // namespace

int RunSqoop(cli::Arguments arguments, cli::Console& console) {
  cli::Survive(SIGPIPE);
  try {
    Dispatch(ExpandOptionsFiles(arguments.subspan(1)), console);
    return 0;
  } catch (const std::exception&) {
    console.Complain(cli::DescribeError(cli::CurrentError()));
    return 1;
  }
}

}  // namespace skep::transfer
