#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/console.h"

namespace skep::transfer {

/// `sqoop job`: command lines that are kept in the catalog. An incremental import's next --last-value is stored in the
/// commit of its rows, so no crash makes it skip or repeat any.
void RunJobTool(std::span<const std::string> words, cli::Console& console);

inline constexpr std::string_view kJobUsage = R"(Usage: sqoop job OPTION [-- ARGUMENT...]

Saves a command line in the catalog, and runs it again. An incremental import remembers where it ended.

Options:
  --create NAME                save the command that follows --
  --exec NAME                  run it, with any options that follow --
  --show NAME                  print it
  --delete NAME                forget it
  --list                       list the saved jobs

Examples:
  sqoop job --create orders -- import --connect jdbc:mysql://db/shop --username etl -P --table orders --hive-import
  sqoop job --exec orders
)";

}  // namespace skep::transfer
