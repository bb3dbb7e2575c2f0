#include "session/versions.h"

#include <algorithm>

#include "base/overloaded.h"
#include "commit/trash.h"
#include "fs/path.h"
#include "syntax/ast.h"
#include "types/hbase_rules.h"

namespace skep::session {
namespace {

using enum commit::Version::Kind;

std::string OperationOf(const syntax::Insert& insert) {
  const bool overwrites = std::ranges::any_of(insert.branches, [](const syntax::InsertBranch& branch) {
    const auto* target = std::get_if<syntax::TableTarget>(&branch.target);
    return target != nullptr && target->overwrite;
  });
  return overwrites ? "INSERT OVERWRITE" : "INSERT";
}

std::string OperationOf(const syntax::AlterTable& statement) {
  namespace alter = syntax::alter;
  const Overloaded name{[](const alter::Rename&) { return "RENAME"; },
                        [](const alter::AddPartitions&) { return "ADD PARTITION"; },
                        [](const alter::DropPartitions&) { return "DROP PARTITION"; },
                        [](const alter::RenamePartition&) { return "RENAME PARTITION"; },
                        [](const alter::ExchangePartition&) { return "EXCHANGE PARTITION"; },
                        [](const alter::Concatenate&) { return "CONCATENATE"; },
                        [](const auto&) { return "ALTER TABLE"; }};
  return std::visit([&](const auto& action) -> std::string { return name(action); }, statement.action);
}

}  // namespace

bool HasHistory(const catalog::Table& table) {
  return table.kind != catalog::TableKind::kView && !IsInHBase(table.properties);
}

std::string OperationOf(const syntax::Statement& statement) {
  using namespace syntax;
  const Overloaded name{[](const Insert& insert) { return OperationOf(insert); },
                        [](const AlterTable& alter) { return OperationOf(alter); },
                        [](const CreateTable& create) { return create.query ? "CREATE TABLE AS" : "CREATE TABLE"; },
                        [](const LoadData& load) { return load.overwrite ? "LOAD DATA OVERWRITE" : "LOAD DATA"; },
                        [](const Update&) { return "UPDATE"; },
                        [](const Delete&) { return "DELETE"; },
                        [](const Merge&) { return "MERGE"; },
                        [](const Import&) { return "IMPORT"; },
                        [](const Truncate&) { return "TRUNCATE"; },
                        [](const RepairTable&) { return "MSCK REPAIR"; },
                        [](const RestoreTable&) { return "RESTORE"; },
                        [](const DropTable&) { return "DROP TABLE"; },
                        [](const DropDatabase&) { return "DROP DATABASE"; },
                        [](const auto&) { return ""; }};
  return std::visit([&](const auto& node) -> std::string { return name(node); }, statement.node);
}

VersionRecorder::VersionRecorder(const commit::Warehouse& warehouse, const commit::LockSet& locks)
    : warehouse_(warehouse) {
  for (auto& [database, table] : locks.WrittenTables()) targets_[{std::move(database), std::move(table)}];
}

void VersionRecorder::Create(const catalog::Table& table) {
  Target& target = targets_[{table.database, table.name}];
  target.table = table;
  target.version.kind = kCreate;
}

void VersionRecorder::Alter(const analyze::TableName& old_name, const catalog::Table& table) {
  Target& target = targets_[old_name];
  target.is_altered = true;
  if (const analyze::TableName name{table.database, table.name}; name != old_name) {
    target.new_name = name;
    target.version.kind = kRename;
  }
}

void VersionRecorder::Drop(const analyze::TableName& name) { targets_[name].version.kind = kDrop; }

void VersionRecorder::ChangePartitions(const catalog::Table& table, const std::vector<catalog::Partition>& partitions) {
  Target& target = targets_[{table.database, table.name}];
  if (!target.version.moved_from.empty()) return;
  for (const catalog::Partition& partition : partitions) {
    target.partitions.emplace(PartitionNameOf(table, partition.values), partition.values);
    const std::string& location = partition.storage.location;
    if (!fs::IsWithin(location, table.storage.location)) target.folders.insert(location);
  }
}

void VersionRecorder::AddFolders(const analyze::TableName& name, const std::set<std::string>& folders) {
  targets_[name].folders.insert(folders.begin(), folders.end());
}

void VersionRecorder::MoveFolder(const analyze::TableName& name, const std::string& from, const std::string& to) {
  targets_[name].version.moved_from = from;
  targets_[name].version.moved_to = to;
}

void VersionRecorder::Prepare(const std::string& user, const std::string& operation, bool is_rehearsal,
                              commit::Transaction& transaction) {
  for (auto& [name, target] : targets_) {
    if (!target.table) target.table = warehouse_.catalog.FindTable(name.database, name.name);
  }
  std::erase_if(targets_, [](const auto& entry) { return !entry.second.table || !HasHistory(*entry.second.table); });
  if (targets_.empty()) return;
  for (auto& [name, target] : targets_) {
    target.version.user = user;
    target.version.operation = operation;
    if (target.version.kind == kCreate) continue;
    ReadOldState(target);
    // One target's `auto.purge` makes a whole multi-insert skip the trash, but the others keep their earlier files.
    if (transaction.purges() && (targets_.size() == 1 || GetBool(target.table->properties, "auto.purge", false))) {
      Purge(target, transaction);
    }
  }
  const auto record = [this, is_rehearsal] {
    for (auto& [name, target] : targets_) Record(name, target, is_rehearsal);
  };
  if (is_rehearsal) return transaction.ChangeCatalog([record](catalog::Catalog&) { record(); });
  transaction.OnPlanned([this, record](const commit::Effects& effects) {
    Distribute(effects);
    record();
  });
}

void VersionRecorder::ReadOldState(Target& target) {
  const catalog::Table& table = *target.table;
  commit::Changes& changes = target.changes;
  if (target.is_altered || target.version.kind == kDrop) changes.old_table = {table};
  if (target.version.kind == kDrop && !table.partition_keys.empty()) {
    changes.old_partitions = warehouse_.catalog.Partitions(table);
  } else if (!target.partitions.empty()) {
    std::vector<std::string> names;
    for (const auto& [name, values] : target.partitions) names.push_back(name);
    changes.old_partitions = warehouse_.catalog.PartitionsNamed(table, names);
    for (const catalog::Partition& old : changes.old_partitions) {
      target.partitions.erase(PartitionNameOf(table, old.values));
    }
    for (auto& [name, values] : std::exchange(target.partitions, {})) {
      changes.new_partitions.push_back(std::move(values));
    }
  }
  for (const catalog::Partition& partition : changes.old_partitions) {
    const std::string& location = partition.storage.location;
    if (!fs::IsWithin(location, table.storage.location)) target.folders.insert(location);
  }
}

/// The deletions are steps of the commit, so a crash cannot leave the files behind.
void VersionRecorder::Purge(Target& target, commit::Transaction& transaction) {
  const commit::History history(warehouse_.catalog, target.table->database, target.table->name);
  const commit::Log log = history.Of(*target.table);
  for (const commit::Version& version : history.Versions(log)) {
    if (version.trash_roots.empty()) continue;
    for (const std::string& path : history.ChangesOf(log, version).discarded) {
      transaction.RemoveFromTrash(commit::PathInTrash(warehouse_, version.trash_id, path));
    }
  }
  target.is_purged = true;
}

VersionRecorder::Target* VersionRecorder::OwnerOf(std::string path) {
  for (; !path.empty(); path = fs::BaseName(path).empty() ? "" : fs::Parent(path)) {
    if (const auto owner = owners_.find(path); owner != owners_.end()) return owner->second;
  }
  return nullptr;
}

void VersionRecorder::Distribute(const commit::Effects& effects) {
  for (auto& [name, target] : targets_) {
    if (!target.version.moved_from.empty()) continue;
    target.version.trash_id = effects.trash_id;
    const auto claim = [&](const std::string& folder) {
      Target* owner = owners_.emplace(folder, &target).first->second;
      if (owner != &target)
        owner->version.obstacle = target.version.obstacle = "it changed two tables that share a folder";
    };
    claim(target.table->storage.location);
    std::ranges::for_each(target.folders, claim);
  }
  for (const commit::Effect& effect : effects.all) Distribute(effect);
  for (const std::string& folder : effects.emptied) {
    if (Target* owner = OwnerOf(folder)) owner->changes.emptied.push_back(folder);
  }
}

void VersionRecorder::Distribute(const commit::Effect& effect) {
  Target* const giver = OwnerOf(effect.from);
  Target* const taker = OwnerOf(effect.to);
  const bool changes_hands = giver != nullptr && taker != nullptr && giver != taker;
  if (changes_hands || !effect.obstacle.empty()) {
    for (Target* target : {giver, taker}) {
      if (target != nullptr)
        target->version.obstacle = changes_hands ? "it moved files between tables" : effect.obstacle;
    }
    return;
  }
  const bool is_unlisted = effect.files.empty() && !effect.from.empty() && taker != nullptr;
  const std::vector<commit::KnownFile> files =
      is_unlisted ? commit::FilesWithin(warehouse_.files, {effect.from})[0] : effect.files;
  if (giver != nullptr) {
    giver->changes.removed.insert(giver->changes.removed.end(), files.begin(), files.end());
    if (effect.to.empty()) giver->changes.discarded.push_back(effect.from);
    if (effect.to.empty()) giver->version.trash_roots.insert(commit::TrashRootOf(effect.from));
  }
  if (taker == nullptr) return;
  for (commit::KnownFile file : files) {
    if (!effect.from.empty()) file.path = commit::Rebased(file.path, effect.from, effect.to);
    taker->changes.added.push_back(std::move(file));
  }
}

void VersionRecorder::Record(const analyze::TableName& name, Target& target, bool is_rehearsal) {
  commit::Version& version = target.version;
  commit::Changes& changes = target.changes;
  version.time_ms = commit::NowMs();
  version.home = warehouse_.home;
  version.partitions =
      std::ssize(target.partitions) + std::ssize(changes.old_partitions) + std::ssize(changes.new_partitions);
  version.added_files = std::ssize(changes.added);
  version.removed_files = std::ssize(changes.removed);
  const bool has_changed = version.kind != kChange || target.is_altered || !version.obstacle.empty() ||
                           version.partitions + version.added_files + version.removed_files > 0;
  // A rehearsal cannot tell, and most writes do change something.
  if (!has_changed && !target.is_purged && !is_rehearsal) return;
  if (target.is_purged) version.obstacle = "it purged the table's old files";
  if (version.kind == kCreate) version.obstacle = "it made the table";
  // PURGE needs to know what went to the trash, even of a version that cannot be undone.
  if (!version.obstacle.empty()) changes = {.discarded = std::move(changes.discarded)};

  commit::History history(warehouse_.catalog, name.database, name.name);
  commit::Log log = history.Of(*target.table);
  if (target.is_purged) history.Forget(log);
  if (target.is_purged && version.kind == kDrop) return history.Vacate();
  if (!target.new_name) return history.Add(std::move(log), version, changes);
  history.Vacate();
  commit::History(warehouse_.catalog, target.new_name->database, target.new_name->name)
      .Add(std::move(log), version, changes);
}

}  // namespace skep::session
