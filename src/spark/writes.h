#pragma once

// Files that Spark writes for a table itself, so that the rows never pass through this machine.

#include <string>
#include <vector>

#include "engine/engine.h"
#include "spark/connection.h"

namespace skep::spark {

/// `format` is what follows USING.
std::string InsertDirectory(const std::string& uri, std::string_view format, const std::string& query);

/// Whether Spark's files would be as good as Skep's: ORC or Parquet without buckets, in types that both store alike.
bool CanWrite(const engine::WriteTarget& target);
/// The names that the query must give its columns.
std::vector<std::string> ColumnNames(const engine::WriteTarget& target);

/// One that does not exist yet, by its names for us and for Spark.
struct Folder {
  std::string path;
  std::string uri;
};

/// As Engine::Write, to `folder` in place of the target's. It does not count the rows.
std::vector<engine::WrittenPartition> WriteFiles(const std::string& query, const engine::WriteTarget& target,
                                                 const Folder& folder, fs::FileSystem& files, Connection& connection);

}  // namespace skep::spark
