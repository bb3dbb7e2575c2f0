// ANALYZE and CONCATENATE, which work on the files of one folder at a time.

#include "formats/file_format.h"
#include "fs/path.h"
#include "fs/transactional_folder.h"
#include "session/definition.h"
#include "session/results.h"
#include "session/statements.h"
#include "session/statistics.h"
#include "session/storage_format.h"
#include "session/tables.h"
#include "session/versions.h"

namespace skep::session {
namespace {

plan::ScanPart FilesOf(const catalog::Table& table, const catalog::Storage& storage, Execution& execution) {
  execution.ThrowIfCancelled();
  const auto layout = std::make_shared<FileLayout>(catalog::LayoutOf(table, storage, execution.settings()));
  plan::ScanPart part{.layout = layout};
  for (const fs::FileInfo& file : fs::ListCurrentFiles(execution.files(), storage.location, layout->properties)) {
    part.files.push_back({file.path, file.size});
  }
  return part;
}

/// Reads the files as they were written, whatever the table's columns are now.
plan::PlanPtr ScanOf(const catalog::Table& table, const plan::ScanPart& part, size_t column_count,
                     Execution& execution) {
  plan::Scan scan{.database = table.database, .table = table.name};
  for (size_t i = 0; i < column_count; ++i) {
    const Field& field = part.layout->columns[i];
    scan.columns.push_back({.column = execution.analysis().columns.New(field.name, field.type), .index = i});
  }
  scan.parts = std::make_shared<std::vector<plan::ScanPart>>(1, part);
  return plan::MakePlan(std::move(scan));
}

int64_t CountRows(const catalog::Table& table, const catalog::Storage& storage, Execution& execution) {
  const plan::ScanPart part = FilesOf(table, storage, execution);
  if (part.files.empty()) return 0;
  const plan::Assignment count{execution.analysis().columns.New("rows", TypeKind::kBigint),
                               functions::Resolve("count", {}, execution.analysis().environment)};
  CollectedRows result;
  execution.session().engine->Query(
      plan::MakePlan(plan::Aggregate{.input = ScanOf(table, part, 0, execution), .aggregates = {count}}), result);
  return result.rows.front().front().integer();
}

/// Returns whether it changes the folder.
bool Concatenate(const catalog::Table& table, const catalog::Storage& storage, Execution& execution) {
  const plan::ScanPart part = FilesOf(table, storage, execution);
  // Rewriting text would turn each malformed field into NULL for good, and each bucket must stay a file of its own.
  if (part.files.size() < 2 || !IsOrc(storage) || storage.bucket_count > 0) return false;
  if (part.layout->properties.contains(fs::kTransactionalFolder)) {
    execution.listener().Warning(fmt::format("left {} as it is, because it is a transactional folder of Hive's",
                                             fs::DisplayPath(storage.location)));
    return false;
  }
  // A rewrite would also lose the columns that the files have under other names or types than the table's.
  const std::unique_ptr<formats::FileFormat> format = formats::FormatFor(*part.layout);
  for (const plan::DataFile& file : part.files) {
    if (format->CanAdopt(execution.files(), file.path, file.size)) continue;
    execution.listener().Warning(fmt::format("left {} as it is, because {} has other columns or another codec",
                                             fs::DisplayPath(storage.location), fs::BaseName(file.path)));
    return false;
  }
  const std::string staged = execution.transaction().Stage(storage.location);
  execution.session().engine->Write(ScanOf(table, part, part.layout->columns.size(), execution),
                                    {.folder = staged, .layout = *part.layout});
  execution.transaction().Replace(storage.location, staged);
  return true;
}

bool IsWholeTable(const catalog::Table& table, const syntax::PartitionSpec& spec) {
  return table.partition_keys.empty() && spec.empty();
}

}  // namespace

void Run(const syntax::AnalyzeTable& statement, Execution& execution) {
  catalog::Table table = execution.LockTable(statement.table);
  RequireFiles(table, "ANALYZE", statement.table.span);
  for (const syntax::Identifier& column : statement.columns) RequireColumn(column, table.storage.columns);
  const auto measure = [&](const catalog::Storage& storage, Properties& properties) {
    properties = WithCurrentStatistics(std::move(properties), storage.location, execution.files());
    if (!statement.no_scan) properties["numRows"] = std::to_string(CountRows(table, storage, execution));
  };
  if (IsWholeTable(table, statement.partition)) {
    Properties properties = table.properties;
    measure(table.storage, properties);
    table.properties = std::move(properties);
    execution.AlterTable(NameOf(table), table);
  } else {
    std::vector<catalog::Partition> partitions = RequirePartitions(statement.partition, table, execution);
    for (catalog::Partition& partition : partitions) measure(partition.storage, partition.properties);
    execution.PutPartitions(table, std::move(partitions));
  }
  execution.Commit();
}

void Run(const syntax::AlterTable& statement, const syntax::alter::Concatenate& /*action*/, Execution& execution) {
  const catalog::Table table = execution.LockTable(statement.table);
  RequireFiles(table, "CONCATENATE", statement.table.span);
  if (IsWholeTable(table, statement.partition)) {
    Concatenate(table, table.storage, execution);
  } else {
    for (const catalog::Partition& partition : RequirePartitions(statement.partition, table, execution)) {
      if (Concatenate(table, partition.storage, execution)) execution.versions().ChangePartitions(table, {partition});
    }
  }
  execution.Commit();
}

}  // namespace skep::session
