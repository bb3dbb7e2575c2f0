#include "analyze/lookup.h"
#include "fs/path.h"
#include "session/hbase_tables.h"
#include "session/lineage_notes.h"
#include "session/statements.h"
#include "session/tables.h"
#include "session/versions.h"
#include "types/hbase_rules.h"

namespace skep::session {

void MoveFolder(const catalog::Table& old_table, const std::string& folder, catalog::Table& table,
                Execution& execution) {
  catalog::Catalog& catalog = *execution.session().catalog;
  const std::string& old_folder = old_table.storage.location;
  if (table.kind != catalog::TableKind::kManaged || old_folder == folder ||
      old_folder != fs::Join(catalog.FindDatabase(old_table.database)->location, FolderName(old_table.name))) {
    return;
  }
  execution.versions().MoveFolder(NameOf(old_table), old_folder, folder);
  std::vector<catalog::Partition> moved;
  for (catalog::Partition& partition : catalog.Partitions(old_table)) {
    if (!fs::IsWithin(partition.storage.location, old_folder)) continue;
    partition.storage.location.replace(0, old_folder.size(), folder);
    moved.push_back(std::move(partition));
  }
  execution.PutPartitions(old_table, std::move(moved));
  execution.transaction().Move(old_folder, folder);
  table.storage.location = folder;
}

void Run(const syntax::AlterTable& statement, const syntax::alter::Rename& action, Execution& execution) {
  CheckNewName(action.name.name, "table");
  const analyze::TableName old_name = analyze::Qualify(statement.table, execution.analysis());
  const analyze::TableName name = analyze::Qualify(action.name, execution.analysis());
  commit::LockSet locks;
  execution.AddWriteLock(locks, old_name);
  execution.AddWriteLock(locks, name);
  execution.Lock(locks);
  const catalog::Table old_table = analyze::RequireTable(statement.table, execution.analysis());
  const catalog::Database database = DatabaseOf(action.name, execution);
  VisibleCatalog& catalog = execution.session().visible_catalog;
  if (name == old_name) return;
  if (catalog.IsTemporary(old_name) ? catalog.IsTemporary(name)
                                    : catalog.FindTable(name.database, name.name).has_value()) {
    throw UserError(ErrorCode::kStatementFailed, action.name.span, "{}.{} already exists", name.database, name.name);
  }
  catalog::Table table = old_table;
  if (IsInHBase(table.properties)) RecordHBaseName(table);
  table.database = name.database;
  table.name = name.name;
  MoveFolder(old_table, fs::Join(database.location, FolderName(name.name)), table, execution);
  MoveLineage(old_name, name, execution);
  execution.AlterTable(old_name, table);
  execution.Commit();
}

}  // namespace skep::session
