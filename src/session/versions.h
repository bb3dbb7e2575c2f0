#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analyze/context.h"
#include "commit/history.h"
#include "commit/transaction.h"

namespace skep::syntax {
struct Statement;
}

namespace skep::session {

/// Views have no data to lose, and HBase keeps its own.
bool HasHistory(const catalog::Table& table);

/// How SHOW HISTORY names a statement. Empty for one that makes no version.
std::string OperationOf(const syntax::Statement& statement);

/// Gives a new version to each table that one transaction changes, in that same transaction. It is told of the changes
/// to the catalog, and learns from the commit what happens to files.
class VersionRecorder {
 public:
  VersionRecorder(const commit::Warehouse& warehouse, const commit::LockSet& locks);

  void Create(const catalog::Table& table);
  void Alter(const analyze::TableName& old_name, const catalog::Table& table);
  void Drop(const analyze::TableName& name);
  /// They are added, replaced or dropped.
  void ChangePartitions(const catalog::Table& table, const std::vector<catalog::Partition>& partitions);
  /// What happens in these concerns the table, though none of its partitions need lie there now.
  void AddFolders(const analyze::TableName& name, const std::set<std::string>& folders);
  /// The table's folder moves with all that it holds.
  void MoveFolder(const analyze::TableName& name, const std::string& from, const std::string& to);

  /// Call it just before the commit, which the recorder must outlive.
  void Prepare(const std::string& user, const std::string& operation, bool is_rehearsal,
               commit::Transaction& transaction);

 private:
  struct Target {
    std::optional<catalog::Table> table;  ///< As it is before the commit, or as it is made.
    std::optional<analyze::TableName> new_name;
    bool is_altered = false;
    bool is_purged = false;
    std::map<std::string, std::vector<std::string>> partitions;  ///< The values of the changed ones, by name.
    std::set<std::string> folders;                               ///< Any that lie outside the table's own.
    commit::Version version;
    commit::Changes changes;
  };

  void ReadOldState(Target& target);
  void Purge(Target& target, commit::Transaction& transaction);
  Target* OwnerOf(std::string path);
  void Distribute(const commit::Effects& effects);
  void Distribute(const commit::Effect& effect);
  void Record(const analyze::TableName& name, Target& target, bool is_rehearsal);

  const commit::Warehouse& warehouse_;
  std::map<analyze::TableName, Target> targets_;
  std::map<std::string, Target*> owners_;  ///< By folder.
};

}  // namespace skep::session
