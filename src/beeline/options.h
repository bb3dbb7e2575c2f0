#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/properties.h"

namespace skep::beeline {

inline constexpr std::string_view kUsage = R"(Usage: beeline [OPTION]...

Runs HiveQL on a HiveServer2. Without -e or -f, statements come from standard input or the terminal.

Options:
  -u URL                       connect, as to jdbc:hive2://localhost:10000/default
  -n NAME                      log in as NAME
  -p [PASSWORD]                with this password, or ask for it
  -w FILE                      with the password in FILE
  -e STATEMENTS                run these statements; may be repeated
  -f FILE                      run the statements in FILE
  -i FILE                      run FILE first; may be repeated
      --hiveconf KEY=VALUE     change a setting of the session
      --hivevar NAME=VALUE     define ${NAME}
      --encoding NAME          the character set of scripts, such as GBK; by default UTF-8
      --outputformat=FORMAT    table, vertical, csv2, tsv2, dsv, csv, tsv, xmlattr or xmlelements
      --delimiterForDSV=TEXT   the separator of dsv; by default |
      --showHeader=false       leave out the column names
      --nullemptystring=true   print nothing for NULL
      --silent=true            print only results, warnings and errors
      --force=true             go on after an error
  -h, --help                   print this text

Examples:
  beeline -u jdbc:hive2://localhost:10000 -e 'SHOW DATABASES'
  beeline -u jdbc:hive2://localhost:10000/shop -n ann -p --outputformat=csv2 -f daily.hql
)";

/// What `--name=value` and `!set name value` change.
struct Preferences {
  /// Throws a UserError for an unknown name or value.
  void Set(std::string_view name, std::string_view value);

  std::string format = "table";
  std::string delimiter = "|";
  size_t max_column_width = 50;
  bool shows_header = true;
  bool null_is_empty = false;
  bool is_silent = false;
  bool goes_on = false;
};

/// The command line of `beeline`.
struct Options {
  std::optional<std::string> url;
  std::optional<std::string> user;
  std::optional<std::string> password;
  std::optional<std::string> password_file;
  bool asks_password = false;
  std::vector<std::string> statements;
  std::optional<std::string> file;
  std::vector<std::string> start_up_files;
  std::optional<std::string> encoding;
  Properties settings;
  Properties variables;
  Preferences preferences;
  bool help = false;
};

/// `arguments[0]` is the program's name. Throws a UserError for an unknown or incomplete option.
Options ParseOptions(std::span<const std::string> arguments);

}  // namespace skep::beeline
