#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "commit/history.h"
#include "commit/transaction.h"

namespace skep::commit {

/// Why `version` cannot be undone now, or "" if nothing is known to be in the way.
std::string ObstacleTo(const Warehouse& warehouse, const Version& version);

/// Works out what a table was before its last versions, by undoing them in memory, and then moves the files that differ
/// between its folders and the trash. No file is copied. The transaction must hold the trash (HoldTrash).
///
/// A folder that one of the versions overwrote or dropped gets exactly the files that it had then. In any other folder,
/// the files of other programs are left alone.
class Rewind {
 public:
  /// `versions` are the last of `log`, oldest first. This reads only the catalog.
  Rewind(const Warehouse& warehouse, const History& history, const Log& log, std::span<const Version> versions);

  /// The definition as it was, if any version changed it. It may have an old name.
  const std::optional<catalog::Table>& table() const { return table_; }
  /// The partitions that any version changed, by their values: as they were, or nothing if they did not exist.
  const std::map<std::vector<std::string>, std::optional<catalog::Partition>>& partitions() const {
    return partitions_;
  }

  struct Outcome {
    std::set<std::string> folders;  ///< Those that may change.
    size_t foreign_files_discarded = 0;
    size_t foreign_files_kept = 0;
  };

  /// Throws, and asks nothing of `transaction`, unless every file can be put back and every other kept in the trash.
  /// `locations` are the folders that the table will use. Of the `unused` ones, those that end up empty are removed.
  Outcome MoveFiles(const std::set<std::string>& locations, const std::set<std::string>& unused,
                    Transaction& transaction);

 private:
  /// Its paths are today's, but for `trash_paths`, which has one for each removed file.
  struct Undo {
    int64_t number = 0;
    int64_t time_ms = 0;
    Changes changes;
    std::vector<std::string> trash_paths;
  };

  /// A file, with the path at which it really lies.
  struct Source {
    KnownFile file;
    bool is_in_trash = false;
    int64_t version = 0;  ///< The one that put it there.
    bool is_foreign = false;
  };

  using Tree = std::map<std::string, Source>;
  using Identity = std::tuple<uint64_t, uint64_t, int64_t>;

  static Identity IdentityOf(const KnownFile& file) { return {file.id, file.size, file.modified_ms}; }
  Tree::iterator SetAside(Tree::iterator entry);
  std::set<std::string> ListFolders(const std::set<std::string>& unused);
  void TakeOut(const KnownFile& added, int64_t version);
  void Empty(const std::string& folder);
  void PutBack(const KnownFile& removed, const std::string& trash_path, int64_t version);
  void RequirePossible();
  std::set<std::string> EmptyFolders(const std::set<std::string>& locations, const std::set<std::string>& unused);

  const Warehouse& warehouse_;
  std::vector<Undo> undos_;  ///< Newest first.
  std::optional<catalog::Table> table_;
  std::map<std::vector<std::string>, std::optional<catalog::Partition>> partitions_;

  Tree tree_;                                   ///< What the folders hold, as far as the undoing has got.
  std::multimap<Identity, std::string> names_;  ///< Each path that a file has had in `tree_`.
  std::multimap<Identity, Source> aside_;       ///< What it has taken out of them. An older version may want it back.
  std::multimap<std::string, Source> lost_;     ///< Added files that were not found, by their paths.
};

/// Moves back what the DROP `version` discarded, each folder in one piece. Throws if a file is missing from the trash,
/// or if a folder holds other files by now. The transaction must hold the trash.
void BringBack(const Warehouse& warehouse, const Version& version, const Changes& changes, Transaction& transaction);

}  // namespace skep::commit
