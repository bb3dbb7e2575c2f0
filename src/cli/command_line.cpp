#include "cli/command_line.h"

#include <fmt/ranges.h>

#include <memory>
#include <vector>

#include "base/error.h"
#include "base/strings.h"

namespace skep::cli {
namespace {

std::string Row(std::string_view term, std::string_view text) {
  constexpr size_t kWidth = 27;
  if (term.size() <= kWidth) return fmt::format("  {:{}}  {}\n", term, kWidth, text);
  return fmt::format("  {}\n  {:{}}  {}\n", term, "", kWidth, text);
}

std::string Section(std::string_view heading, std::string_view rows) {
  return rows.empty() ? "" : fmt::format("\n{}:\n{}", heading, rows);
}

/// "-p, --param NAME=VALUE", with the long names of all options in one column.
std::string Term(const CLI::Option& option) {
  std::vector<std::string> names;
  for (const std::string& name : option.get_snames()) names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
  const std::string type = option.get_type_name();  // A validator adds its own description after a colon.
  const std::string value = option.get_items_expected_max() == 0 ? "" : " " + type.substr(0, type.rfind(":INT"));
  return fmt::format("{}{}{}", option.get_snames().empty() ? "    " : "", fmt::join(names, ", "), value);
}

std::string Help(const CLI::App* command, std::string name, CLI::AppFormatMode /*mode*/) {
  std::string usage = "Usage: " + std::move(name);
  std::string arguments;
  std::string options;
  const std::vector<const CLI::App*> subcommands = command->get_subcommands({});
  if (!subcommands.empty()) usage += " COMMAND";
  for (const CLI::Option* option : command->get_options()) {
    std::string text = option->get_description();
    if (!option->get_default_str().empty()) text += "; by default " + option->get_default_str();
    if (option->get_positional()) {
      const std::string word = option->get_name();
      usage += fmt::format(" {}{}", option->get_required() ? word : "[" + word + "]",
                           option->get_items_expected_max() > 1 ? "..." : "");
      arguments += Row(word, text);
    } else if (option != command->get_help_ptr()) {
      if (option->get_required()) usage += fmt::format(" {}", Trim(Term(*option)));
      options += Row(Term(*option), text);
    }
  }
  std::string commands;
  for (const CLI::App* subcommand : subcommands) commands += Row(subcommand->get_name(), subcommand->get_description());
  std::string examples;
  const std::string footer = command->get_footer();
  for (const std::string_view line : SplitAt(footer, '\n')) examples += fmt::format("  {}\n", line);

  // A subcommand's description is also its row in the list of commands.
  std::string description = command->get_description();
  description.replace(0, 1, ToUpper(description.substr(0, 1)));
  if (!description.ends_with('.')) description += '.';
  return fmt::format("{}{}\n\n{}\n{}{}{}{}", usage, options.empty() ? "" : " [OPTION]...", description,
                     Section("Commands", commands), Section("Arguments", arguments), Section("Options", options),
                     Section("Examples", examples));
}

}  // namespace

CommandLine::CommandLine(std::string name, std::string description, std::string examples)
    : App(std::move(description), std::move(name)) {
  formatter_fn(Help);
  footer(std::move(examples));
}

bool CommandLine::Read(Arguments arguments, Console& console) {
  try {
    parse(std::vector<std::string>(arguments.rbegin(), arguments.rend() - 1));
    return true;
  } catch (const CLI::ParseError& error) {
    const bool lacks_command = get_require_subcommand_min() > 0 && get_subcommands().empty();
    if (error.get_exit_code() == 0 || (lacks_command && arguments.size() == 1)) {
      console.Print(help());
      return false;
    }
    const std::string cause = lacks_command ? fmt::format("unknown command `{}`", arguments[1]) : error.what();
    throw UserError(ErrorCode::kStatementFailed, "{}", cause).WithHint(fmt::format("see `{} --help`", get_name()));
  }
}

void AddDefinitions(CLI::App& command, const std::string& names, Properties& target, const std::string& description) {
  const auto define = [&target, names](const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0) {
      throw CLI::ValidationError(names, fmt::format("expected NAME=VALUE, not `{}`", text));
    }
    target[text.substr(0, equals)] = text.substr(equals + 1);
  };
  command.add_option_function<std::string>(names, define, description)->type_name("NAME=VALUE")->trigger_on_parse();
}

}  // namespace skep::cli
