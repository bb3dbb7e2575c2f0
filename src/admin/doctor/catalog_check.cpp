#include <unistd.h>

#include "admin/doctor/checks.h"
#include "base/counted.h"
#include "base/strings.h"
#include "catalog/choice.h"
#include "catalog/sql/schema.h"
#include "catalog/sql/server.h"
#include "catalog/sql/sqlite_file.h"
#include "commit/lock_file.h"
#include "database/sqlite.h"
#include "fs/path.h"

namespace skep::admin {
namespace {

bool Exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

/// Returns whether opening it as a catalog would leave it as it is.
bool CheckFile(const std::string& path, Findings& findings) {
  if (!Exists(path)) {
    findings.Ok(path + " will be made by the first statement");
    return false;
  }
  int64_t format = 0;
  const bool is_sound = findings.Try("put back a backup of it, with its -wal file", [&] {
    const std::unique_ptr<database::Connection> sqlite = database::OpenSqlite(path);
    sqlite->Query("PRAGMA user_version", {}, [&](database::Row row) { format = row.Integer(0); });
    if (format < 1) throw UserError(ErrorCode::kStatementFailed, "{} is not a Skep catalog", path);
    catalog::RequireKnownFormat(format, path);
    sqlite->Query("PRAGMA quick_check(1)", {}, [&](database::Row row) {
      if (row.Text(0) == "ok") return;
      throw UserError(ErrorCode::kStatementFailed, "{} is damaged: {}", path, SplitAt(row.Text(0), '\n').back());
    });
  });
  if (is_sound && format < catalog::kFormat) findings.Ok(path + " will be upgraded by the next statement");
  return is_sound && format == catalog::kFormat;
}

/// Returns whether there is a catalog.
bool CheckServer(const database::Address& server, const Properties& settings, Findings& findings) {
  if (catalog::HoldsCatalog(server)) return true;
  const std::string text = catalog::NameOf(server) + " holds no catalog yet";
  if (catalog::CreatesCatalog(settings)) {
    findings.Ok(text + "; the first statement will make one");
  } else {
    findings.Fail(text, "make one with `schematool -initSchema`");
  }
  return false;
}

/// Returns whether the catalog can be opened without being made or upgraded.
bool CheckPlace(const Setup& setup, Findings& findings) {
  if (!catalog::MetastoreOf(setup.settings).empty()) return true;
  if (const auto server = catalog::ServerOf(setup.settings)) return CheckServer(*server, setup.settings, findings);
  return CheckFile(catalog::FileOf(setup.home, setup.settings), findings);
}

void CheckIntents(catalog::Catalog& catalog, const std::string& home, Findings& findings) {
  commit::LockFile locks(home, {});
  size_t count = 0;
  for (const catalog::Intent& intent : catalog.Intents()) count += locks.IsClaimedByOther(intent.id) ? 0 : 1;
  if (count == 0) return;
  findings.Warn(fmt::format("the files of {} are not all in place", Counted(count, "committed statement")),
                "run a query on any table, or `skep vacuum`, to complete what was cut short");
}

Inventory Read(const Setup& setup, Findings& findings) {
  // Any other catalog than the embedded one makes these two files when it is first used.
  const bool is_metastore = !catalog::MetastoreOf(setup.settings).empty();
  const bool is_embedded =
      !is_metastore && catalog::FileOf(setup.home, setup.settings) == catalog::EmbeddedPath(setup.home);
  const bool is_used = is_embedded || Exists(fs::Join(setup.home, is_metastore ? "metastore.db" : "id"));
  const std::string& home = is_used ? setup.home : setup.spare_home;
  const auto catalog = catalog::ChooseCatalog(home, setup.settings, nullptr);

  Inventory inventory;
  const std::vector<std::string> databases = catalog->DatabaseNames();
  for (const std::string& database : databases) {
    inventory.function_count += catalog->Functions(database).size();
    for (const std::string& name : catalog->TableNames(database)) {
      try {
        if (auto table = catalog->FindTable(database, name)) inventory.tables.push_back(std::move(*table));
      } catch (const UserError& error) {
        findings.Fail(fmt::format("cannot read {}.{}: {}", database, name, error.what()),
                      "define the table anew; the others are not affected");
      }
    }
  }
  if (is_used) CheckIntents(*catalog, home, findings);
  findings.Ok(fmt::format("{}: {}, {}", is_embedded ? catalog::EmbeddedPath(home) : catalog->Name(),
                          Counted(databases.size(), "database"), Counted(inventory.tables.size(), "table")));
  return inventory;
}

}  // namespace

Inventory CheckCatalog(const Setup& setup, Findings& findings) {
  Inventory inventory;
  findings.Try(fmt::format("check that the server runs, and the settings {}, {} and {}", catalog::kUrlSetting,
                           catalog::kUserSetting, catalog::kPasswordSetting),
               [&] {
                 if (CheckPlace(setup, findings)) inventory = Read(setup, findings);
               });
  return inventory;
}

}  // namespace skep::admin
