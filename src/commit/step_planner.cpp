#include "commit/step_planner.h"

#include <algorithm>

#include "base/error.h"
#include "fs/listing.h"
#include "fs/path.h"

namespace skep::commit {
namespace {

bool IsHidden(const fs::FileInfo& entry) { return SurvivesOverwrite(fs::BaseName(entry.path)); }

}  // namespace

/// Hadoop's `.NAME.crc` counts as data: if it stayed, Hive and Spark would take the next file called NAME for damaged.
bool SurvivesOverwrite(std::string_view name) { return fs::IsHidden(name) && !fs::IsChecksumFile(name); }

void StepPlanner::Replace(const std::string& folder, const std::string& staged) {
  if (files_.ObjectStoreOf(folder)) {
    objects_.Clear(folder, in_use_.Below(folder, {}));
  } else if (const auto old = files_.Stat(folder); old && old->is_directory) {
    const fs::FileInfo fresh = Existing(staged);
    const std::vector<fs::FileInfo> entries = files_.List(folder);
    const std::vector<std::string> in_use = in_use_.Below(folder, entries);
    if (in_use.empty()) emptied_.push_back(folder);
    if (in_use.empty() && CanExchange(*old, entries, fresh)) {
      if (fresh.permissions != old->permissions) files_.SetPermissions(staged, old->permissions);
      steps_.push_back({Step::Kind::kExchange, staged, fresh.id, folder});
      if (!entries.empty()) steps_.push_back({Step::Kind::kDiscard, staged, old->id, folder});
    }
    for (const fs::FileInfo& entry : entries) {
      if (!IsHidden(entry)) Discard(entry, in_use);
    }
  }
  Add(staged, folder);
}

void StepPlanner::Add(const std::string& from, const std::string& to) {
  if (files_.ObjectStoreOf(to)) return objects_.Add(from, to);
  in_use_.RequireUsers(to);
  const fs::FileInfo source = Existing(from);
  // The folder comes first, since only then does the look-up refuse a name that is too long.
  MakeFolder(fs::Parent(to));
  const bool merges = files_.Stat(to) && source.is_directory;
  if (merges) MakeFolder(to);
  RequireMovable(from, merges ? to : fs::Parent(to));
  steps_.push_back({Step::Kind::kAdd, from, source.id, to});
}

void StepPlanner::Move(const std::string& from, const std::string& to) {
  if (from == to || !files_.Stat(from)) return;
  if (fs::IsWithin(fs::TrueName(files_, to), fs::TrueName(files_, from))) {
    throw UserError(ErrorCode::kStatementFailed, "cannot move {} into itself, to {}", from, to);
  }
  const UserError taken(ErrorCode::kStatementFailed, "cannot move {} to {}, which already exists", from, to);
  if (files_.ObjectStoreOf(to)) {
    RequireMovable(from, to);
    if (objects_.HoldsFiles(to)) throw UserError(taken);
    return objects_.Add(from, to);
  }
  in_use_.RequireUsers(to);
  MakeFolder(fs::Parent(to));
  if (const auto target = files_.Stat(to)) {
    if (!target->is_directory || !files_.List(to).empty()) throw UserError(taken);
    Discard(*target, {});
  }
  RequireMovable(from, fs::Parent(to));
  steps_.push_back({Step::Kind::kAdd, from, Existing(from).id, to});
}

void StepPlanner::Remove(const std::string& path) {
  if (files_.ObjectStoreOf(path)) {
    const std::vector<std::string> in_use = in_use_.Within(path);
    objects_.Remove(path, in_use);
    spared_.insert(spared_.end(), in_use.begin(), in_use.end());
  } else if (const auto entry = files_.Stat(path)) {
    const std::vector<std::string> in_use = in_use_.Within(path);
    if (entry->is_directory && !entry->is_link && in_use.empty()) emptied_.push_back(path);
    Discard(*entry, in_use);
  }
}

void StepPlanner::RemoveFromTrash(const std::string& path) {
  if (const auto entry = files_.Stat(path)) Discard(*entry, {});
}

std::vector<Step> StepPlanner::TakeSteps() {
  objects_.AppendSteps(steps_);
  return std::move(steps_);
}

void StepPlanner::MakeFolder(const std::string& folder) {
  const fs::FileInfo nearest = fs::NearestExisting(files_, folder);
  if (!nearest.is_directory) throw UserError(ErrorCode::kStatementFailed, "{} is not a folder", nearest.path);
  if (nearest.path != folder) files_.MakeFolders(folder);
}

fs::FileInfo StepPlanner::Existing(const std::string& path) {
  if (auto entry = files_.Stat(path)) return *entry;
  throw UserError(ErrorCode::kStatementFailed, "{} was deleted while the statement ran", path);
}

void StepPlanner::RequireMovable(const std::string& path, const std::string& folder) {
  if (files_.CanMove(path, folder)) return;
  throw UserError(ErrorCode::kStatementFailed, "cannot move {} to {}", path, folder)
      .WithHint("both must be on one file system, in folders that you may write to");
}

/// Only if the folder would lose nothing but its data by being swapped for another.
bool StepPlanner::CanExchange(const fs::FileInfo& folder, const std::vector<fs::FileInfo>& entries,
                              const fs::FileInfo& staged) {
  return !fs::IsRemote(folder.path) && !folder.is_link && folder.owner == staged.owner &&
         folder.group == staged.group && std::ranges::none_of(entries, IsHidden) &&
         files_.CanMove(folder.path, fs::Parent(staged.path));
}

void StepPlanner::Discard(const fs::FileInfo& entry, const std::vector<std::string>& in_use) {
  std::vector<std::string> within;
  for (const std::string& location : in_use) {
    if (fs::IsWithin(location, entry.path)) within.push_back(location);
  }
  if (std::ranges::count(within, entry.path) > 0) {
    spared_.push_back(entry.path);
  } else if (within.empty() && files_.CanMove(entry.path, fs::Parent(entry.path))) {
    steps_.push_back({Step::Kind::kDiscard, entry.path, entry.id, entry.path});
  } else if (!entry.is_directory) {
    throw UserError(ErrorCode::kStatementFailed, "cannot delete {}: its folder is not writable", entry.path);
  } else if (!entry.is_link) {
    for (const fs::FileInfo& child : files_.List(entry.path)) Discard(child, within);
  }
}

}  // namespace skep::commit
