#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "session/session.h"

namespace skep::cli {

inline constexpr std::string_view kUsage = R"(Usage: hive [OPTION]...

Runs HiveQL. Without -e or -f, statements come from standard input or the terminal.
The warehouse is in $SKEP_HOME, by default ~/.skep.

Options:
  -e STATEMENTS                run these statements
  -f FILE                      run the statements in FILE
  -i FILE                      run FILE first, silently, instead of .hiverc; may be repeated
      --database NAME          start in this database
      --hiveconf KEY=VALUE     change a setting, which is also ${hiveconf:KEY}
  -d, --define, --hivevar NAME=VALUE
                               define ${NAME}
      --config FOLDER          take hive-site.xml from FOLDER instead of $HIVE_CONF_DIR
      --encoding NAME          the character set of scripts, such as GBK; by default UTF-8
      --service NAME           run hiveserver2, metastore or another command of skep instead
  -S, --silent                 print only results, warnings and errors
  -v, --verbose                print each statement before its result
  -H, --help                   print this text
      --version                print the version

Examples:
  hive -e 'SHOW DATABASES'
  hive --hivevar day=2024-04-01 -f daily.hql
  hive -S -e 'SELECT * FROM orders' > orders.tsv
)";

/// The command line of `hive`.
struct Options {
  std::optional<std::string> statements;
  std::optional<std::string> file;
  std::vector<std::string> start_up_files;
  std::optional<std::string> database;
  std::optional<std::string> encoding;
  session::Options session;
  bool silent = false;
  bool verbose = false;
  bool help = false;
  bool version = false;
  std::vector<std::string> ignored;  ///< Arguments that belong to no option, which Hive passes over.
};

/// Word processors turn `-` and `--` into dashes, and commands are copied from blogs.
std::string StraightenDash(const std::string& argument);

/// `arguments[0]` is the program's name. Throws a UserError for an unknown or incomplete option. `--config` takes
/// effect at once.
Options ParseOptions(std::span<const std::string> arguments);

}  // namespace skep::cli
