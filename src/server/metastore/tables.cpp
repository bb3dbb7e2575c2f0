#include "server/metastore/tables.h"

#include <algorithm>

#include "base/strings.h"
#include "fs/path.h"
#include "session/alter_columns.h"
#include "session/definition.h"
#include "session/statistics.h"
#include "session/tables.h"

namespace skep::server::metastore {
namespace {

using catalog::Table;
using catalog::TableKind;

constexpr const char* kTransactional = "transactional";

/// Skep's own transactional tables are plain files, and others must take them for that. Hive's have a second property.
bool HidesTransactional(const Table& table) {
  return table.properties.contains(kTransactional) && !table.properties.contains("transactional_properties");
}

wire::Table ForClient(Call& call, Table table) {
  if (HidesTransactional(table)) table.properties.erase(kTransactional);
  wire::Table result = catalog::ToWire(table, call.locations());
  AddHive2Keys(result.sd);
  return result;
}

Table FromClient(Call& call, const wire::Table& given) {
  if (given.tableType == "MATERIALIZED_VIEW") throw NotSupported("a materialized view");
  call.CheckLocation(given.sd.location);
  Table table = catalog::FromWire(given, call.locations());
  for (const catalog::ColumnDefinition& key : table.partition_keys) session::CheckPartitionKey(key.type, {key.name});
  call.Stamp(table.properties);
  DropHive2Keys(table.storage);
  return table;
}

void RefuseTransactional(const Table& table) {
  if (GetBool(table.properties, kTransactional, false)) throw NotSupported("a transactional table of a client's");
}

std::string DefaultFolder(Call& call, const Table& table) {
  return fs::Join(call.RequireDatabase(table.database).location, session::FolderName(table.name));
}

void RequireFreeName(Call& call, const Table& table) {
  session::CheckNewName({.text = table.name}, "table");
  call.RequireDatabase(table.database);
  if (call.catalog().FindTable(table.database, table.name)) throw AlreadyExists("Table " + session::FullName(table));
}

void Constrain(Table& table, const catalog::WireConstraints& added) {
  for (catalog::Constraint& constraint : catalog::FromWire(added)) session::AddConstraint(std::move(constraint), table);
}

/// What a client does not see of a table stays as it was.
void KeepHidden(const Table& old, Table& table) {
  if (!GetBool(old.properties, kTransactional, false)) RefuseTransactional(table);
  if (HidesTransactional(old)) table.properties.insert(*old.properties.find(kTransactional));
  table.created_at = old.created_at;
  if (table.storage.location.empty()) table.storage.location = old.storage.location;
  const Names columns = session::NamesOf(session::AllColumns(table));
  for (const catalog::Constraint& constraint : old.constraints) {
    const auto exists = [&](const std::string& column) { return std::ranges::count(columns, column) > 0; };
    if (std::ranges::all_of(constraint.columns, exists)) table.constraints.push_back(constraint);
  }
}

void Save(Call& call, const Table& table) {
  call.execution().AlterTable(session::NameOf(table), table);
  call.execution().Commit();
}

}  // namespace

wire::Table GetTable(Call& call, const std::string& database, const std::string& name) {
  return ForClient(call, call.ReadTable(database, name));
}

std::vector<wire::Table> GetTables(Call& call, const std::string& database, const Names& names) {
  const std::string database_name = call.RequireDatabase(database).name;
  std::vector<wire::Table> tables;
  for (const std::string& name : names) {
    if (auto table = call.catalog().FindTable(database_name, ToLower(name))) tables.push_back(ForClient(call, *table));
  }
  return tables;
}

std::vector<wire::TableMeta> FindTables(Call& call, const std::string& databases, const std::string& tables,
                                        const Names& types) {
  std::vector<wire::TableMeta> found;
  for (const std::string& database : call.Matching(call.catalog().DatabaseNames(), DatabaseName(databases))) {
    for (const std::string& name : call.Matching(call.catalog().TableNames(database), tables)) {
      const std::optional<Table> table = call.catalog().FindTable(database, name);
      if (!table || (!types.empty() && std::ranges::count(types, TableTypeName(table->kind)) == 0)) continue;
      wire::TableMeta& meta = found.emplace_back();
      meta.dbName = database;
      meta.tableName = name;
      meta.tableType = TableTypeName(table->kind);
      if (table->properties.contains("comment")) meta.__set_comments(table->properties.at("comment"));
    }
  }
  return found;
}

void CreateTable(Call& call, const wire::Table& given, const catalog::WireConstraints& constraints) {
  session::Execution& execution = call.execution();
  Table table = FromClient(call, given);
  RefuseTransactional(table);
  Constrain(table, constraints);
  table.created_at = execution.now();
  commit::LockSet locks;
  locks.Write(table.database, table.name);
  execution.Lock(std::move(locks));
  RequireFreeName(call, table);
  if (table.kind != TableKind::kView) {
    if (table.storage.location.empty()) table.storage.location = DefaultFolder(call, table);
    session::EnsureFolder(table.storage.location, execution);
  }
  execution.CreateTable(table, false);
  execution.Commit();
}

void AlterTable(Call& call, const std::string& database, const std::string& name, const wire::Table& given,
                const wire::EnvironmentContext& context) {
  session::Execution& execution = call.execution();
  Table table = FromClient(call, given);
  commit::LockSet locks;
  locks.Write(DatabaseName(database), ToLower(name));
  locks.Write(table.database, table.name);
  execution.Lock(std::move(locks));
  const Table old = call.RequireTable(database, name);
  KeepHidden(old, table);
  if (session::NamesOf(old.partition_keys) != session::NamesOf(table.partition_keys)) {
    throw UserError(ErrorCode::kStatementFailed, "partition keys can not be changed");
  }
  if (table.kind != TableKind::kView) session::CheckCompatible(old.storage, table.storage, execution.settings());

  if (session::NameOf(table) != session::NameOf(old)) {
    RequireFreeName(call, table);
    if (table.storage.location == old.storage.location) {
      session::MoveFolder(old, DefaultFolder(call, table), table, execution);
    }
  } else if (GetBool({context.properties.begin(), context.properties.end()}, "CASCADE", false)) {
    std::vector<catalog::Partition> partitions = call.catalog().Partitions(old);
    for (catalog::Partition& partition : partitions) partition.storage.columns = table.storage.columns;
    execution.PutPartitions(old, std::move(partitions));
  }
  execution.AlterTable(session::NameOf(old), table);
  execution.Commit();
}

void DropTable(Call& call, const std::string& database, const std::string& name, bool deletes_files,
               const wire::EnvironmentContext& context) {
  const Table table = call.LockTable(database, name);
  call.ApplyPurge(table, context);
  if (deletes_files) session::RemoveFiles(table, call.execution());
  call.execution().DropTable(session::NameOf(table));
  call.execution().Commit();
}

void Truncate(Call& call, const std::string& database, const std::string& name, const Names& partitions) {
  Table table = call.LockTable(database, name);
  session::RequireFiles(table, "TRUNCATE", {});
  session::ApplyAutoPurge(table, call.execution());
  if (table.partition_keys.empty()) {
    call.execution().transaction().Clear(table.storage.location);
    session::ForgetStatistics(table.properties);
    return Save(call, table);
  }
  std::vector<catalog::Partition> cleared =
      partitions == Names{"*"} ? call.catalog().Partitions(table) : call.catalog().PartitionsNamed(table, partitions);
  for (catalog::Partition& partition : cleared) {
    call.execution().transaction().Clear(partition.storage.location);
    session::ForgetStatistics(partition.properties);
  }
  call.execution().PutPartitions(table, std::move(cleared));
  call.execution().Commit();
}

catalog::WireConstraints GetConstraints(Call& call, const std::string& database, const std::string& name) {
  // Hive also asks about its temporary tables, and those that it is about to create.
  const std::optional<Table> table = call.catalog().FindTable(DatabaseName(database), ToLower(name));
  return table ? catalog::ToWire(*table, table->constraints) : catalog::WireConstraints();
}

void AddConstraints(Call& call, const std::string& database, const std::string& name,
                    const catalog::WireConstraints& added) {
  Table table = call.LockTable(database, name);
  Constrain(table, added);
  Save(call, table);
}

void DropConstraint(Call& call, const wire::DropConstraintRequest& request) {
  Table table = call.LockTable(request.database, request.table);
  const auto is_named = [&](const catalog::Constraint& each) { return EqualsIgnoreCase(each.name, request.name); };
  if (std::erase_if(table.constraints, is_named) == 0) throw NotFound("constraint " + request.name);
  Save(call, table);
}

}  // namespace skep::server::metastore
