#include "spark/writes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "engine/staged_files.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "spark/calls.h"
#include "spark/literals.h"
#include "types/partition_name.h"

namespace skep::spark {
namespace {

using enum TypeKind;

/// Empty for one that Spark may lack.
std::string CodecOf(const FileLayout& layout) {
  const std::string codec =
      ToLower(IsParquet(layout) ? GetText(layout.properties, "parquet.compression", "uncompressed")
                                : GetText(layout.properties, "orc.compress", "zlib"));
  return IsAmong(codec, "none uncompressed snappy gzip zlib zstd") ? codec : "";
}

/// Spark partitions what it writes to a folder only by the keys that it finds there, so a file that holds nothing shows
/// it those for the length of the statement.
void InsertPartitions(const std::string& query, const engine::WriteTarget& target, const std::string& format,
                      const Folder& folder, fs::FileSystem& files, Connection& connection) {
  const std::string mark(fs::BaseName(folder.path));
  const std::vector<std::string> marks(target.dynamic_keys.size(), mark);
  const std::string example = fs::Join(folder.path, PartitionName(target.dynamic_keys, marks));
  files.MakeFolders(example);
  files.Create(fs::Join(example, "example"));

  std::vector<std::string> columns;
  for (const Field& field : target.layout.columns)
    columns.push_back(Identifier(field.name) + ' ' + TypeText(field.type));
  for (const std::string& key : target.dynamic_keys) columns.push_back(Identifier(key) + " string");
  connection.Run(fmt::format("CREATE TEMPORARY VIEW skep_{} ({}) USING {}, path {})", mark, fmt::join(columns, ", "),
                             format, Quoted(folder.uri)),
                 mark);
  connection.Run(fmt::format("INSERT INTO skep_{} {}", mark, query), mark);
  connection.Run("DROP VIEW skep_" + mark, mark);
  files.Remove(
      fs::Join(folder.path, PartitionName(std::span(target.dynamic_keys).first(1), std::span(marks).first(1))));
}

}  // namespace

std::string InsertDirectory(const std::string& uri, std::string_view format, const std::string& query) {
  return fmt::format("INSERT OVERWRITE DIRECTORY {} USING {} {}", Quoted(uri), format, query);
}

bool CanWrite(const engine::WriteTarget& target) {
  const Type row = Type::Struct(target.layout.columns);
  const auto holds = [&](TypeKind kind) { return Holds(row, kind); };
  return HasSparkReader(target.layout) && target.bucket_count == 0 && !CodecOf(target.layout).empty() &&
         std::ranges::none_of(std::array{kVoid, kVarchar, kChar, kTimestamp}, holds);
}

std::vector<std::string> ColumnNames(const engine::WriteTarget& target) {
  std::vector<std::string> names;
  for (const Field& field : target.layout.columns) names.push_back(field.name);
  names.insert(names.end(), target.dynamic_keys.begin(), target.dynamic_keys.end());
  return names;
}

std::vector<engine::WrittenPartition> WriteFiles(const std::string& query, const engine::WriteTarget& target,
                                                 const Folder& folder, fs::FileSystem& files, Connection& connection) {
  const std::string format =
      fmt::format("{} OPTIONS (compression '{}'", IsParquet(target.layout) ? "parquet" : "orc", CodecOf(target.layout));
  if (target.dynamic_keys.empty()) {
    connection.Run(InsertDirectory(folder.uri, format + ')', query), std::string(fs::BaseName(folder.path)));
  } else {
    InsertPartitions(query, target, format, folder, files, connection);
  }

  std::map<std::vector<std::string>, std::string> folders;
  for (const fs::FileInfo& file : fs::ListDataFiles(files, folder.path)) {
    std::vector<std::string> values;
    for (std::string path = fs::Parent(file.path); path != folder.path; path = fs::Parent(path)) {
      const std::string_view name = fs::BaseName(path);
      values.insert(values.begin(), UnescapePathName(name.substr(name.find('=') + 1)));
    }
    folders.emplace(std::move(values), fs::Parent(file.path));
  }
  engine::CheckPartitionCount(folders.size(), target);
  std::vector<engine::WrittenPartition> written;
  for (const auto& [values, path] : folders) written.push_back({values, path});
  return written;
}

}  // namespace skep::spark
