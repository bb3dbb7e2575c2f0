#include "session/write.h"

#include <fmt/ranges.h>

#include "catalog/partition_layout.h"
#include "fs/listing.h"
#include "session/hbase_tables.h"
#include "session/hive_error.h"
#include "session/lineage_notes.h"
#include "session/rehearse.h"
#include "session/statistics.h"
#include "session/storage_format.h"
#include "session/tables.h"
#include "types/hbase_rules.h"

namespace skep::session {
namespace {

/// `staged` is empty if there were no rows.
void Publish(const catalog::Table& table, const std::string& staged, const std::string& location, WriteMode mode,
             Execution& execution) {
  commit::Transaction& transaction = execution.transaction();
  if (mode == WriteMode::kAppend && GetBool(table.properties, "immutable", false) &&
      !fs::ListDataFiles(execution.files(), location).empty()) {
    throw UserError(hive_error::kImmutableTable, "{} is immutable, and {} already has files", FullName(table), location)
        .WithHint("INSERT OVERWRITE replaces them");
  }
  if (mode == WriteMode::kOverwrite) {
    staged.empty() ? transaction.Clear(location) : transaction.Replace(location, staged);
  } else {
    staged.empty() ? EnsureFolder(location, execution) : transaction.Append(location, staged);
  }
}

catalog::Partition AfterWrite(const catalog::Table& table, catalog::Partition partition, WriteMode mode,
                              Execution& execution) {
  catalog::Storage& storage = partition.storage;
  if (mode == WriteMode::kOverwrite) {
    std::string location = std::move(storage.location);
    storage = table.storage;
    storage.location = std::move(location);
  } else if (catalog::NamesItsColumns(storage)) {
    storage.columns = table.storage.columns;
  } else if (storage.columns.size() < table.storage.columns.size()) {
    execution.listener().Warning(fmt::format(
        "partition {} has fewer columns than {}, so the others read as NULL; ALTER TABLE ... CASCADE updates it",
        PartitionNameOf(table, partition.values), FullName(table)));
  }
  ForgetStatistics(partition.properties);
  partition.properties[std::string(kLastDdlTime)] = std::to_string(execution.now());
  return partition;
}

/// Writes rows that all go to one folder.
void WriteFolder(const analyze::AnalyzedInsert& insert, const catalog::Storage& storage, WriteMode mode,
                 Execution& execution) {
  const std::vector<engine::WrittenPartition> written = execution.Write(
      insert.plan, storage.location,
      {.layout = catalog::LayoutOf(*insert.table, storage, execution.settings()), .bucket_count = insert.bucket_count});
  Publish(*insert.table, written.empty() ? "" : written.front().folder, storage.location, mode, execution);
}

void WriteStaticPartition(const analyze::AnalyzedInsert& insert, WriteMode mode, Execution& execution) {
  const catalog::Table& table = *insert.table;
  const catalog::Partition partition = PartitionAfterWrite(table, insert.static_values, mode, execution);
  catalog::Storage storage = partition.storage;
  storage.columns = table.storage.columns;
  WriteFolder(insert, storage, mode, execution);
  execution.PutPartitions(table, {partition});
}

std::set<std::vector<std::string>> WriteDynamicPartitions(const analyze::AnalyzedInsert& insert, WriteMode mode,
                                                          Execution& execution) {
  const catalog::Table& table = *insert.table;
  const int64_t limit = GetInteger(execution.settings(), "hive.exec.max.dynamic.partitions", 0);
  const engine::WriteTarget target{.layout = catalog::LayoutOf(table, table.storage, execution.settings()),
                                   .dynamic_keys = insert.dynamic_keys,
                                   .bucket_count = insert.bucket_count,
                                   .max_partitions = static_cast<size_t>(limit)};
  std::vector<engine::WrittenPartition> all_written = execution.Write(insert.plan, table.storage.location, target);
  std::vector<std::vector<std::string>> all_values;
  for (engine::WrittenPartition& written : all_written) {
    written.values.insert(written.values.begin(), insert.static_values.begin(), insert.static_values.end());
    all_values.push_back(written.values);
  }
  auto existing = ExistingPartitions(table, all_values, execution);
  std::vector<catalog::Partition> partitions;
  for (const engine::WrittenPartition& written : all_written) {
    const std::vector<std::string>& values = written.values;
    const auto old = existing.extract(values);
    const WriteMode own_mode = insert.replaced && !insert.replaced->contains(values) ? WriteMode::kAppend : mode;
    const catalog::Partition& partition =
        partitions.emplace_back(old ? AfterWrite(table, std::move(old.mapped()), own_mode, execution)
                                    : NewPartition(table, values, execution.now()));
    catalog::Storage as_read = partition.storage;
    as_read.serde_properties.insert(table.storage.serde_properties.begin(), table.storage.serde_properties.end());
    if (!SameFormat(as_read, table.storage)) {
      throw UserError(ErrorCode::kStatementFailed, "partition {} is not stored in the format of {}",
                      PartitionNameOf(table, values), FullName(table))
          .WithHint("name the partition in the PARTITION clause, or overwrite it");
    }
    Publish(table, written.folder, partition.storage.location, own_mode, execution);
  }
  if (partitions.empty() && GetBool(execution.settings(), "hive.error.on.empty.partition", false)) {
    throw UserError(ErrorCode::kQueryFailed, "the query made no partition, and hive.error.on.empty.partition is true");
  }
  execution.PutPartitions(table, std::move(partitions));
  return {all_values.begin(), all_values.end()};
}

void WriteWholeTable(const analyze::AnalyzedInsert& insert, WriteMode mode, Execution& execution) {
  catalog::Table table = *insert.table;
  WriteFolder(insert, table.storage, mode, execution);
  if (ForgetStatistics(table.properties)) execution.AlterTable(NameOf(table), table);
}

std::string LoadingNotice(const analyze::AnalyzedInsert& insert) {
  const catalog::Table& table = *insert.table;
  std::vector<std::string> parts;
  for (size_t i = 0; i < table.partition_keys.size(); ++i) {
    parts.push_back(table.partition_keys[i].name + "=" +
                    (i < insert.static_values.size() ? insert.static_values[i] : "null"));
  }
  const std::string notice = "Loading data to table " + FullName(table);
  return parts.empty() ? notice : fmt::format("{} partition ({})", notice, fmt::join(parts, ", "));
}

}  // namespace

catalog::Partition PartitionAfterWrite(const catalog::Table& table, const std::vector<std::string>& values,
                                       WriteMode mode, Execution& execution) {
  std::optional<catalog::Partition> partition = execution.session().catalog->FindPartition(table, values);
  return partition ? AfterWrite(table, std::move(*partition), mode, execution)
                   : NewPartition(table, values, execution.now());
}

std::set<std::vector<std::string>> WriteTable(const analyze::AnalyzedInsert& insert, WriteMode mode,
                                              Execution& execution) {
  RecordWrite(insert, mode, execution);
  if (execution.is_rehearsal()) {
    RehearseWrite(insert, mode, execution);
    return {};
  }
  std::set<std::vector<std::string>> filled;
  ApplyAutoPurge(*insert.table, execution);
  if (IsInHBase(insert.table->properties)) {
    WriteToHBase(insert, execution);
  } else if (!insert.dynamic_keys.empty()) {
    filled = WriteDynamicPartitions(insert, mode, execution);
  } else if (!insert.static_values.empty()) {
    WriteStaticPartition(insert, mode, execution);
  } else {
    WriteWholeTable(insert, mode, execution);
  }
  execution.listener().Notice(LoadingNotice(insert));
  return filled;
}

}  // namespace skep::session
