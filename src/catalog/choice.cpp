#include "catalog/choice.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/counted.h"
#include "base/strings.h"
#include "catalog/lazy_catalog.h"
#include "catalog/sql/server.h"
#include "catalog/sql/sql_catalog.h"
#include "catalog/sql/sqlite_file.h"
#include "catalog/thrift/thrift_catalog.h"
#include "fs/path.h"

namespace skep::catalog {
namespace {

using Warn = std::function<void(std::string_view)>;

constexpr std::string_view kSqlitePrefix = "jdbc:sqlite:";
constexpr const char* kCopiedNote = "copied";

std::string_view UrlOf(const Properties& settings) { return Trim(GetText(settings, kUrlSetting)); }

std::unique_ptr<Catalog> MakeEmbedded(const std::string& home, const Properties& settings) {
  return MakeSqliteCatalog(home, fs::WarehouseFolder(settings));
}

/// Ignores kMetastoreSetting, and connects at the first call.
std::unique_ptr<Catalog> MakeFromUrl(const std::string& home, const Properties& settings) {
  if (!IsCatalogUrl(UrlOf(settings))) return MakeEmbedded(home, settings);
  SqlCatalogOptions options{.locations = Locations(home, {}), .home = HomeIdentity(home)};
  const std::string warehouse = options.locations.ToShared(fs::WarehouseFolder(settings));
  if (const std::optional<database::Address> server = ServerOf(settings)) {
    const bool creates = CreatesCatalog(settings);
    options.name = NameOf(*server);
    options.connect = [=] { return ConnectToCatalog(*server, creates ? std::optional(warehouse) : std::nullopt); };
  } else {
    const std::string path = FileOf(home, settings);
    if (path == EmbeddedPath(home)) return MakeEmbedded(home, settings);
    options.name = std::string(kSqlitePrefix) + path;
    options.connect = [=] { return OpenCatalogFile(path, warehouse); };
  }
  return MakeSqlCatalog(std::move(options));
}

/// Skep 0.1 used the embedded catalog whatever the settings said.
void WarnOfHiddenTables(const std::string& home, const Properties& settings, std::string_view setting,
                        const Warn& warn) {
  if (!warn || access(EmbeddedPath(home).c_str(), F_OK) != 0) return;
  const std::unique_ptr<Catalog> embedded = MakeEmbedded(home, settings);
  if (embedded->FindNote(kCopiedNote, "")) return;
  size_t count = 0;
  for (const std::string& database : embedded->DatabaseNames()) count += embedded->TableNames(database).size();
  if (count == 0) return;
  warn(
      fmt::format("{} in the embedded catalog {} cannot be seen, because Skep now follows {}. Nothing is lost: "
                  "`skep catalog copy embedded configured` brings {} along, and so does removing the setting",
                  Counted(count, "table"), EmbeddedPath(home), setting, count == 1 ? "it" : "them"));
}

std::unique_ptr<Catalog> OpenDatabase(const std::string& home, const Properties& settings, const Warn& warn) {
  std::unique_ptr<Catalog> catalog = MakeFromUrl(home, settings);
  if (catalog->Name() != kEmbedded) WarnOfHiddenTables(home, settings, kUrlSetting, warn);
  return catalog;
}

std::unique_ptr<Catalog> OpenMetastore(const std::string& uris, const std::string& home, const Properties& settings,
                                       const Warn& warn) {
  MetastoreConnection connection;
  try {
    connection = ConnectToMetastore(uris, home, settings);
  } catch (const UserError& error) {
    WarnOfHiddenTables(home, settings, kMetastoreSetting, warn);
    throw error.WithHint("start it with `hive --service metastore`, or remove the setting");
  }
  if (connection.catalog) {
    WarnOfHiddenTables(home, settings, kMetastoreSetting, warn);
    return std::move(connection.catalog);
  }
  if (connection.own_catalog == kEmbedded) return MakeEmbedded(home, settings);
  std::unique_ptr<Catalog> catalog = OpenDatabase(home, settings, warn);
  if (catalog->Name() == connection.own_catalog) return catalog;
  throw UserError(ErrorCode::kStatementFailed, "the metastore {} is Skep's own, on this SKEP_HOME, and serves {}", uris,
                  connection.own_catalog)
      .WithHint(fmt::format("give this process the same {}", kUrlSetting));
}

}  // namespace

bool IsCatalogUrl(std::string_view url) {
  return std::ranges::any_of(std::array{"jdbc:mysql:", "jdbc:mariadb:", "jdbc:postgresql:", "jdbc:sqlite:"},
                             [&](std::string_view prefix) { return Trim(url).starts_with(prefix); });
}

std::string_view MetastoreOf(const Properties& settings) { return Trim(GetText(settings, kMetastoreSetting)); }

std::optional<database::Address> ServerOf(const Properties& settings) {
  const std::string_view url = UrlOf(settings);
  if (!IsCatalogUrl(url) || url.starts_with(kSqlitePrefix)) return std::nullopt;
  database::Address address = database::ParseJdbcUrl(url);
  if (address.user.empty()) address.user = Trim(GetText(settings, kUserSetting));
  if (address.password.empty()) address.password = GetText(settings, kPasswordSetting);
  return address;
}

std::string FileOf(const std::string& home, const Properties& settings) {
  const std::string_view url = UrlOf(settings);
  if (!IsCatalogUrl(url)) return EmbeddedPath(home);
  if (!url.starts_with(kSqlitePrefix)) return "";
  return std::string(fs::WithoutScheme(fs::ResolveLocalPath(url.substr(kSqlitePrefix.size()))));
}

bool CreatesCatalog(const Properties& settings) {
  return GetBool(settings, kAutoCreateSetting, GetBool(settings, "datanucleus.autoCreateSchema", false));
}

std::unique_ptr<Catalog> ChooseCatalog(const std::string& home, const Properties& settings, Warn warn) {
  const std::string uris(MetastoreOf(settings));
  if (uris.empty() && !IsCatalogUrl(UrlOf(settings))) return MakeEmbedded(home, settings);
  return MakeLazyCatalog([=, warn = std::move(warn)] {
    return uris.empty() ? OpenDatabase(home, settings, warn) : OpenMetastore(uris, home, settings, warn);
  });
}

void MarkAsCopied(Catalog& embedded) { embedded.PutNote({.kind = kCopiedNote}); }

}  // namespace skep::catalog
