// An import into a Hive table. Creating the table and filling it are one commit.

#include <fmt/ranges.h>

#include <algorithm>

#include "analyze/lookup.h"
#include "formats/text/delimited_syntax.h"
#include "fs/path.h"
#include "session/statements.h"
#include "session/statistics.h"
#include "session/storage_format.h"
#include "session/tables.h"
#include "session/write.h"
#include "syntax/parser.h"
#include "transfer/hive_table.h"
#include "transfer/import_run.h"
#include "transfer/merge.h"
#include "transfer/tables.h"

namespace skep::transfer {
namespace {

using session::WriteMode;

struct Target {
  catalog::Table table;
  bool is_new = false;
  std::vector<KeyValue> partition;
  WriteMode mode = WriteMode::kAppend;
};

/// A folder that the successor has too is left for the import to overwrite.
void Drop(const catalog::Table& old, const catalog::Table& successor, session::Execution& execution) {
  session::RequireFiles(old, "--drop-and-create-hcatalog-table", {});
  if (!old.partition_keys.empty() || !successor.partition_keys.empty()) {
    throw NotSupported("--drop-and-create-hcatalog-table with partitions").WithHint("use --hive-overwrite");
  }
  execution.DropTable(session::NameOf(old));
  if (old.storage.location != successor.storage.location) session::RemoveFiles(old, execution);
}

/// Locks the table, and has the commit create it if need be.
Target LockTarget(ImportRun& run, const std::string& source_table) {
  const Flags& flags = run.context().flags;
  session::Execution& execution = run.execution();
  const syntax::QualifiedName written = HiveTableName(flags, source_table);
  const analyze::TableName name = analyze::Qualify(written, execution.analysis());
  commit::LockSet locks;
  execution.AddWriteLock(locks, name);
  execution.Lock(locks);

  const std::optional<catalog::Table> existing = execution.session().catalog->FindTable(name.database, name.name);
  const bool replaces = flags.Has("drop-and-create-hcatalog-table");
  const bool must_create = replaces || flags.Has("create-hive-table") || flags.Has("create-hcatalog-table");
  if (existing && must_create && !replaces) throw Failure("table {} already exists", session::FullName(*existing));
  Target target{.is_new = must_create || (!existing && !flags.Has("hcatalog-table"))};
  target.table = target.is_new ? DefineHiveTable(flags, name, run.values(), execution)
                               : analyze::RequireTarget(written, execution.analysis());
  if (existing && replaces) Drop(*existing, target.table, execution);
  if (target.is_new) execution.CreateTable(target.table, /*temporary=*/false);
  if (flags.Has("hive-overwrite") || (existing && replaces)) target.mode = WriteMode::kOverwrite;
  return target;
}

/// Whether the table reads Sqoop's lines as they are meant. Then they go in unchanged, with all their digits.
bool TakesLines(const Target& target, const catalog::Storage& storage, const Delimiters& delimiters) {
  const FileLayout layout = catalog::LayoutOf(target.table, storage, {});
  const auto is_set = [&](const char* property) { return layout.properties.contains(property); };
  const auto has_own_null = [&](const std::optional<std::string>& given) {
    return given && is_set("serialization.null.format") && *given != layout.properties.at("serialization.null.format");
  };
  return !has_own_null(delimiters.null_string) && !has_own_null(delimiters.null_non_string) &&
         layout.input_format.ends_with("TextInputFormat") && layout.serde.ends_with(".LazySimpleSerDe") &&
         formats::DelimitedSyntax(layout.properties).separator(0) == delimiters.separator &&
         std::ranges::none_of(std::array{"escape.delim", "serialization.encoding", "skip.header.line.count",
                                         "skip.footer.line.count", "immutable"},
                              is_set) &&
         storage.bucket_columns.empty() && target.table.constraints.empty();
}

std::string PartitionClause(const Target& target) {
  std::vector<std::string> parts;
  for (size_t i = 0; i < target.table.partition_keys.size(); ++i) {
    parts.push_back(syntax::QuoteIdentifier(target.table.partition_keys[i].name));
    if (i < target.partition.size()) parts.back() += " = " + syntax::QuoteString(target.partition[i].value);
  }
  return parts.empty() ? "" : fmt::format("PARTITION ({})", fmt::join(parts, ", "));
}

syntax::InsertBranch ParseInsert(const Target& target, const std::string& query) {
  const std::string sql =
      fmt::format("INSERT INTO {} {} {}", QuoteName(session::NameOf(target.table)), PartitionClause(target), query);
  return std::get<syntax::Insert>(syntax::ParseStatement(sql)->node).branches.front();
}

/// The partition that the flags name, as it will be after the import.
catalog::Partition TargetPartition(const Target& target, session::Execution& execution) {
  const syntax::InsertBranch insert = ParseInsert(target, "SELECT 1");
  const std::vector<std::string> values =
      session::CompletePartitionValues(std::get<syntax::TableTarget>(insert.target).partition, target.table, execution);
  return target.is_new ? session::NewPartition(target.table, values, execution.now())
                       : session::PartitionAfterWrite(target.table, values, target.mode, execution);
}

/// Scripts empty a table or partition by naming its own folder as the one to delete.
bool DeletesOwnFolder(ImportRun& run, const Target& target) {
  const Flags& flags = run.context().flags;
  if (!flags.Has("delete-target-dir") || !flags.Has("target-dir") ||
      target.partition.size() < target.table.partition_keys.size())
    return false;
  const catalog::Storage storage =
      target.partition.empty() ? target.table.storage : TargetPartition(target, run.execution()).storage;
  return fs::ResolvePath(flags.Text("target-dir"), run.execution().settings()) == storage.location;
}

/// Returns false, having done nothing, if the table needs another layout.
bool LoadLines(ImportRun& run, Target& target) {
  const Flags& flags = run.context().flags;
  session::Execution& execution = run.execution();
  if (flags.Has("hcatalog-table") || flags.Has("as-parquetfile")) return false;
  if (target.partition.size() < target.table.partition_keys.size()) return false;
  std::optional<catalog::Partition> partition;
  if (!target.partition.empty()) partition = TargetPartition(target, execution);
  const catalog::Storage& storage = partition ? partition->storage : target.table.storage;
  const Delimiters delimiters = Delimiters::ForWriting(flags, '\1');
  if (!TakesLines(target, storage, delimiters)) return false;
  if (const size_t width = run.values().columns().size(); width != storage.columns.size()) {
    execution.listener().Warning(fmt::format("the import has {} columns, and {} has {}", width,
                                             session::FullName(target.table), storage.columns.size()));
  }

  commit::Transaction& transaction = execution.transaction();
  const PartFormat format = TextParts(run.context(), run.values(), delimiters, storage.columns);
  const std::string staged = transaction.Stage(storage.location);
  const bool replaces = target.mode == WriteMode::kOverwrite || WantsMerge(flags);
  run.WriteParts(format, staged, replaces ? "" : storage.location);
  if (replaces && target.mode == WriteMode::kAppend)
    KeepUnchangedRows(run, format, delimiters, storage.location, staged);
  session::ApplyAutoPurge(target.table, execution);
  replaces ? transaction.Replace(storage.location, staged) : transaction.Append(storage.location, staged);
  if (partition) {
    execution.PutPartitions(target.table, {*partition});
  } else if (session::ForgetStatistics(target.table.properties)) {
    execution.AlterTable(session::NameOf(target.table), target.table);
  }
  return true;
}

/// For each of `columns`, the source's column that fills it. HCatalog and Parquet go by name, and text by position.
std::vector<std::optional<size_t>> MatchColumns(ImportRun& run, const Target& target,
                                                const std::vector<catalog::ColumnDefinition>& columns) {
  const Flags& flags = run.context().flags;
  const bool by_name = flags.Has("hcatalog-table") || flags.Has("as-parquetfile");
  const std::vector<database::Column>& source = run.values().columns();
  std::vector<std::optional<size_t>> origins;
  for (size_t i = 0; i < columns.size(); ++i) {
    const bool is_key = i >= target.table.storage.columns.size();
    origins.push_back(by_name || is_key   ? FindColumn(source, columns[i].name)
                      : i < source.size() ? std::optional(i)
                                          : std::nullopt);
    if (is_key && !origins.back()) {
      throw Failure("{} has the partition key `{}`, which gets no value", session::FullName(target.table),
                    columns[i].name)
          .WithHint("add --hive-partition-key and --hive-partition-value, or import a column of that name");
    }
  }
  for (size_t i = 0; i < source.size(); ++i) {
    if (std::ranges::find(origins, i) != origins.end()) continue;
    throw Failure("{} has no column for `{}`", session::FullName(target.table), source[i].name)
        .WithHint("choose the columns to import with --columns");
  }
  return origins;
}

/// Goes through a temporary table and an INSERT, which knows every format, buckets, constraints and dynamic partitions.
void InsertRows(ImportRun& run, const Target& target) {
  session::Execution& execution = run.execution();
  if (WantsMerge(run.context().flags)) throw NotSupported("--merge-key with a Hive table that is not plain text");
  const catalog::Table& table = target.table;
  // The INSERT copies whole files between tables of one layout.
  const char* format = table.storage.input_format.ends_with("ParquetInputFormat") ? "parquet" : "orc";
  catalog::Table rows{.database = table.database, .name = "the rows to import", .kind = catalog::TableKind::kExternal};
  rows.storage = session::StorageNamed(format, execution.settings());
  rows.storage.location = execution.session().scratch.NewLocation();
  rows.storage.columns = table.storage.columns;
  rows.storage.columns.insert(rows.storage.columns.end(), table.partition_keys.begin() + std::ssize(target.partition),
                              table.partition_keys.end());
  PartFormat parts = TypedParts(run.context(), run.values(), format, catalog::LayoutOf(rows, rows.storage, {}).columns,
                                MatchColumns(run, target, rows.storage.columns));
  parts.layout.properties = catalog::LayoutOf(table, table.storage, execution.settings()).properties;
  run.WriteParts(parts, rows.storage.location);

  // A new table is not in the catalog until the commit, so the analysis is shown it as a temporary one.
  session::VisibleCatalog& visible = execution.session().visible_catalog;
  visible.PutTemporary(rows);
  if (target.is_new) visible.PutTemporary(table);
  const analyze::AnalyzedInsert insert = analyze::AnalyzeInsert(
      ParseInsert(target, "SELECT * FROM " + QuoteName(session::NameOf(rows))), execution.analysis());
  if (target.is_new) visible.DropTemporary(session::NameOf(table));
  session::WriteTable(insert, target.mode, execution);
  visible.DropTemporary(session::NameOf(rows));
}

}  // namespace

void ImportIntoTable(ImportRun& run, const std::string& table) {
  Target target = LockTarget(run, table);
  target.partition = PartitionOf(run.context().flags, target.table);
  if (DeletesOwnFolder(run, target)) target.mode = WriteMode::kOverwrite;
  if (!LoadLines(run, target)) InsertRows(run, target);
  run.Finish("table " + session::FullName(target.table));
}

void CreateHiveTable(ImportRun& run, const std::string& table) {
  const Target target = LockTarget(run, table);
  if (target.is_new) session::EnsureFolder(target.table.storage.location, run.execution());
  run.execution().Commit();
}

}  // namespace skep::transfer
