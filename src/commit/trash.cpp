#include "commit/trash.h"

#include <sys/statvfs.h>

#include <algorithm>

#include "base/error.h"
#include "catalog/record.h"
#include "commit/history.h"
#include "commit/lock_file.h"
#include "fs/path.h"

namespace skep::commit {
namespace {

constexpr const char* kTrashLock = "the trash";
constexpr const char* kTallyKind = "trash 2";  // The number is the format.
constexpr int64_t kMsPerMinute = 60'000;

/// Spares each commit a walk through the trash and through the history of all tables.
struct Tally {
  uint64_t bytes = 0;      ///< Under SKEP_HOME. Too high by what has left since the last walk.
  int64_t expired_ms = 0;  ///< When old history was last forgotten.
  int64_t listed_ms = 0;   ///< When the trash was last listed and found to have many entries.
};

void Fields(auto& record, Tally& tally) { record(tally.bytes, tally.expired_ms, tally.listed_ms); }

Tally ReadTally(const Warehouse& warehouse) {
  const std::optional<std::string> body = warehouse.catalog.FindNote(kTallyKind, warehouse.home);
  return body ? catalog::Decode<Tally>(*body) : Tally{};
}

void PutTally(const Warehouse& warehouse, const Tally& tally) {
  warehouse.catalog.PutNote({kTallyKind, warehouse.home, catalog::Encode(tally)});
}

/// Not Hadoop's `.Trash`, which a NameNode empties only if it is told to.
std::string TrashFolder(const Warehouse& warehouse, std::string_view root) {
  return root.empty() ? fs::LocalPath(fs::Join(warehouse.home, "trash"))
                      : fmt::format("{}/user/{}/.skep-trash", root, fs::UserName());
}

uint64_t SizeLimit(const Warehouse& warehouse) {
  if (warehouse.trash_bytes) return *warehouse.trash_bytes;
  struct statvfs disk{};
  return statvfs(warehouse.home.c_str(), &disk) == 0 && disk.f_blocks > 0 ? disk.f_blocks * disk.f_frsize / 4
                                                                          : UINT64_MAX;
}

/// A folder may arrive after some of what it held, as that of a database does after those of its tables.
void MoveOrMerge(fs::FileSystem& files, const std::string& path, const std::string& target) {
  if (files.Rename(path, target)) return;
  const auto is_folder = [&](const std::string& name) {
    const std::optional<fs::FileInfo> entry = files.Stat(name);
    return entry && entry->is_directory && !entry->is_link;
  };
  if (!is_folder(path) || !is_folder(target)) return MoveOrMerge(files, path, target + '~');
  for (const fs::FileInfo& child : files.List(path)) {
    MoveOrMerge(files, child.path, fs::Join(target, fs::BaseName(child.path)));
  }
  files.Remove(path);
}

std::vector<TrashEntry> ListTrash(const Warehouse& warehouse, const std::set<std::string>& clusters, int64_t time_ms) {
  std::set<std::string> roots = clusters;
  roots.insert("");
  std::vector<TrashEntry> entries;
  for (const std::string& root : roots) {
    for (fs::FileInfo& entry : warehouse.files.List(TrashFolder(warehouse, root))) {
      entries.push_back({std::move(entry.path), entry.modified_ms, 0, entry.modified_ms <= time_ms});
    }
  }
  return entries;
}

uint64_t LocalBytesKept(const std::vector<TrashEntry>& entries) {
  uint64_t bytes = 0;
  for (const TrashEntry& entry : entries) bytes += entry.is_due || fs::IsRemote(entry.path) ? 0 : entry.bytes;
  return bytes;
}

/// Runs `deletion` while no statement is taking files out of the trash, or has yet to.
void WithTrashLocked(const Warehouse& warehouse, const WaitHandler& on_wait, const std::function<void()>& deletion) {
  LockSet locks;
  HoldTrash(locks);
  LockFile lock_file(warehouse.home, on_wait);
  lock_file.LockForWork(locks);
  for (const Intent& intent : RecordedIntents(warehouse)) {
    if (!intent.locks.writes.contains(kTrashLock)) continue;
    throw UserError(ErrorCode::kStatementFailed, "a RESTORE or UNDROP is incomplete, and still needs the trash")
        .WithHint("a query on its table completes it, or says why it cannot");
  }
  deletion();
}

void DeleteDue(const Warehouse& warehouse, const std::vector<TrashEntry>& entries) {
  for (const TrashEntry& entry : entries) {
    if (entry.is_due) warehouse.files.Remove(entry.path);
  }
}

void NoteListing(const Warehouse& warehouse) {
  warehouse.catalog.Transact(catalog::Durability::kDeferred, [&] {
    Tally tally = ReadTally(warehouse);
    tally.listed_ms = NowMs();
    PutTally(warehouse, tally);
  });
}

void ExpireHistory(const Warehouse& warehouse, int64_t time_ms, std::optional<uint64_t> measured_bytes) {
  warehouse.catalog.Transact(catalog::Durability::kDeferred, [&] {
    History::Expire(warehouse.catalog, time_ms);
    PutTally(warehouse, {measured_bytes.value_or(ReadTally(warehouse).bytes), NowMs()});
  });
}

}  // namespace

void ApplyTrashSettings(const Properties& settings, Warehouse& warehouse) {
  constexpr std::string_view kSize = "skep.trash.max.size";
  warehouse.trash_minutes = GetInteger(settings, "fs.trash.interval", kDefaultTrashMinutes);
  warehouse.trash_bytes = settings.contains(kSize) ? std::optional(GetBytes(settings, kSize, 0)) : std::nullopt;
}

std::string TrashRootOf(const std::string& path) { return std::string(fs::IsRemote(path) ? fs::RootOf(path) : ""); }

std::string PathInTrash(const Warehouse& warehouse, const std::string& id, const std::string& original) {
  return fs::Join(TrashFolder(warehouse, TrashRootOf(original)), id).append(fs::WithoutScheme(original));
}

bool IsInTrash(const Warehouse& warehouse, const std::string& id, const std::string& root) {
  return warehouse.files.Stat(fs::Join(TrashFolder(warehouse, root), id)).has_value();
}

bool CanTrash(const Warehouse& warehouse, const std::string& path) {
  if (!fs::IsRemote(path)) return warehouse.files.CanMove(path, fs::LocalPath(warehouse.home));
  try {
    warehouse.files.MakeFolders(TrashFolder(warehouse, TrashRootOf(path)));
    return true;
  } catch (const UserError&) {
    return false;
  }
}

bool MoveToTrash(const Warehouse& warehouse, const std::string& id, const std::string& path,
                 const std::string& original) {
  const std::string target = PathInTrash(warehouse, id, original);
  try {
    warehouse.files.MakeFolders(fs::Parent(target));
    MoveOrMerge(warehouse.files, path, target);
    return true;
  } catch (const UserError&) {
    return false;
  }
}

void HoldTrash(LockSet& locks) { locks.writes.insert(kTrashLock); }

void CountTrash(const Warehouse& warehouse, const Effects& effects) {
  uint64_t bytes = 0;
  for (const Effect& effect : effects.all) {
    if (effect.to.empty() && !fs::IsRemote(effect.from)) bytes += SizeOf(effect.files);
  }
  if (bytes == 0) return;
  Tally tally = ReadTally(warehouse);
  tally.bytes += bytes;
  PutTally(warehouse, tally);
}

int64_t ExpiryTime(const Warehouse& warehouse) {
  // A session that does without the trash must not empty it for the others.
  const int64_t minutes = warehouse.trash_minutes > 0 ? warehouse.trash_minutes : kDefaultTrashMinutes;
  const int64_t now = NowMs();
  return now - (std::min(minutes, now / kMsPerMinute) * kMsPerMinute);
}

std::vector<TrashEntry> SurveyTrash(const Warehouse& warehouse, const std::set<std::string>& clusters,
                                    int64_t time_ms) {
  std::vector<TrashEntry> entries = ListTrash(warehouse, clusters, time_ms);
  std::ranges::stable_sort(entries, {}, &TrashEntry::time_ms);
  for (TrashEntry& entry : entries) entry.bytes = SizeOf(FilesWithin(warehouse.files, {entry.path})[0]);
  // A little below the limit, so that the next commits need no walk.
  const uint64_t room = SizeLimit(warehouse) / 10 * 9;
  uint64_t kept = LocalBytesKept(entries);
  for (TrashEntry& entry : entries) {
    if (kept <= room || entry.is_due || fs::IsRemote(entry.path)) continue;
    entry.is_due = true;
    kept -= entry.bytes;
  }
  return entries;
}

void EmptyTrash(const Warehouse& warehouse, const std::vector<TrashEntry>& entries, int64_t time_ms) {
  WithTrashLocked(warehouse, warehouse.on_wait, [&] {
    DeleteDue(warehouse, entries);
    ExpireHistory(warehouse, time_ms, LocalBytesKept(entries));
  });
}

void EmptyOldTrash(const Warehouse& warehouse, const std::string& intent_id, const std::vector<Step>& steps) {
  constexpr size_t kManyEntries = 100;
  constexpr int64_t kMsBetweenExpiries = 60 * kMsPerMinute;
  std::set<std::string> clusters;
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::kDiscard && fs::IsRemote(step.from)) clusters.insert(TrashRootOf(step.from));
  }
  const int64_t expiry = ExpiryTime(warehouse);
  const Tally tally = ReadTally(warehouse);
  const bool may_be_full = tally.bytes > 0 && tally.bytes > SizeLimit(warehouse);
  const bool expires_history = may_be_full || NowMs() - tally.expired_ms > kMsBetweenExpiries;
  // Once a minute will do, or a long script would spend most of its time listing what it has discarded.
  if (!expires_history && clusters.empty() && std::abs(NowMs() - tally.listed_ms) < kMsPerMinute) return;
  std::vector<TrashEntry> entries = (may_be_full ? SurveyTrash : ListTrash)(warehouse, clusters, expiry);
  if (entries.size() > kManyEntries) NoteListing(warehouse);
  // However large it is, the last statement can be undone.
  for (TrashEntry& entry : entries) entry.is_due &= fs::BaseName(entry.path) != intent_id;
  if (!expires_history && std::ranges::none_of(entries, &TrashEntry::is_due)) return;

  const WaitHandler give_up = [](const std::string&) { throw UserError(ErrorCode::kStatementFailed, "not now"); };
  WithTrashLocked(warehouse, give_up, [&] {
    DeleteDue(warehouse, entries);
    if (!expires_history) return;
    ExpireHistory(warehouse, expiry, may_be_full ? std::optional(LocalBytesKept(entries)) : std::nullopt);
  });
}

}  // namespace skep::commit
