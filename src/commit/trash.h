#pragma once

// Each commit that discards something has one entry in the trash, named by its id, with the old paths below it.

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "commit/effects.h"
#include "commit/intent.h"

namespace skep::commit {

/// Takes the limits on its age and size from a session's settings.
void ApplyTrashSettings(const Properties& settings, Warehouse& warehouse);

/// Where `original` lies once the commit `id` has discarded it: on its own cluster, or else under SKEP_HOME.
std::string PathInTrash(const Warehouse& warehouse, const std::string& id, const std::string& original);
/// The cluster whose trash takes `path`, or "" for this machine.
std::string TrashRootOf(const std::string& path);
bool IsInTrash(const Warehouse& warehouse, const std::string& id, const std::string& root);
/// Whether discarding the existing `path` would keep it.
bool CanTrash(const Warehouse& warehouse, const std::string& path);

/// Moves `path` to PathInTrash. Returns false if it cannot go there, as from another device or on a full disk.
bool MoveToTrash(const Warehouse& warehouse, const std::string& id, const std::string& path,
                 const std::string& original);

/// For a statement that takes files out of the trash: nothing expires until it is complete, even across a crash.
void HoldTrash(LockSet& locks);

/// Adds what a commit discards to the size of the trash. Call it inside the catalog transaction.
void CountTrash(const Warehouse& warehouse, const Effects& effects);

/// After the commit `intent_id`, which has taken `steps`: deletes the trash and history that are too old, under
/// SKEP_HOME and on the clusters where it has discarded something, and the oldest of the rest if there is too much.
void EmptyOldTrash(const Warehouse& warehouse, const std::string& intent_id, const std::vector<Step>& steps);

struct TrashEntry {
  std::string path;
  int64_t time_ms = 0;
  uint64_t bytes = 0;
  bool is_due = false;  ///< To be deleted.
};

/// The entries under SKEP_HOME and on `clusters`, oldest first. Due are those not younger than `time_ms`, and those
/// that the limit on size leaves no room for.
std::vector<TrashEntry> SurveyTrash(const Warehouse& warehouse, const std::set<std::string>& clusters, int64_t time_ms);

/// Deletes the entries that are due, and the history that is not younger than `time_ms`. Waits for any RESTORE.
void EmptyTrash(const Warehouse& warehouse, const std::vector<TrashEntry>& entries, int64_t time_ms);

/// What is not younger than this has been kept for as long as the warehouse's settings ask.
int64_t ExpiryTime(const Warehouse& warehouse);

}  // namespace skep::commit
