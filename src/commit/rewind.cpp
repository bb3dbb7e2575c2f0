#include "commit/rewind.h"

#include <algorithm>
#include <ranges>

#include "base/parallel.h"
#include "commit/step_planner.h"
#include "commit/trash.h"
#include "fs/listing.h"
#include "fs/path.h"

namespace skep::commit {
namespace {

/// By size, not by identity, which a SKEP_HOME loses when it is copied back from a backup.
void RequireInTrash(fs::FileSystem& files, const std::vector<KnownFile>& wanted) {
  if (wanted.empty()) return;
  ParallelFor(wanted.size(), fs::RequestsAtOnce(wanted[0].path), [&](size_t i) {
    const std::optional<fs::FileInfo> found = files.Stat(wanted[i].path);
    if (found && Know(*found).size == wanted[i].size) return;
    throw UserError(ErrorCode::kStatementFailed, "{} is missing from the trash, or has been changed",
                    fs::DisplayPath(wanted[i].path));
  });
}

/// The entries of a map by path that lie below `folder`.
auto EntriesBelow(auto& by_path, const std::string& folder) {
  std::string bound = folder.ends_with('/') ? folder : folder + '/';
  const auto first = by_path.lower_bound(bound);
  ++bound.back();
  return std::ranges::subrange(first, by_path.lower_bound(bound));
}

void Rebase(Changes& changes, const std::string& from, const std::string& to) {
  const auto rebase = [&](std::string& path) { path = Rebased(path, from, to); };
  for (catalog::Table& table : changes.old_table) rebase(table.storage.location);
  for (catalog::Partition& partition : changes.old_partitions) rebase(partition.storage.location);
  for (std::string& folder : changes.emptied) rebase(folder);
  for (KnownFile& file : changes.removed) rebase(file.path);
  for (KnownFile& file : changes.added) rebase(file.path);
}

}  // namespace

std::string ObstacleTo(const Warehouse& warehouse, const Version& version) {
  if (!version.obstacle.empty()) return version.obstacle;
  if (version.home != warehouse.home && warehouse.catalog.Name() != catalog::kEmbedded) {
    return "it was made from another SKEP_HOME";
  }
  const auto is_kept = [&](const std::string& root) { return IsInTrash(warehouse, version.trash_id, root); };
  return std::ranges::all_of(version.trash_roots, is_kept) ? "" : "its old files are no longer in the trash";
}

Rewind::Rewind(const Warehouse& warehouse, const History& history, const Log& log, std::span<const Version> versions)
    : warehouse_(warehouse) {
  std::vector<const Version*> renames;  // Newest first.
  for (const Version& version : std::views::reverse(versions)) {
    Undo& undo = undos_.emplace_back(Undo{version.number, version.time_ms, history.ChangesOf(log, version)});
    Changes& changes = undo.changes;
    for (const KnownFile& file : changes.removed) {
      undo.trash_paths.push_back(PathInTrash(warehouse, version.trash_id, file.path));
    }
    if (!version.moved_from.empty()) renames.push_back(&version);
    for (const Version* rename : std::views::reverse(renames)) Rebase(changes, rename->moved_from, rename->moved_to);

    if (!changes.old_table.empty()) table_ = std::move(changes.old_table[0]);
    for (const std::vector<std::string>& values : changes.new_partitions) partitions_[values].reset();
    for (catalog::Partition& partition : std::exchange(changes.old_partitions, {})) {
      std::optional<catalog::Partition>& slot = partitions_[partition.values];
      slot = std::move(partition);
    }
  }
}

Rewind::Outcome Rewind::MoveFiles(const std::set<std::string>& locations, const std::set<std::string>& unused,
                                  Transaction& transaction) {
  Outcome outcome{.folders = ListFolders(unused)};
  for (const auto& [number, time_ms, changes, trash_paths] : undos_) {
    for (const KnownFile& file : changes.added) TakeOut(file, number);
    for (const std::string& folder : changes.emptied) Empty(folder);
    for (size_t i = 0; i < trash_paths.size(); ++i) PutBack(changes.removed[i], trash_paths[i], number);
  }
  std::erase_if(aside_, [](const auto& entry) { return entry.second.is_in_trash; });
  RequirePossible();

  for (const auto& [identity, source] : aside_) {
    transaction.Remove(source.file.path);
    outcome.foreign_files_discarded += source.is_foreign ? 1 : 0;
  }
  for (const auto& [path, source] : tree_) {
    if (source.file.path != path) transaction.PutBack(source.file.path, path);
    const bool is_newer = source.file.modified_ms > undos_.back().time_ms && !fs::IsHidden(fs::BaseName(path));
    outcome.foreign_files_kept += is_newer ? 1 : 0;
  }
  for (const std::string& folder : EmptyFolders(locations, unused)) transaction.Remove(folder);
  return outcome;
}

Rewind::Tree::iterator Rewind::SetAside(Tree::iterator entry) {
  aside_.emplace(IdentityOf(entry->second.file), entry->second);
  return tree_.erase(entry);
}

std::set<std::string> Rewind::ListFolders(const std::set<std::string>& unused) {
  std::set<std::string> folders = unused;
  for (const Undo& undo : undos_) {
    folders.insert(undo.changes.emptied.begin(), undo.changes.emptied.end());
    for (const KnownFile& file : undo.changes.added) folders.insert(fs::Parent(file.path));
    for (const KnownFile& file : undo.changes.removed) folders.insert(fs::Parent(file.path));
  }
  for (const std::vector<KnownFile>& found : FilesWithin(warehouse_.files, {folders.begin(), folders.end()}, true)) {
    for (const KnownFile& file : found) tree_.emplace(file.path, Source{file});
  }
  for (const auto& [path, source] : tree_) names_.emplace(IdentityOf(source.file), path);
  return folders;
}

/// The file is sought by its identity, since it may have been given another name.
void Rewind::TakeOut(const KnownFile& added, int64_t version) {
  const std::string folder = fs::Parent(added.path);
  const auto [first, end] = names_.equal_range(IdentityOf(added));
  for (auto name = first; name != end; ++name) {
    const auto entry = tree_.find(name->second);
    if (entry == tree_.end() || IdentityOf(entry->second.file) != name->first) continue;
    if (!fs::IsWithin(name->second, folder)) continue;
    SetAside(entry);
    return;
  }
  lost_.emplace(added.path, Source{.file = added, .version = version});
}

/// Spares what an overwrite spares: hidden names, and the folders of other tables and partitions.
void Rewind::Empty(const std::string& folder) {
  const auto lost = EntriesBelow(lost_, folder);
  lost_.erase(lost.begin(), lost.end());
  std::optional<std::vector<std::string>> in_use;
  const auto is_spared = [&](const std::string& path) {
    const std::string_view rest = std::string_view(path).substr(fs::Join(folder, "x").size() - 1);
    if (SurvivesOverwrite(rest.substr(0, rest.find('/')))) return true;
    if (rest.find('/') == std::string_view::npos) return false;
    if (!in_use) in_use = warehouse_.catalog.LocationsWithin(folder);
    return std::ranges::any_of(*in_use,
                               [&](const auto& other) { return other != folder && fs::IsWithin(path, other); });
  };
  const auto entries = EntriesBelow(tree_, folder);
  for (auto entry = entries.begin(); entry != entries.end();) {
    if (is_spared(entry->first)) {
      ++entry;
    } else {
      entry->second.is_foreign = true;
      entry = SetAside(entry);
    }
  }
}

/// The file is in the trash of the version that removed it, unless a later one has taken it from there.
void Rewind::PutBack(const KnownFile& removed, const std::string& trash_path, int64_t version) {
  Source source{.file = removed, .is_in_trash = true, .version = version};
  source.file.path = trash_path;
  if (auto found = aside_.extract(IdentityOf(removed))) source = std::move(found.mapped());
  std::string path = removed.path;
  for (int number = 1; tree_.contains(path); ++number) path = CopyName(removed.path, number);
  names_.emplace(IdentityOf(removed), path);
  tree_.emplace(std::move(path), std::move(source));
}

void Rewind::RequirePossible() {
  // A file that is simply gone is no loss, as it would have to go. But a newer one may be that file, edited.
  for (const auto& [path, lost] : lost_) {
    for (const auto& [other, source] : EntriesBelow(tree_, fs::Parent(path))) {
      if (source.file.modified_ms < lost.file.modified_ms || fs::IsHidden(fs::BaseName(other))) continue;
      throw UserError(ErrorCode::kStatementFailed,
                      "another program has changed or replaced a file that version {} added, perhaps by {}",
                      lost.version, fs::DisplayPath(other))
          .WithHint("move that file out of the folder, and try again");
    }
  }
  std::vector<KnownFile> wanted;
  for (const auto& [path, source] : tree_) {
    if (source.is_in_trash) wanted.push_back(source.file);
  }
  RequireInTrash(warehouse_.files, wanted);

  std::set<std::string> checked;
  for (const auto& [identity, source] : aside_) {
    const std::string& path = source.file.path;
    if (!checked.insert(fs::Parent(path)).second || CanTrash(warehouse_, path)) continue;
    throw UserError(ErrorCode::kStatementFailed, "{} cannot be moved to the trash, and would be lost for good",
                    fs::DisplayPath(path))
        .WithHint("you must be able to write to its folder and to the trash, which must be on the same device");
  }
}

/// An empty `base_N` would hide the files beside it, and MSCK would take an empty `dt=1` for a partition.
std::set<std::string> Rewind::EmptyFolders(const std::set<std::string>& locations,
                                           const std::set<std::string>& unused) {
  std::set<std::string> folders = unused;
  for (const auto& [identity, source] : aside_) folders.insert(fs::Parent(source.file.path));
  for (const auto& [path, source] : tree_) {
    if (!source.is_in_trash && source.file.path != path) folders.insert(fs::Parent(source.file.path));
  }
  std::erase_if(folders, [&](const std::string& folder) {
    if (tree_.contains(folder) || locations.contains(folder) || !EntriesBelow(tree_, folder).empty()) return true;
    return !unused.contains(folder) && !warehouse_.catalog.LocationsWithin(folder).empty();
  });
  return folders;
}

void BringBack(const Warehouse& warehouse, const Version& version, const Changes& changes, Transaction& transaction) {
  std::vector<KnownFile> wanted = changes.removed;
  for (KnownFile& file : wanted) file.path = PathInTrash(warehouse, version.trash_id, file.path);
  RequireInTrash(warehouse.files, wanted);
  std::set<std::string> taken;
  for (const std::string& path : std::set(changes.discarded.begin(), changes.discarded.end())) {
    if (!fs::ListDataFiles(warehouse.files, path).empty()) {
      throw UserError(ErrorCode::kStatementFailed, "its folder {} holds other files by now", fs::DisplayPath(path))
          .WithHint("move them away, with `dfs -mv`");
    }
    std::string outer = path;
    while (!fs::BaseName(outer).empty() && !taken.contains(outer)) outer = fs::Parent(outer);
    const std::string source = PathInTrash(warehouse, version.trash_id, path);
    if (taken.contains(outer) || !warehouse.files.Stat(source)) continue;
    transaction.PutBack(source, path);
    taken.insert(path);
  }
}

}  // namespace skep::commit
