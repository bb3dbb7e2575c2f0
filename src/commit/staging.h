#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "commit/lock_file.h"
#include "commit/transaction.h"
#include "fs/listing.h"

namespace skep::commit {

/// What follows this in a transaction's id stands for its catalog, unless that is the embedded one.
inline constexpr char kCatalogMark = '@';

/// One transaction's staging folders. Each is `staging/ID.N` under SKEP_HOME, or else a hidden folder near its target,
/// and then `staging/ID.N` is a file that holds its path.
class Staging {
 public:
  /// First removes the local folders of transactions that neither run nor have an intent to complete.
  Staging(const Warehouse& warehouse, LockFile& locks, std::string id);

  /// A folder from which files can be renamed to `target`.
  std::string NewFolder(const std::string& target);
  /// The same, except that for a remote target it is local.
  std::string NewLocalFolder(const std::string& target);
  /// Returns `staged`, or where Sync will put a copy of it if `target` is on another device or server.
  std::string BringNear(const std::string& target, const std::string& staged);
  /// Makes the copies. Then makes `paths` and all that they hold survive a power cut.
  void Sync(const std::vector<std::string>& paths);
  void Remove();

 private:
  std::string NewEntry();
  std::string PlaceNear(const std::string& target);
  /// Only a transaction that needs a server anyway tidies up there, so that one that is gone delays nobody else.
  void RemoveAbandoned(std::string_view remote_root);

  const Warehouse& warehouse_;
  LockFile& locks_;
  std::string id_;
  std::vector<std::string> entries_;
  std::set<std::string> tidied_roots_;
  std::map<std::string, std::string> uploads_;  ///< The remote twin of each local folder for a remote target.
  std::vector<fs::TreeCopy> copies_;
};

/// Ends each id. One SKEP_HOME may be used with several catalogs, and each knows only its own intents.
std::string MarkOf(catalog::Catalog& catalog);

/// Offers the folder of each transaction that neither runs nor has an intent to complete, if its id ends as `own_id`.
void SweepStaging(const Warehouse& warehouse, LockFile& locks, const std::string& own_id,
                  const std::function<bool(const std::string& folder)>& should_remove);

/// Whether `path` is a staging folder or lies in one.
bool IsStaged(const Warehouse& warehouse, const std::string& path);
/// The hidden staging folder that `path` is or lies in.
std::optional<std::string> StagingFolderOf(const std::string& path);

/// Tidying must not fail a statement; what it leaves behind, the next writer finds again.
void Tidy(const std::function<void()>& chore);

}  // namespace skep::commit
