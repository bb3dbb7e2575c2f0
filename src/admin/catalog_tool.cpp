#include "admin/tools.h"
#include "catalog/choice.h"
#include "catalog/copy.h"
#include "cli/options.h"
#include "commit/transaction.h"
#include "fs/path.h"

namespace skep::admin {
namespace {

constexpr std::string_view kUsage = R"(Usage: skep catalog copy FROM TO [OPTION]...

Adds the databases, tables, partitions and functions of one catalog to another. It changes nothing in FROM, and no
table's files: afterwards both catalogs name the same folders.

Commands:
  copy FROM TO                 copy everything, or else nothing

Catalogs:
  embedded                     the one in SKEP_HOME
  configured                   the one that hive-site.xml chooses
  jdbc:mysql://HOST/DATABASE?user=NAME&password=SECRET
                               a database; also jdbc:mariadb:, jdbc:postgresql: and jdbc:sqlite:FILE
  thrift://HOST:9083           a metastore

Options:
      --hiveconf KEY=VALUE     change a setting
      --config FOLDER          take hive-site.xml from FOLDER instead of $HIVE_CONF_DIR

Examples:
  skep catalog copy embedded jdbc:sqlite:backup.db
  skep catalog copy thrift://metastore:9083 embedded
)";

/// `settings`, changed to choose the catalog `name`.
Properties Choosing(const std::string& name, const Properties& settings) {
  if (name == "configured") return settings;
  Properties chosen = settings;
  chosen.erase(std::string(catalog::kMetastoreSetting));
  if (name.starts_with("thrift://")) {
    chosen.emplace(catalog::kMetastoreSetting, name);
    return chosen;
  }
  if (name != catalog::kEmbedded && !catalog::IsCatalogUrl(name)) {
    throw UserError(ErrorCode::kStatementFailed, "`{}` is no catalog", name.substr(0, name.find_first_of("?;")))
        .WithHint("`skep catalog --help` lists the kinds");
  }
  chosen[std::string(catalog::kUrlSetting)] = name == catalog::kEmbedded ? "" : name;
  // The configured password goes only to the configured server.
  const std::optional<database::Address> server = catalog::ServerOf(chosen);
  const std::optional<database::Address> configured = catalog::ServerOf(settings);
  if (!server || !configured || server->Describe() != configured->Describe()) {
    chosen.erase(std::string(catalog::kUserSetting));
    chosen.erase(std::string(catalog::kPasswordSetting));
  }
  return chosen;
}

commit::LockSet ReadingAll(catalog::Catalog& catalog) {
  commit::LockSet locks;
  for (const std::string& database : catalog.DatabaseNames()) {
    for (const std::string& table : catalog.TableNames(database)) locks.Read(database, table);
  }
  return locks;
}

}  // namespace

int RunCatalogTool(cli::Arguments arguments, cli::Console& console) {
  const cli::Options options = cli::ParseOptions(arguments);
  const std::vector<std::string>& words = options.ignored;
  if (options.help || words.size() != 3 || words[0] != "copy") {
    options.help ? console.Print(kUsage) : console.Complain(kUsage);
    return options.help ? 0 : 1;
  }
  const Properties settings = session::Session(options.session, console).settings();
  const std::string home = fs::HomeFolder();
  Properties target = Choosing(words[2], settings);
  target[std::string(catalog::kAutoCreateSetting)] = "true";
  const auto from = catalog::ChooseCatalog(home, Choosing(words[1], settings), nullptr);
  const auto to = catalog::ChooseCatalog(home, target, nullptr);
  if (from->Name() == to->Name()) throw UserError(ErrorCode::kStatementFailed, "FROM and TO are both {}", to->Name());

  // The locks complete what a crash left undone, and keep commits out until the copy is made.
  const std::unique_ptr<fs::FileSystem> files = fs::MakeFileSystem(home, settings);
  const commit::Transaction reading({home, *files, *from}, ReadingAll(*from));
  const catalog::CopyCounts counts = catalog::CopyCatalog(*from, *to);
  if (from->Name() == catalog::kEmbedded) catalog::MarkAsCopied(*from);
  console.Print(fmt::format("Copied from {} to {}: {} databases, {} tables, {} partitions, {} functions\n",
                            from->Name(), to->Name(), counts.databases, counts.tables, counts.partitions,
                            counts.functions));
  return 0;
}

}  // namespace skep::admin
