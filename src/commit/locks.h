#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace skep::commit {

/// What one statement reads and changes. The objects need not exist. A statement may read what it writes.
struct LockSet {
  void Read(const std::string& database, const std::string& table);
  /// For any change to a table or view, its partitions or its files. Also keeps its database from being dropped.
  void Write(const std::string& database, const std::string& table);
  /// Excludes every writer of the database's tables. To wait for a table's readers as well, Write it too.
  void WriteDatabase(const std::string& database);
  /// For a folder that is no table's: INSERT OVERWRITE DIRECTORY, EXPORT.
  void WriteFolder(const std::string& path);

  /// The database and name of each table that was given to Write.
  std::vector<std::pair<std::string, std::string>> WrittenTables() const;

  bool operator==(const LockSet&) const = default;

  std::set<std::string> reads;
  std::set<std::string> writes;
  std::set<std::string> databases;  ///< Those of the tables in `writes`.
};

/// Called many times a second while another statement holds the lock on `name`. It may throw to give up.
using WaitHandler = std::function<void(const std::string& name)>;

}  // namespace skep::commit
