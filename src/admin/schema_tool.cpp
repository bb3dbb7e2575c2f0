#include <algorithm>

#include "admin/tools.h"
#include "base/strings.h"
#include "catalog/choice.h"
#include "catalog/locations.h"
#include "catalog/sql/schema.h"
#include "catalog/sql/server.h"
#include "cli/options.h"
#include "fs/path.h"

namespace skep::admin {
namespace {

constexpr std::string_view kUsage = R"(Usage: schematool -initSchema | -info | -upgradeSchema [OPTION]...

Works on the database that javax.jdo.option.ConnectionURL names in hive-site.xml, or else on the embedded catalog.

Options:
  -initSchema                  make an empty catalog there, unless there is one
  -info                        print where the catalog is and its format; fail if there is none
  -upgradeSchema               bring the catalog to this Skep's format
  -dbType TYPE                 mysql, postgres, or derby for the embedded catalog; only checked against the URL
  -url URL                     use this database instead
  -userName NAME               and this user
  -passWord PASSWORD           and this password
  -verbose                     is accepted, and changes nothing

Examples:
  schematool -initSchema -dbType mysql
  schematool -info
)";

/// Takes Hive's flags out of `words`, which then hold only those that all tools share.
class Flags {
 public:
  explicit Flags(cli::Arguments arguments) : words_(arguments.begin(), arguments.end()) {}

  bool Take(std::string_view flag) {
    return std::erase_if(words_, [&](const std::string& word) { return EqualsIgnoreCase(word, flag); }) > 0;
  }

  std::optional<std::string> TakeValue(std::string_view flag) {
    const auto found =
        std::ranges::find_if(words_, [&](const std::string& word) { return EqualsIgnoreCase(word, flag); });
    if (found == words_.end()) return std::nullopt;
    if (found + 1 == words_.end()) throw UserError(ErrorCode::kStatementFailed, "{} needs a value", flag);
    std::string value = found[1];
    words_.erase(found, found + 2);
    return value;
  }

  const std::vector<std::string>& words() const { return words_; }

 private:
  std::vector<std::string> words_;
};

/// A mismatch mostly means that hive-site.xml was not found.
void CheckType(const std::string& type, const std::optional<database::Address>& server) {
  const std::string_view actual = !server                                        ? "derby"
                                  : server->dialect == database::Dialect::kMySql ? "mysql"
                                                                                 : "postgres";
  if (type == actual || (type == "sqlite" && !server) || (type == "mariadb" && actual == "mysql")) return;
  throw UserError(ErrorCode::kStatementFailed, "-dbType is {}, but the catalog is {}", type,
                  server ? catalog::NameOf(*server) : "in SQLite")
      .WithHint(fmt::format("set {} in the hive-site.xml of $HIVE_CONF_DIR, $HIVE_HOME/conf or $SKEP_HOME/conf",
                            catalog::kUrlSetting));
}

}  // namespace

int RunSchemaTool(cli::Arguments arguments, cli::Console& console) {
  Flags flags(arguments);
  Properties given = {{std::string(catalog::kMetastoreSetting), ""}};
  for (const auto& [flag, setting] :
       {std::pair("-passWord", catalog::kPasswordSetting), std::pair("-userName", catalog::kUserSetting),
        std::pair("-url", catalog::kUrlSetting)}) {
    if (const std::optional<std::string> value = flags.TakeValue(flag)) given.emplace(setting, *value);
  }
  const std::optional<std::string> type = flags.TakeValue("-dbType");
  const bool initializes = flags.Take("-initSchema");
  const int actions = int{initializes} + int{flags.Take("-info")} + int{flags.Take("-upgradeSchema")};
  flags.Take("-verbose");
  flags.Take("--verbose");
  cli::Options options = cli::ParseOptions(flags.words());
  if (options.help || actions != 1 || !options.ignored.empty()) {
    options.help ? console.Print(kUsage) : console.Complain(kUsage);
    return options.help ? 0 : 1;
  }
  given.merge(options.session.settings);
  options.session.settings = std::move(given);

  const Properties settings = session::Session(options.session, console).settings();
  const std::string home = fs::HomeFolder();
  const std::optional<database::Address> server = catalog::ServerOf(settings);
  if (type) CheckType(ToLower(*type), server);
  if (server && initializes &&
      !catalog::InitializeServer(*server, catalog::Locations(home, {}).ToShared(fs::WarehouseFolder(settings)))) {
    console.Notice("There is a catalog already, and it is left as it is");
  }
  // Opening a catalog upgrades it, or says what is wrong with it.
  const auto catalog = catalog::ChooseCatalog(home, settings, [&](std::string_view line) { console.Warning(line); });
  catalog->DatabaseNames();
  console.Print(
      fmt::format("Metastore connection URL:\t {}\nMetastore schema version:\t Skep {}\nschemaTool completed\n",
                  catalog->Name(), catalog::kFormat));
  return 0;
}

}  // namespace skep::admin
