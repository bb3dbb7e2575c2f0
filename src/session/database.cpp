#include <algorithm>

#include "analyze/lookup.h"
#include "base/overloaded.h"
#include "fs/path.h"
#include "session/hbase_tables.h"
#include "session/statements.h"
#include "session/tables.h"
#include "session/versions.h"

namespace skep::session {
namespace {

commit::LockSet DatabaseLock(const syntax::Identifier& name) {
  commit::LockSet locks;
  locks.WriteDatabase(name.text);
  return locks;
}

/// Also waits for the readers of its tables. Their list is certain only once the database is locked.
void LockDatabaseAndTables(const syntax::Identifier& name, Execution& execution) {
  commit::LockSet locks = DatabaseLock(name);
  commit::LockSet held;
  do {
    held = locks;
    execution.Lock(held);
    for (const std::string& table : execution.session().catalog->TableNames(name.text)) locks.Write(name.text, table);
  } while (locks != held);
}

/// Whether the table has files inside `folder` that a DROP must leave alone.
bool KeepsFilesIn(const catalog::Table& table, const std::string& folder, Execution& execution) {
  if (table.kind != catalog::TableKind::kExternal || OwnsFiles(table)) return false;
  const auto has_files = [&](const catalog::Storage& storage) {
    return fs::IsWithin(storage.location, folder) && !execution.files().List(storage.location).empty();
  };
  return has_files(table.storage) ||
         std::ranges::any_of(execution.session().catalog->Partitions(table), has_files, &catalog::Partition::storage);
}

}  // namespace

void Run(const syntax::CreateDatabase& statement, Execution& execution) {
  const syntax::Identifier& name = statement.name;
  CheckNewName(name, "database");
  commit::Transaction& transaction = execution.Lock(DatabaseLock(name));
  if (execution.session().catalog->FindDatabase(name.text)) {
    if (statement.if_not_exists) return;
    throw UserError(ErrorCode::kStatementFailed, name.span, "database {} already exists", name.text);
  }
  const Properties& settings = execution.settings();
  const catalog::Database database{.name = name.text,
                                   .comment = statement.comment.value_or(""),
                                   .location = statement.location ? fs::ResolvePath(*statement.location, settings)
                                                                  : DatabaseFolder(name.text, execution),
                                   .owner = execution.session().user,
                                   .properties = statement.properties};
  EnsureFolder(database.location, execution);
  transaction.ChangeCatalog([database](catalog::Catalog& catalog) { catalog.CreateDatabase(database); });
  execution.Commit();
}

void DropDatabase(const syntax::DropDatabase& statement, bool removes_files, Execution& execution) {
  const syntax::Identifier& name = statement.name;
  if (name.text == "default") {
    throw UserError(ErrorCode::kStatementFailed, name.span, "the default database cannot be dropped");
  }
  LockDatabaseAndTables(name, execution);
  State& session = execution.session();
  if (statement.if_exists && !session.catalog->FindDatabase(name.text)) return;
  const catalog::Database database = analyze::RequireDatabase(name, execution.analysis());
  const std::vector<std::string> names = session.visible_catalog.TableNames(name.text);
  if (!names.empty() && !statement.cascade) {
    throw UserError(ErrorCode::kStatementFailed, name.span, "database {} is not empty", name.text)
        .WithHint("add CASCADE to drop its tables too");
  }
  if (!statement.cascade && !session.catalog->Functions(name.text).empty()) {
    throw UserError(ErrorCode::kStatementFailed, name.span, "database {} is not empty", name.text)
        .WithHint("add CASCADE to drop its functions too");
  }
  bool holds_foreign_files = false;
  std::vector<catalog::Table> dropped;
  for (const std::string& table_name : names) {
    if (session.visible_catalog.IsTemporary({name.text, table_name})) execution.DropTable({name.text, table_name});
    const std::optional<catalog::Table> table = session.catalog->FindTable(name.text, table_name);
    if (table) execution.versions().Drop(NameOf(*table));
    if (!table || !removes_files) continue;
    RemoveFiles(dropped.emplace_back(*table), execution);
    holds_foreign_files = holds_foreign_files || KeepsFilesIn(*table, database.location, execution);
  }
  if (holds_foreign_files) {
    execution.listener().Warning(
        fmt::format("kept {}, which holds the files of an external table", fs::DisplayPath(database.location)));
  } else if (removes_files) {
    execution.transaction().Remove(database.location);
  }
  execution.transaction().ChangeCatalog([&name](catalog::Catalog& catalog) { catalog.DropDatabase(name.text); });
  CommitDrop(dropped, execution);
}

void Run(const syntax::DropDatabase& statement, Execution& execution) { DropDatabase(statement, true, execution); }

void Run(const syntax::UseDatabase& statement, Execution& execution) {
  execution.session().database = analyze::RequireDatabase(statement.name, execution.analysis()).name;
}

void Run(const syntax::AlterDatabase& statement, Execution& execution) {
  commit::Transaction& transaction = execution.Lock(DatabaseLock(statement.name));
  catalog::Database database = analyze::RequireDatabase(statement.name, execution.analysis());
  std::visit(Overloaded{[&](const syntax::alter::SetProperties& action) {
                          for (const auto& [key, value] : action.properties) database.properties[key] = value;
                        },
                        [&](const syntax::alter::SetOwner& action) { database.owner = action.name; },
                        [&](const syntax::alter::SetLocation& action) {
                          database.location = fs::ResolvePath(action.location, execution.settings());
                        }},
             statement.action);
  transaction.ChangeCatalog([database](catalog::Catalog& catalog) { catalog.AlterDatabase(database); });
  execution.Commit();
}

}  // namespace skep::session
