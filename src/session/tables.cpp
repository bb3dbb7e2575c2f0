#include "session/tables.h"

#include <algorithm>

#include "analyze/lookup.h"
#include "analyze/partition_spec.h"
#include "fs/path.h"
#include "syntax/scanning.h"
#include "types/hbase_rules.h"

namespace skep::session {
namespace {

/// The test for having the values in `spec`.
catalog::PartitionTest Matches(const syntax::PartitionSpec& spec, const catalog::Table& table, Execution& execution) {
  RequirePartitioned(table, spec.span);
  return
      [wanted = analyze::PartitionValues(spec, table, execution.analysis())](const std::vector<std::string>& values) {
        return std::ranges::equal(
            wanted, values, [](const auto& sought, const std::string& value) { return !sought || sought == value; });
      };
}

}  // namespace

std::string FullName(const catalog::Table& table) { return table.database + "." + table.name; }

std::vector<catalog::ColumnDefinition> AllColumns(const catalog::Table& table) {
  std::vector<catalog::ColumnDefinition> columns = table.storage.columns;
  columns.insert(columns.end(), table.partition_keys.begin(), table.partition_keys.end());
  return columns;
}

std::vector<std::string> NamesOf(const std::vector<catalog::ColumnDefinition>& columns) {
  std::vector<std::string> names;
  for (const catalog::ColumnDefinition& column : columns) names.push_back(column.name);
  return names;
}

bool SameColumns(const std::vector<catalog::ColumnDefinition>& a, const std::vector<catalog::ColumnDefinition>& b) {
  return std::ranges::equal(a, b, [](const auto& x, const auto& y) { return x.name == y.name && x.type == y.type; });
}

catalog::Database DatabaseOf(const syntax::QualifiedName& name, Execution& execution) {
  const analyze::Context& context = execution.analysis();
  catalog::Database database =
      analyze::RequireDatabase({.text = analyze::Qualify(name, context).database, .span = name.database.span}, context);
  // It may have been made before the user named a cluster, and new tables belong there.
  if (database.name == "default" && fs::RootOf(database.location).empty()) {
    database.location = fs::ResolvePath(database.location, execution.settings());
  }
  return database;
}

void CheckNewName(const syntax::Identifier& name, std::string_view what) {
  constexpr size_t kLongestFolderName = 240;  // Leaves room for a suffix within a file system's 255 bytes.
  if (name.empty() || !std::ranges::all_of(name.text, [](char c) { return syntax::IsWordCharacter(c) || c == '/'; })) {
    throw UserError(ErrorCode::kStatementFailed, name.span, "`{}` is not a valid {} name", name.text, what)
        .WithHint("use letters, digits and underscores");
  }
  if (FolderName(name.text).size() > kLongestFolderName) {
    throw UserError(ErrorCode::kStatementFailed, name.span, "a {} name may have at most {} characters", what,
                    kLongestFolderName);
  }
}

std::string FolderName(std::string_view name) {
  std::string folder;
  for (const char c : name) {
    folder += syntax::IsWordCharacter(c) ? std::string(1, c) : fmt::format("-{}-", static_cast<unsigned char>(c) + 0);
  }
  return folder;
}

std::string DatabaseFolder(std::string_view name, const Execution& execution) {
  return fs::Join(fs::WarehouseFolder(execution.settings()), FolderName(name) + ".db");
}

bool OwnsFiles(const catalog::Table& table) {
  return table.kind == catalog::TableKind::kManaged ||
         (table.kind == catalog::TableKind::kExternal && GetBool(table.properties, "external.table.purge", false));
}

void ApplyAutoPurge(const catalog::Table& table, Execution& execution) {
  if (GetBool(table.properties, "auto.purge", false)) execution.transaction().SkipTrash();
}

void RequireFiles(const catalog::Table& table, std::string_view action, SourceSpan span) {
  if (IsInHBase(table.properties)) {
    throw UserError(ErrorCode::kGeneric, span, "{} needs files, and the rows of {} are in HBase", action,
                    FullName(table));
  }
  if (table.kind != catalog::TableKind::kView) return;
  throw UserError(ErrorCode::kGeneric, span, "{} needs a table, and {} is a view", action, FullName(table));
}

void RequirePartitioned(const catalog::Table& table, SourceSpan span) {
  if (!table.partition_keys.empty()) return;
  throw UserError(ErrorCode::kStatementFailed, span, "{} is not a partitioned table", FullName(table));
}

void RemoveFiles(const catalog::Table& table, Execution& execution) {
  if (!OwnsFiles(table)) return;
  for (const catalog::Partition& partition : execution.session().visible_catalog.Partitions(table)) {
    const std::string& location = partition.storage.location;
    if (!fs::IsWithin(location, table.storage.location)) execution.transaction().Remove(location);
  }
  execution.transaction().Remove(table.storage.location);
}

bool IgnoresMissing(bool if_exists, const Execution& execution) {
  return if_exists || GetBool(execution.settings(), "hive.exec.drop.ignorenonexistent", true);
}

void EnsureFolder(const std::string& location, Execution& execution) {
  if (!execution.files().Stat(location)) execution.transaction().MakeFolder(location);
}

std::map<std::vector<std::string>, catalog::Partition> ExistingPartitions(
    const catalog::Table& table, const std::vector<std::vector<std::string>>& values, Execution& execution) {
  std::set<std::string> names;
  for (const std::vector<std::string>& each : values) names.insert(PartitionNameOf(table, each));
  std::map<std::vector<std::string>, catalog::Partition> existing;
  for (auto& partition : execution.session().catalog->PartitionsNamed(table, std::vector(names.begin(), names.end()))) {
    existing.emplace(std::vector(partition.values), std::move(partition));
  }
  return existing;
}

catalog::Partition NewPartition(const catalog::Table& table, std::vector<std::string> values, int64_t now) {
  catalog::Partition partition{.values = std::move(values), .created_at = now, .storage = table.storage};
  if (table.kind != catalog::TableKind::kView) {
    partition.storage.location = fs::Join(table.storage.location, PartitionNameOf(table, partition.values));
  }
  partition.properties.emplace(kLastDdlTime, std::to_string(now));
  return partition;
}

std::vector<std::string> CompletePartitionValues(const syntax::PartitionSpec& spec, const catalog::Table& table,
                                                 Execution& execution) {
  RequirePartitioned(table, spec.span);
  std::vector<std::string> values;
  for (const std::optional<std::string>& value : analyze::PartitionValues(spec, table, execution.analysis())) {
    const std::string& key = table.partition_keys[values.size()].name;
    if (!value) throw UserError(ErrorCode::kGeneric, spec.span, "the partition needs a value for `{}`", key);
    values.push_back(*value);
  }
  return values;
}

void KeepMatching(const syntax::PartitionSpec& spec, const catalog::Table& table,
                  std::vector<catalog::Partition>& partitions, Execution& execution) {
  const catalog::PartitionTest matches = Matches(spec, table, execution);
  std::erase_if(partitions, [&](const catalog::Partition& partition) { return !matches(partition.values); });
}

std::vector<catalog::Partition> FindPartitions(const syntax::PartitionSpec& spec, const catalog::Table& table,
                                               Execution& execution) {
  const catalog::PartitionTest matches = Matches(spec, table, execution);
  catalog::Catalog& catalog = *execution.session().catalog;
  return spec.empty() ? catalog.Partitions(table) : catalog.PartitionsWhere(table, matches);
}

std::vector<std::string> FindPartitionNames(const syntax::PartitionSpec& spec, const catalog::Table& table,
                                            Execution& execution) {
  const catalog::PartitionTest matches = Matches(spec, table, execution);
  std::vector<std::string> names = execution.session().catalog->PartitionNames(table);
  std::erase_if(names, [&](const std::string& name) { return !matches(catalog::PartitionValuesIn(name)); });
  return names;
}

std::vector<catalog::Partition> RequirePartitions(const syntax::PartitionSpec& spec, const catalog::Table& table,
                                                  Execution& execution) {
  std::vector<catalog::Partition> partitions = FindPartitions(spec, table, execution);
  const auto has_value = [](const syntax::PartitionValue& part) { return part.value != nullptr; };
  if (partitions.empty() && std::ranges::any_of(spec.values, has_value)) {
    throw UserError(ErrorCode::kUnknownPartition, spec.span, "{} has no such partition", FullName(table))
        .WithHint("SHOW PARTITIONS lists them");
  }
  return partitions;
}

catalog::Partition RequirePartition(const syntax::PartitionSpec& spec, const catalog::Table& table,
                                    Execution& execution) {
  CompletePartitionValues(spec, table, execution);
  return RequirePartitions(spec, table, execution).front();
}

}  // namespace skep::session
