// LOAD DATA

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "analyze/partition_spec.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "session/hive_error.h"
#include "session/lineage_notes.h"
#include "session/load_check.h"
#include "session/statements.h"
#include "session/statistics.h"
#include "session/tables.h"
#include "session/write.h"
#include "syntax/parser.h"

namespace skep::session {
namespace {

struct Source {
  std::string folder;  ///< Set if the path names one folder, whose entries these are.
  std::vector<fs::FileInfo> entries;
};

Source FindSource(const syntax::LoadData& statement, Execution& execution) {
  fs::FileSystem& files = execution.files();
  const std::string pattern =
      statement.local ? fs::ResolveLocalPath(statement.path) : fs::ResolvePath(statement.path, execution.settings());
  const auto is_hidden = [](const fs::FileInfo& entry) { return fs::IsHidden(fs::BaseName(entry.path)); };
  Source source{.entries = fs::Glob(files, pattern)};
  if (source.entries.size() == 1 && source.entries[0].is_directory) {
    source.folder = source.entries[0].path;
    source.entries = files.List(source.folder);
  }
  std::erase_if(source.entries, is_hidden);
  if (!source.entries.empty()) return source;

  const bool is_local = !statement.local && !fs::IsLocal(pattern) && statement.path.find(":/") == std::string::npos &&
                        !fs::Glob(files, fs::ResolveLocalPath(statement.path)).empty();
  throw UserError(ErrorCode::kGeneric, statement.path_span, "no files match the path {}", fs::DisplayPath(pattern))
      .WithHint(is_local ? "that path is on this machine: write LOAD DATA LOCAL" : "");
}

/// Whether each file is named for a bucket of its own, as `000002_0` is.
bool AreBucketFiles(const std::vector<fs::FileInfo>& entries, int32_t bucket_count) {
  std::set<int32_t> buckets;
  return std::ranges::all_of(entries, [&](const fs::FileInfo& entry) {
    const std::string_view name = fs::BaseName(entry.path);
    int32_t bucket = -1;
    const char* end = std::from_chars(name.begin(), name.end(), bucket).ptr;
    return bucket >= 0 && bucket < bucket_count && end != name.end() && *end == '_' && buckets.insert(bucket).second;
  });
}

/// Files can go in as they are unless their rows must be spread over partitions or buckets.
bool NeedsInsert(const syntax::LoadData& statement, const catalog::Table& table, const Source& source,
                 Execution& execution) {
  if (!statement.input_format.empty() || std::ranges::any_of(source.entries, &fs::FileInfo::is_directory)) return true;
  const auto values = analyze::PartitionValues(statement.partition, table, execution.analysis());
  if (!std::ranges::all_of(values, &std::optional<std::string>::has_value)) return true;
  return !table.storage.bucket_columns.empty() &&
         (GetBool(execution.settings(), "hive.strict.checks.bucketing", true) ||
          !AreBucketFiles(source.entries, table.storage.bucket_count));
}

/// A temporary table over the source, for as long as this object lives.
class SourceTable {
 public:
  SourceTable(catalog::Table table, const Source& source, State& session)
      : table_(std::move(table)), session_(session) {
    std::string& location = table_.storage.location;
    location = source.entries.size() == 1 ? source.entries[0].path : source.folder;
    if (location.empty()) {
      location = copies_ = session.scratch.NewLocation();
      for (size_t i = 0; i < source.entries.size(); ++i) {
        const fs::FileInfo& entry = source.entries[i];
        fs::CopyTrees(*session.files, {{entry, fmt::format("{}/{:09}/{}", location, i, fs::BaseName(entry.path))}});
      }
    }
    session.visible_catalog.PutTemporary(table_);
  }
  ~SourceTable() { session_.visible_catalog.DropTemporary(NameOf(table_)); }

  void RemoveCopies() const {
    if (!copies_.empty()) session_.files->Remove(copies_);
  }

