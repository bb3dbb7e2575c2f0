#include "cli/options.h"

#include <getopt.h>

#include <array>
#include <cstdlib>

#include "base/error.h"
#include "base/subprocess.h"
#include "cli/script_text.h"
#include "types/utf8.h"

namespace skep::cli {
namespace {

constexpr int kStray = 1;
enum LongOnly : int { kHiveconf = 256, kDatabase, kConfig, kEncoding, kService, kVersion, kNoEffect };

// The leading `-` keeps stray arguments in order, and the `:` keeps getopt quiet.
constexpr const char* kShortOptions = "-:e:f:i:d:SvHh";
constexpr auto kLongOptions = std::to_array<option>({
    {"hiveconf", required_argument, nullptr, kHiveconf},
    {"hivevar", required_argument, nullptr, 'd'},
    {"define", required_argument, nullptr, 'd'},
    {"database", required_argument, nullptr, kDatabase},
    {"config", required_argument, nullptr, kConfig},
    {"encoding", required_argument, nullptr, kEncoding},
    {"service", required_argument, nullptr, kService},
    {"silent", no_argument, nullptr, 'S'},
    {"verbose", no_argument, nullptr, 'v'},
    {"help", no_argument, nullptr, 'H'},
    {"version", no_argument, nullptr, kVersion},
    {"skiphadoopversion", no_argument, nullptr, kNoEffect},
    {"skiphbasecp", no_argument, nullptr, kNoEffect},
    {},
});

/// `NAME=VALUE`. Hive also takes the two as separate arguments, and a name alone as `NAME=true`.
void Assign(Properties& properties, std::string_view assignment, const std::vector<char*>& argv) {
  const size_t equals = assignment.find('=');
  std::string& value = properties[std::string(assignment.substr(0, equals))];
  if (equals != std::string_view::npos) {
    value = assignment.substr(equals + 1);
  } else {
    value = argv[optind] != nullptr && argv[optind][0] != '-' ? argv[optind++] : "true";
  }
}

void ChooseService(Options& options, std::string_view service) {
  if (service != "cli" && service != "version") {
    throw UserError(ErrorCode::kStatementFailed, "there is no service `{}`", service)
        .WithHint("`skep --help` lists the tools");
  }
  options.version = service == "version";
}

void SetOnce(std::optional<std::string>& slot, char flag, const char* value) {
  if (slot) throw UserError(ErrorCode::kStatementFailed, "-{} can be given only once", flag);
  slot = value;
}

void Apply(Options& options, int flag, const char* value, const std::vector<char*>& argv) {
  switch (flag) {
    case 'e':
      return SetOnce(options.statements, 'e', value);
    case 'f':
      return SetOnce(options.file, 'f', value);
    case 'd':
      return Assign(options.session.variables, value, argv);
    case kHiveconf:
      return Assign(options.session.settings, value, argv);
    case kService:
      return ChooseService(options, value);
    case 'i':
      options.start_up_files.emplace_back(value);
      return;
    case kDatabase:
      options.database = value;
      return;
    case kConfig:
      setenv("HIVE_CONF_DIR", value, 1);  // As in Hive, the programs that we start see it too.
      return;
    case kEncoding:
      options.encoding = value;
      return;
    case kStray:
      options.ignored.emplace_back(value);
      return;
    default:
      options.silent |= flag == 'S';
      options.verbose |= flag == 'v';
      options.help |= flag == 'H' || flag == 'h';
      options.version |= flag == kVersion;
  }
}

}  // namespace

std::string StraightenDash(const std::string& argument) {
  for (const std::string_view dash : {"\u2013", "\u2014"}) {
    if (argument.starts_with(dash)) return "-" + argument.substr(dash.size());
  }
  return argument;
}

Options ParseOptions(std::span<const std::string> arguments) {
  std::vector<std::string> words;
  for (const std::string& argument : arguments) words.push_back(StraightenDash(argument));
  const std::vector<char*> argv = ArgumentVector(words);
  const int argc = static_cast<int>(words.size());
  Options options;
  // The "only" lets one dash start a long option, as in `-hiveconf`.
  for (int flag = 0; (flag = getopt_long_only(argc, argv.data(), kShortOptions, kLongOptions.data(), nullptr)) != -1;) {
    if (flag == '?' || flag == ':') {
      const std::string written =
          flag == '?' && optopt > ' ' && optopt <= '~' ? fmt::format("-{:c}", optopt) : words[optind - 1];
      throw UserError(ErrorCode::kStatementFailed, "option `{}` {}", written,
                      flag == '?' ? "is unknown" : "needs a value")
          .WithHint("--help lists the options");
    }
    Apply(options, flag, optarg, argv);
  }
  for (Properties* values : {&options.session.variables, &options.session.settings}) {
    for (auto& [name, value] : *values) {
      // An old script is often run from a terminal of today.
      if (!IsValidUtf8(value)) value = Decode(value, options.encoding);
    }
  }
  return options;
}

}  // namespace skep::cli
