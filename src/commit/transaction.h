#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "commit/locks.h"
#include "fs/file_system.h"

namespace skep::commit {

class Staging;
struct Effects;

inline constexpr int64_t kDefaultTrashMinutes = 24 * 60;

struct Warehouse {
  std::string home;  ///< SKEP_HOME, which holds the locks, the staging folders and the trash.
  fs::FileSystem& files;
  catalog::Catalog& catalog;
  WaitHandler on_wait;                           ///< May be empty.
  int64_t trash_minutes = kDefaultTrashMinutes;  ///< The setting `fs.trash.interval`; 0 deletes at once.
  std::optional<uint64_t> trash_bytes;           ///< `skep.trash.max.size`; by default a quarter of the disk.
};

/// One statement's locks and changes. Nothing changes before Commit, and then everything does, even across a crash.
/// Destroying it without a Commit discards what was staged. A query uses one too, for its read locks.
///
///   Transaction transaction(warehouse, locks);
///   const std::string staged = transaction.Stage(table.storage.location);
///   for (const auto& written : engine.Write(plan, {.folder = staged, ...})) {
///     transaction.Replace(partition.storage.location, written.folder);
///     transaction.ChangeCatalog([=](catalog::Catalog& catalog) { catalog.PutPartitions(table, {&partition, 1}); });
///   }
///   transaction.Commit();
///
/// File changes happen in the order of the calls. Each is planned from the files as they are before the commit, so one
/// change must not take as its source what another puts in place. All paths are canonical (fs/path.h).
class Transaction {
 public:
  /// Waits for the locks, and completes any commit to these tables that a crash cut short. Look tables up after this:
  /// an earlier answer may be stale. A thread must hold one Transaction at a time. With no locks it touches nothing.
  Transaction(const Warehouse& warehouse, LockSet locks);
  virtual ~Transaction();

  /// A new, empty, hidden folder on this machine, for files that are bound for `folder` (which need not exist) or for
  /// folders below it. If that is remote, Commit uploads them.
  std::string Stage(const std::string& folder);
  /// The same on the file system of `folder`, even if it is remote: for FileSystem::Copy, or for another machine to
  /// fill.
  std::string StageAtTarget(const std::string& folder);

  /// Makes the contents of `staged`, a folder from Stage or below one, the contents of `folder`. What was there goes to
  /// the trash, apart from hidden names and folders that other tables point to. Makes `folder` if it is missing.
  void Replace(const std::string& folder, const std::string& staged);
  /// As Replace, with nothing: TRUNCATE, or an overwrite with no rows.
  virtual void Clear(const std::string& folder);
  /// Moves the entries of `staged` into `folder`. A name that is taken becomes `name_copy_1`, and so on.
  void Append(const std::string& folder, const std::string& staged);
  /// As Append, for one file that is not staged: LOAD DATA.
  void AppendFile(const std::string& folder, const std::string& file);
  /// Renames a folder, if it exists. Commit fails if `to` is anything but missing or an empty folder.
  void Move(const std::string& from, const std::string& to);
  /// Moves a file or folder to the trash, apart from what any table, partition or database points to after this
  /// transaction's catalog changes.
  void Remove(const std::string& path);
  void MakeFolder(const std::string& folder);
  /// PURGE: what this transaction replaces or removes is deleted at once.
  void SkipTrash();
  bool purges() const;
  /// After SkipTrash: also deletes what an earlier transaction put into the trash.
  void RemoveFromTrash(const std::string& path);
  /// Uses the trash even if the warehouse does without one.
  void KeepTrash();
  /// Renames a file or folder that is in the trash, or in the wrong place. A folder is merged into any that is at `to`.
  void PutBack(const std::string& from, const std::string& to);

  /// `change` runs during Commit, inside the catalog's transaction. If it throws, nothing is committed.
  void ChangeCatalog(std::function<void(catalog::Catalog&)> change);
  /// `record` runs there too, after all changes, once it is known what will happen to files.
  void OnPlanned(std::function<void(const Effects&)> record);

  /// Call it once, when all reading is over. Returns the locations that Remove spared, for a warning.
  virtual std::vector<std::string> Commit();

 protected:
  bool HasChanges() const;
  void ApplyCatalogChanges();

 private:
  struct State;

  virtual Staging& BeginWriting();
  std::string BringNear(const std::string& folder, const std::string& staged);

  std::unique_ptr<State> state_;
};

}  // namespace skep::commit