 private:
  catalog::Table table_;
  State& session_;
  std::string copies_;
};

std::string Quoted(const catalog::Table& table) {
  return syntax::QuoteIdentifier(table.database) + "." + syntax::QuoteIdentifier(table.name);
}

/// Reads the files as a table whose last columns are the partition keys without a value, and inserts its rows. As in
/// Hive, the files stay where they are.
void LoadByInsert(const syntax::LoadData& statement, const catalog::Table& table, const Source& source,
                  Execution& execution) {
  catalog::Table rows{.database = table.database,
                      .name = "the files to load",
                      .kind = catalog::TableKind::kExternal,
                      .storage = table.storage,
                      .properties = table.properties};
  rows.storage.bucket_count = -1;
  rows.storage.bucket_columns.clear();
  rows.storage.sort_columns.clear();
  if (!statement.input_format.empty()) {
    rows.storage.input_format = statement.input_format;
    rows.storage.serde = statement.serde;
  }
  const auto values = analyze::PartitionValues(statement.partition, table, execution.analysis());
  for (size_t i = 0; i < values.size(); ++i) {
    if (!values[i]) rows.storage.columns.push_back(table.partition_keys[i]);
  }
  std::ranges::for_each(source.entries, LoadCheck(table, rows.storage, FullName(table), execution));

  const syntax::TableTarget target{
      .table = statement.table, .partition = statement.partition, .overwrite = statement.overwrite};
  const SourceTable source_table(rows, source, execution.session());
  Run(syntax::Insert{{{target, syntax::ParseQuery("SELECT * FROM " + Quoted(rows)), statement.table.span}}}, execution);
  source_table.RemoveCopies();
}

/// What to alter so that the files are read in another way. A new or overwritten partition follows its table.
std::string OwnerOfStorage(const syntax::LoadData& statement, const catalog::Table& table,
                           const catalog::Partition& partition, Execution& execution) {
  if (statement.overwrite || !execution.session().catalog->FindPartition(table, partition.values))
    return FullName(table);
  std::vector<std::string> parts = NamesOf(table.partition_keys);
  for (size_t i = 0; i < parts.size(); ++i) parts[i] += fmt::format("={:?}", partition.values[i]);
  return fmt::format("{} PARTITION ({})", FullName(table), fmt::join(parts, ", "));
}

/// Local files are copied. Others are moved, by the commit, so a failure leaves them where they were.
void LoadFiles(const syntax::LoadData& statement, const Source& source, const catalog::Storage& storage,
               Execution& execution) {
  fs::FileSystem& files = execution.files();
  commit::Transaction& transaction = execution.transaction();
  const std::string& location = storage.location;
  std::vector<std::string> staged;
  std::vector<std::string> moved;
  if (statement.overwrite) staged.push_back(transaction.StageAtTarget(location));
  for (const fs::FileInfo& file : source.entries) {
    execution.ThrowIfCancelled();
    const bool is_overwritten =
        statement.overwrite && fs::IsWithin(fs::TrueName(files, file.path), fs::TrueName(files, location));
    if (!statement.local && !is_overwritten) {
      moved.push_back(file.path);
      continue;
    }
    // A pattern may match one name in several folders.
    const std::string_view name = fs::BaseName(file.path);
    if (staged.empty() || files.Stat(fs::Join(staged.back(), name)))
      staged.push_back(transaction.StageAtTarget(location));
    files.Copy(file.path, fs::Join(staged.back(), name));
  }

  for (const std::string& folder : staged) {
    const bool replaces = statement.overwrite && folder == staged.front();
    replaces ? transaction.Replace(location, folder) : transaction.Append(location, folder);
  }
  for (const std::string& file : moved) transaction.AppendFile(location, file);
}

}  // namespace

void Run(const syntax::LoadData& statement, Execution& execution) {
  catalog::Table table = execution.LockTable(statement.table);
  if (table.kind == catalog::TableKind::kView) {
    throw UserError(hive_error::kViewAsTarget, statement.table.span, "cannot load into {}, which is a view",
                    FullName(table));
  }
  RequireFiles(table, "LOAD DATA", statement.table.span);
  if (!statement.partition.empty() && table.partition_keys.empty()) {
    throw UserError(ErrorCode::kGeneric, statement.partition.span, "{} is not a partitioned table", FullName(table));
  }
  const Source source = FindSource(statement, execution);
  if (NeedsInsert(statement, table, source, execution)) return LoadByInsert(statement, table, source, execution);

  ApplyAutoPurge(table, execution);
  std::string notice = "Loading data to table " + FullName(table);
  if (table.partition_keys.empty()) {
    std::ranges::for_each(source.entries, LoadCheck(table, table.storage, FullName(table), execution));
    LoadFiles(statement, source, table.storage, execution);
    if (statement.overwrite) ForgetLineage(NameOf(table), execution.WritesTemporary(NameOf(table)), execution);
    if (ForgetStatistics(table.properties)) execution.AlterTable(NameOf(table), table);
  } else {
    const catalog::Partition partition =
        PartitionAfterWrite(table, CompletePartitionValues(statement.partition, table, execution),
                            statement.overwrite ? WriteMode::kOverwrite : WriteMode::kAppend, execution);
    std::ranges::for_each(source.entries, LoadCheck(table, partition.storage,
                                                    OwnerOfStorage(statement, table, partition, execution), execution));
    LoadFiles(statement, source, partition.storage, execution);
    execution.PutPartitions(table, {partition});
    std::vector<std::string> parts = NamesOf(table.partition_keys);
    for (size_t i = 0; i < parts.size(); ++i) parts[i] += "=" + partition.values[i];
    notice += fmt::format(" partition ({})", fmt::join(parts, ", "));
  }
  execution.Commit();
  execution.listener().Notice(notice);
}

}  // namespace skep::session
