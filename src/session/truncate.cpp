#include <algorithm>

#include "formats/records/rc_file.h"
#include "fs/path.h"
#include "fs/transactional_folder.h"
#include "session/definition.h"
#include "session/hive_error.h"
#include "session/lineage_notes.h"
#include "session/statements.h"
#include "session/statistics.h"
#include "session/tables.h"

namespace skep::session {
namespace {

std::vector<size_t> ColumnsToEmpty(std::span<const syntax::Identifier> names, const catalog::Storage& storage) {
  if (!storage.input_format.ends_with(".RCFileInputFormat")) {
    throw UserError(ErrorCode::kGeneric, names[0].span, "only the columns of an RCFILE table can be truncated")
        .WithHint("use INSERT OVERWRITE, with NULL for those columns");
  }
  std::vector<size_t> positions;
  for (const syntax::Identifier& name : names) {
    positions.push_back(RequireColumn(name, storage.columns));
    if (std::ranges::count(storage.bucket_columns, name.text) > 0) {
      throw UserError(ErrorCode::kGeneric, name.span, "cannot truncate `{}`, by which the table is bucketed",
                      name.text);
    }
  }
  return positions;
}

void TruncateFolder(const syntax::Truncate& statement, const catalog::Table& table, const catalog::Storage& storage,
                    Execution& execution) {
  if (statement.columns.empty()) return execution.transaction().Clear(storage.location);
  const std::vector<size_t> emptied = ColumnsToEmpty(statement.columns, storage);
  if (execution.is_rehearsal()) return;
  Properties properties = catalog::LayoutOf(table, storage, execution.settings()).properties;
  const std::vector<fs::FileInfo> files = fs::ListCurrentFiles(execution.files(), storage.location, properties);
  const std::string staged = execution.transaction().Stage(storage.location);
  for (const fs::FileInfo& file : files) {
    execution.ThrowIfCancelled();
    const std::string copy = fs::Join(staged, std::string_view(file.path).substr(storage.location.size() + 1));
    formats::CopyRcFileWithout(emptied, execution.files(), file, copy);
  }
  execution.transaction().Replace(storage.location, staged);
}

}  // namespace

void Run(const syntax::Truncate& statement, Execution& execution) {
  catalog::Table table = execution.LockTable(statement.table);
  if (!OwnsFiles(table)) {
    throw UserError(hive_error::kTruncateNotManaged, statement.table.span,
                    "cannot truncate {}, which is not a managed table", FullName(table));
  }
  RequireFiles(table, "TRUNCATE", statement.table.span);
  ApplyAutoPurge(table, execution);

  if (table.partition_keys.empty()) {
    if (!statement.partition.empty()) {
      throw UserError(hive_error::kTruncateNotPartitioned, statement.partition.span, "{} is not a partitioned table",
                      FullName(table));
    }
    TruncateFolder(statement, table, table.storage, execution);
    if (ForgetStatistics(table.properties)) execution.AlterTable(NameOf(table), table);
    if (statement.columns.empty()) ForgetLineage(NameOf(table), execution.WritesTemporary(NameOf(table)), execution);
  } else {
    std::vector<catalog::Partition> partitions = RequirePartitions(statement.partition, table, execution);
    for (catalog::Partition& partition : partitions) {
      TruncateFolder(statement, table, partition.storage, execution);
      ForgetStatistics(partition.properties);
    }
    execution.PutPartitions(table, std::move(partitions));
  }
  execution.Commit();
}

}  // namespace skep::session
