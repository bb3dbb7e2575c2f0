#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "base/properties.h"
#include "cli/tools.h"

namespace skep::cli {

/// The options of a tool that need not spell them as a Hadoop program does. Its `--help` has the layout that all tools
/// share, from which the man page and the shell completions are made. Include this only where a tool starts: it is slow
/// to compile.
class CommandLine : public CLI::App {
 public:
  /// `name` is as typed: "skep check". `examples` has a command on each line. A subcommand's examples are its footer.
  CommandLine(std::string name, std::string description, std::string examples);

  /// Returns false if it printed the help instead. Throws a UserError for a wrong command line.
  bool Read(Arguments arguments, Console& console);
};

/// An option that takes NAME=VALUE and may be repeated.
void AddDefinitions(CLI::App& command, const std::string& names, Properties& target, const std::string& description);

}  // namespace skep::cli
