#include "commit/recovery.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "commit/intent.h"

namespace skep::commit {
namespace {

bool Overlap(const std::set<std::string>& a, const std::set<std::string>& b) {
  return std::ranges::any_of(a, [&](const std::string& name) { return b.contains(name); });
}

bool Concerns(const Intent& intent, const LockSet& locks) {
  const LockSet& held = intent.locks;
  return Overlap(held.writes, locks.reads) || Overlap(held.writes, locks.writes) ||
         Overlap(held.writes, locks.databases) || Overlap(held.databases, locks.writes);
}

/// A live owner of an intent that concerns us would hold a lock that we have now.
std::optional<Intent> FindOrphan(const Warehouse& warehouse, const LockSet& locks, LockFile& lock_file,
                                 const std::set<std::string>& stuck) {
  for (Intent& intent : RecordedIntents(warehouse)) {
    if (stuck.contains(intent.id)) continue;
    if (Concerns(intent, locks) || !lock_file.IsClaimedByOther(intent.id)) return std::move(intent);
  }
  return std::nullopt;
}

void Complete(const Warehouse& warehouse, const Intent& intent) {
  LockFile lock_file(warehouse.home, warehouse.on_wait);
  lock_file.LockForWork(intent.locks);
  lock_file.LockForPublishing(intent.locks);
  // Another process may have completed it while we waited.
  const std::vector<catalog::Intent> stored = warehouse.catalog.Intents();
  const auto found = std::ranges::find(stored, intent.id, &catalog::Intent::id);
  if (found == stored.end()) return;
  // Its owner may have died between writing the commit and syncing it, and no file may move before it is on disk.
  warehouse.catalog.Transact(catalog::Durability::kSynced, [&] {
    warehouse.catalog.RemoveIntent(intent.id);
    warehouse.catalog.AddIntent(*found);
  });
  if (warehouse.catalog.CatchUp(intent.id)) CarryOut(warehouse, intent);
}

}  // namespace

void LockAndRecover(const Warehouse& warehouse, const LockSet& locks, LockFile& lock_file) {
  std::set<std::string> stuck;
  while (true) {
    lock_file.LockForWork(locks);
    const std::optional<Intent> orphan = FindOrphan(warehouse, locks, lock_file, stuck);
    if (!orphan) return;
    lock_file.ReleaseAll();  // Taking the orphan's locks on top of ours would break the order.
    try {
      Complete(warehouse, *orphan);
    } catch (const UserError& error) {
      if (Concerns(*orphan, locks) || error.code() == ErrorCode::kInterrupted) throw;
      stuck.insert(orphan->id);
    }
  }
}

}  // namespace skep::commit
