#pragma once

// The versions of each table, as notes in the catalog. A version holds what it takes to undo one statement, so it costs
// in proportion to what that statement changed, however large the table is.

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "commit/effects.h"

namespace skep::commit {

struct Version {
  /// The catalog stores these numbers.
  enum class Kind : uint8_t { kChange, kCreate, kRename, kDrop };

  int64_t number = 0;
  Kind kind = Kind::kChange;
  int64_t time_ms = 0;
  std::string user;
  std::string operation;  ///< Such as "INSERT OVERWRITE". Never the statement's text, which may hold secrets.
  int64_t partitions = 0;
  int64_t added_files = 0;
  int64_t removed_files = 0;

  std::string obstacle;  ///< Why it cannot be undone, if it never could.
  std::string home;      ///< The SKEP_HOME whose store and trash its paths mean.
  std::string trash_id;
  std::set<std::string> trash_roots;  ///< The clusters, or "" for this machine, where it put files into the trash.
  /// A rename took the table's folder from here to there. The paths of this and all earlier versions went along.
  std::string moved_from;
  std::string moved_to;
};

/// What a version changed.
struct Changes {
  std::vector<catalog::Table> old_table;  ///< One, if it was altered or dropped.
  std::vector<catalog::Partition> old_partitions;
  std::vector<std::vector<std::string>> new_partitions;  ///< The values of those that did not exist before.
  std::vector<std::string> emptied;                      ///< Folders that held no data files but those in `removed`.
  std::vector<std::string> discarded;                    ///< The files and folders that went to the trash.
  std::vector<KnownFile> removed;
  std::vector<KnownFile> added;  ///< One may have got a `_copy_N` name instead.
};

/// The history of one table, whatever it has been called.
struct Log {
  std::string id;
  int64_t created_at = 0;  ///< The table's, or 0 if unknown. It shows when another program has replaced the table.
  int64_t last = 0;        ///< The number of the present version.
  int64_t oldest_ms = 0;   ///< The time of the oldest version that is kept, or 0.
};

/// What is known under one table name. To change it, read it inside the same catalog transaction.
class History {
 public:
  History(catalog::Catalog& catalog, const std::string& database, const std::string& name);

  /// The log of `table`, which has this name now. A new one if there is none.
  Log Of(const catalog::Table& table) const;
  /// The log of the last table that was dropped under this name. Its last version is the DROP.
  std::optional<Log> LastDropped() const;
  /// Those that are kept, oldest first. They run without a gap up to `log.last`.
  std::vector<Version> Versions(const Log& log) const;
  Changes ChangesOf(const Log& log, const Version& version) const;

  /// Gives `version` its number, and makes `log` that of the table with this name, or of the last dropped one.
  void Add(Log log, Version version, const Changes& changes);
  /// Forgets all versions of `log`. Their numbers are not used again.
  void Forget(Log& log);
  /// No table has this name any longer.
  void Vacate();
  /// Takes back the DROP of LastDropped, as if it had never been.
  void Undrop();

  /// Forgets the versions, of all tables, that are not younger than `time_ms`.
  static void Expire(catalog::Catalog& catalog, int64_t time_ms);
  /// The clusters in whose trash any version has files.
  static std::set<std::string> Clusters(catalog::Catalog& catalog);

  struct Head {
    std::vector<Log> present;  ///< None or one.
    std::vector<Log> dropped;  ///< Oldest first.
  };

 private:
  catalog::Catalog& catalog_;
  std::string subject_;
  Head head_;
};

int64_t NowMs();

}  // namespace skep::commit
