#include "beeline/options.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/strings.h"
#include "beeline/formats.h"
#include "cli/options.h"

namespace skep::beeline {
namespace {

/// Hive's options for things that Skep's beeline does not vary.
constexpr std::array kWithoutEffect = {"autocommit",
                                       "autosave",
                                       "color",
                                       "fastconnect",
                                       "headerinterval",
                                       "incremental",
                                       "incrementalbufferrows",
                                       "isolation",
                                       "maxheight",
                                       "maxhistoryrows",
                                       "maxwidth",
                                       "showdbinprompt",
                                       "showelapsedtime",
                                       "shownestederrs",
                                       "showwarnings",
                                       "truncatetable",
                                       "verbose"};

/// The words of a command line, taken from the front.
class Words {
 public:
  explicit Words(std::span<const std::string> words) : words_(words) {}

  bool empty() const { return words_.empty(); }
  bool HasValue() const { return !empty() && !cli::StraightenDash(words_.front()).starts_with('-'); }
  std::string Take() { return std::exchange(words_, words_.subspan(1)).front(); }

  std::string TakeValue(std::string_view flag) {
    if (empty()) throw UserError(ErrorCode::kStatementFailed, "option `{}` needs a value", flag);
    return Take();
  }

 private:
  std::span<const std::string> words_;
};

void Assign(Properties& properties, std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw UserError(ErrorCode::kStatementFailed, "expected NAME=VALUE");
  properties[std::string(assignment.substr(0, equals))] = assignment.substr(equals + 1);
}

void ParseOption(Words& words, Options& options) {
  const std::string word = cli::StraightenDash(words.Take());
  // It may be a password that has lost its flag, so it is not shown.
  if (!word.starts_with('-')) throw UserError(ErrorCode::kStatementFailed, "an argument belongs to no option");
  const size_t equals = word.find('=');
  const std::string flag = word.substr(0, equals);
  const std::string name = flag.substr(flag.starts_with("--") ? 2 : 1);
  const auto value = [&] { return equals != std::string::npos ? word.substr(equals + 1) : words.TakeValue(flag); };
  const bool has_value = equals != std::string::npos || words.HasValue();
  if (name == "u") {
    options.url = value();
  } else if (name == "n") {
    options.user = value();
  } else if (name == "p") {
    options.asks_password = !has_value;
    if (has_value) options.password = value();
  } else if (name == "w" || name == "password-file") {
    options.password_file = value();
  } else if (name == "e") {
    options.statements.push_back(value());
  } else if (name == "f") {
    options.file = value();
  } else if (name == "i") {
    options.start_up_files.push_back(value());
  } else if (name == "d") {
    value();  // The class of a JDBC driver.
  } else if (name == "hiveconf" || name == "hivevar") {
    Assign(name == "hiveconf" ? options.settings : options.variables, value());
  } else if (name == "encoding") {
    options.encoding = value();
  } else if (name == "h" || name == "help") {
    options.help = true;
  } else {
    options.preferences.Set(name, has_value ? value() : "true");
  }
}

}  // namespace

void Preferences::Set(std::string_view name, std::string_view value) {
  const std::string key = ToLower(name);
  const bool is_on = EqualsIgnoreCase(value, "true") || EqualsIgnoreCase(value, "yes") || value == "on" || value == "1";
  if (key == "outputformat") {
    if (!IsFormat(ToLower(value))) throw UserError(ErrorCode::kStatementFailed, "there is no format `{}`", value);
    format = ToLower(value);
  } else if (key == "delimiterfordsv") {
    delimiter = value;
  } else if (key == "maxcolumnwidth") {
    max_column_width = GetInteger({{key, std::string(value)}}, key, 0);
  } else if (key == "showheader") {
    shows_header = is_on;
  } else if (key == "nullemptystring") {
    null_is_empty = is_on;
  } else if (key == "silent") {
    is_silent = is_on;
  } else if (key == "force") {
    goes_on = is_on;
  } else if (std::ranges::count(kWithoutEffect, key) == 0) {
    throw UserError(ErrorCode::kStatementFailed, "option `{}` is unknown", name).WithHint("--help lists the options");
  }
}

Options ParseOptions(std::span<const std::string> arguments) {
  Options options;
  for (Words words(arguments.subspan(1)); !words.empty();) ParseOption(words, options);
  if (options.file && !options.statements.empty()) {
    throw UserError(ErrorCode::kStatementFailed, "-e and -f cannot be used together");
  }
  return options;
}

}  // namespace skep::beeline
