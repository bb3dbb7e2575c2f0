#include "commit/staging.h"

#include <algorithm>

#include "base/error.h"
#include "fs/listing.h"
#include "fs/path.h"

namespace skep::commit {
namespace {

constexpr std::string_view kHiddenPrefix = ".skep-staging-";

std::string StagingRoot(const Warehouse& warehouse) { return fs::LocalPath(fs::Join(warehouse.home, "staging")); }

std::string_view MarkIn(std::string_view id) { return id.substr(std::min(id.find(kCatalogMark), id.size())); }

/// The hidden folder that `entry` stands for, if any.
std::optional<std::string> FolderNamedBy(fs::FileSystem& files, const fs::FileInfo& entry) {
  const std::string folder = entry.is_directory ? "" : fs::ReadFile(files, entry.path);
  // A crash may have cut the path short, and the rest of it names somebody's data.
  const bool is_whole = folder.ends_with(fmt::format("/{}{}", kHiddenPrefix, fs::BaseName(entry.path)));
  return is_whole ? std::optional(folder) : std::nullopt;
}

/// The folder is gone for good before its note is, or a power cut could leave one that nobody knows of.
void RemoveEntry(fs::FileSystem& files, const std::string& entry, const std::optional<std::string>& folder) {
  if (folder) {
    files.Remove(*folder);
    if (!fs::IsRemote(*folder)) files.Sync(std::vector{fs::NearestExisting(files, *folder).path});
  }
  files.Remove(entry);
}

/// Files come before their folder, whose sync then has little left to do.
void CollectTree(fs::FileSystem& files, const std::string& path, std::vector<std::string>& paths) {
  for (const fs::FileInfo& entry : files.List(path)) CollectTree(files, entry.path, paths);
  paths.push_back(path);
}

}  // namespace

Staging::Staging(const Warehouse& warehouse, LockFile& locks, std::string id)
    : warehouse_(warehouse), locks_(locks), id_(std::move(id)) {
  RemoveAbandoned({});
}

std::string Staging::NewFolder(const std::string& target) {
  fs::FileSystem& files = warehouse_.files;
  const std::string place = PlaceNear(target);
  if (fs::IsRemote(target) && tidied_roots_.emplace(fs::RootOf(target)).second) RemoveAbandoned(fs::RootOf(target));
  std::string entry = NewEntry();
  if (files.CanMove(entry, place)) return entry;

  const std::string folder = fs::Join(place, fmt::format("{}{}", kHiddenPrefix, fs::BaseName(entry)));
  files.Remove(entry);
  files.Create(entry)->Append(folder);
  files.Sync(std::vector{entry, fs::Parent(entry)});
  files.MakeFolders(folder);
  return folder;
}

std::string Staging::NewLocalFolder(const std::string& target) {
  if (!fs::IsRemote(target)) return NewFolder(target);
  const std::string upload = NewFolder(target);  // Now, so that no query runs for a target that cannot be written.
  return uploads_.emplace(NewEntry(), upload).first->first;
}

std::string Staging::BringNear(const std::string& target, const std::string& staged) {
  fs::FileSystem& files = warehouse_.files;
  if (fs::IsRemote(target) ? fs::RootOf(staged) == fs::RootOf(target)
                           : files.CanMove(staged, fs::NearestExisting(files, target).path)) {
    return staged;
  }
  const auto upload = std::ranges::find_if(uploads_, [&](const auto& folders) {
    return fs::IsWithin(staged, folders.first) && fs::RootOf(folders.second) == fs::RootOf(target);
  });
  const std::string copy =
      upload != uploads_.end() ? upload->second + staged.substr(upload->first.size()) : NewFolder(target);
  copies_.push_back({{.path = staged, .is_directory = true}, copy});
  return copy;
}

std::string Staging::NewEntry() {
  std::string entry = fs::Join(StagingRoot(warehouse_), fmt::format("{}.{}", id_, entries_.size()));
  warehouse_.files.MakeFolders(entries_.emplace_back(entry));
  return entry;
}

/// Beside the target if possible, since a folder cannot be exchanged with one inside it.
std::string Staging::PlaceNear(const std::string& target) {
  const fs::FileInfo nearest = fs::NearestExisting(warehouse_.files, target);
  if (!nearest.is_directory) {
    throw UserError(ErrorCode::kStatementFailed, "cannot write to {}: {} is not a folder", target, nearest.path);
  }
  const bool beside = nearest.path == target && !nearest.is_link && !fs::IsRemote(target) &&
                      warehouse_.files.CanMove(target, fs::Parent(target));
  return beside ? fs::Parent(target) : nearest.path;
}

void Staging::Sync(const std::vector<std::string>& paths) {
  fs::CopyTrees(warehouse_.files, copies_);
  std::vector<std::string> all;
  for (const std::string& path : paths) {
    if (!fs::IsRemote(path)) CollectTree(warehouse_.files, path, all);
  }
  warehouse_.files.Sync(all);
}

void Staging::Remove() {
  fs::FileSystem& files = warehouse_.files;
  for (const std::string& path : entries_) {
    Tidy([&] {
      if (const auto entry = files.Stat(path)) RemoveEntry(files, path, FolderNamedBy(files, *entry));
    });
  }
}

void Staging::RemoveAbandoned(std::string_view remote_root) {
  Tidy([&] {
    SweepStaging(warehouse_, locks_, id_,
                 [&](const std::string& folder) { return !fs::IsRemote(folder) || fs::RootOf(folder) == remote_root; });
  });
}

void SweepStaging(const Warehouse& warehouse, LockFile& locks, const std::string& own_id,
                  const std::function<bool(const std::string& folder)>& should_remove) {
  fs::FileSystem& files = warehouse.files;
  for (const fs::FileInfo& entry : files.List(StagingRoot(warehouse))) {
    const std::string_view name = fs::BaseName(entry.path);
    const std::string id(name.substr(0, name.find('.')));
    // In this order: a transaction that has ended cannot still record an intent.
    if (id == own_id || MarkIn(id) != MarkIn(own_id) || locks.IsClaimedByOther(id)) continue;
    Tidy([&] {
      if (std::ranges::count(warehouse.catalog.Intents(), id, &catalog::Intent::id) > 0) return;
      const std::optional<std::string> folder = FolderNamedBy(files, entry);
      if (should_remove(folder.value_or(entry.path))) RemoveEntry(files, entry.path, folder);
    });
  }
}

bool IsStaged(const Warehouse& warehouse, const std::string& path) {
  return fs::IsWithin(fs::Parent(path), StagingRoot(warehouse)) || StagingFolderOf(path);
}

std::optional<std::string> StagingFolderOf(const std::string& path) {
  const size_t slash = path.find(fmt::format("/{}", kHiddenPrefix));
  return slash == path.npos ? std::nullopt : std::optional(path.substr(0, path.find('/', slash + 1)));
}

void Tidy(const std::function<void()>& chore) {
  try {
    chore();
  } catch (const UserError&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace skep::commit
