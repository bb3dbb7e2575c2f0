#include "commit/intent.h"

#include <climits>
#include <set>

#include "catalog/record.h"
#include "commit/object_planner.h"
#include "commit/staging.h"
#include "commit/trash.h"
#include "fs/local_file.h"
#include "fs/path.h"

namespace skep::commit {

void Fields(auto& record, Step& step) {
  auto& [kind, from, from_id, to] = step;
  record(kind, from, from_id, to);
}

void Fields(auto& record, Intent& intent) {
  auto& [id, locks, steps, skips_trash, births] = intent;
  record(id, locks.writes, locks.databases, steps, skips_trash, births);
}

std::string CopyName(const std::string& path, int number) {
  const std::string_view name = fs::BaseName(path);
  // The index of an LZO file is told from data by both its extensions.
  const size_t dot = fs::IsLzoIndex(name) ? name.rfind(".lzo.") : std::min(name.rfind('.'), name.size());
  std::string ending = fmt::format("_copy_{}{}", number, name.substr(dot));
  ending.resize(std::min<size_t>(ending.size(), NAME_MAX));
  return fs::Join(fs::Parent(path), std::string(name.substr(0, std::min(dot, NAME_MAX - ending.size()))) + ending);
}

namespace {

int64_t BirthOfSource(const Warehouse& warehouse, const Step& step) {
  const bool may_be_replaced = step.kind == Step::Kind::kDiscard && step.from == step.to && !fs::IsRemote(step.from);
  return may_be_replaced ? fs::BirthTime(warehouse.files.NativePath(step.from)) : 0;
}

class Replay {
 public:
  Replay(const Warehouse& warehouse, const Intent& intent)
      : warehouse_(warehouse), files_(warehouse.files), intent_(intent) {}

  void Run() {
    std::string exchanged;
    for (size_t i = 0; i < intent_.steps.size(); ++i) {
      const Step& step = intent_.steps[i];
      if (step.is_for_object()) continue;
      // The old entries of a folder that was just exchanged have left with it.
      if (step.kind == Step::Kind::kDiscard && fs::Parent(step.from) == exchanged) continue;
      if (const auto source = Holds(step.from, step.from_id); source && !IsNewcomer(i)) Take(step, *source);
      NoteChanges(step);
      if (step.kind == Step::Kind::kExchange && Holds(step.to, step.from_id)) exchanged = step.to;
    }
    TakeObjectSteps(files_, intent_.steps);
    std::vector<std::string> folders;
    for (const std::string& folder : changed_) {
      if (!IsStaged(warehouse_, folder) && !fs::IsRemote(folder) && files_.Stat(folder)) folders.push_back(folder);
    }
    files_.Sync(folders);
  }

 private:
  std::optional<fs::FileInfo> Holds(const std::string& path, uint64_t id) {
    auto entry = files_.Stat(path);
    return entry && entry->id == id ? entry : std::nullopt;
  }

  bool IsNewcomer(size_t step) {
    if (step >= intent_.births.size() || intent_.births[step] == 0) return false;
    const int64_t birth = BirthOfSource(warehouse_, intent_.steps[step]);
    return birth != 0 && birth != intent_.births[step];
  }

  void Take(const Step& step, const fs::FileInfo& source) {
    switch (step.kind) {
      case Step::Kind::kExchange:
        if (files_.Stat(step.to)) files_.Exchange(step.from, step.to);
        break;
      case Step::Kind::kAdd:
        files_.MakeFolders(fs::Parent(step.to));
        Add(source, step.to);
        break;
      default:
        if (intent_.skips_trash || !MoveToTrash(warehouse_, intent_.id, step.from, step.to)) files_.Remove(step.from);
        break;
    }
  }

  void Add(const fs::FileInfo& source, const std::string& to) {
    if (files_.Rename(source.path, to)) return;
    if (source.is_directory && files_.Stat(to).value_or(fs::FileInfo{}).is_directory) {
      for (const fs::FileInfo& child : files_.List(source.path)) Add(child, fs::Join(to, fs::BaseName(child.path)));
      changed_.insert(to);
      if (!IsStaged(warehouse_, source.path)) files_.Remove(source.path);
      return;
    }
    int number = 1;
    while (!files_.Rename(source.path, CopyName(to, number))) ++number;
  }

  /// Also for a step that was not due: the process that took it may have died before its sync.
  void NoteChanges(const Step& step) {
    if (fs::IsRemote(step.from)) return;
    if (!IsStaged(warehouse_, step.from)) {
      changed_.insert(fs::Parent(step.from));
    } else if (step.kind == Step::Kind::kDiscard) {  // Or a power cut could leave it in staging, to be deleted.
      changed_.insert(fs::Parent(PathInTrash(warehouse_, intent_.id, step.to)));
    }
    const bool was_merged = step.kind == Step::Kind::kAdd && Holds(step.from, step.from_id);
    if (step.kind != Step::Kind::kDiscard && !was_merged) changed_.insert(fs::Parent(step.to));
  }

  const Warehouse& warehouse_;
  fs::FileSystem& files_;
  const Intent& intent_;
  std::set<std::string> changed_;
};

}  // namespace

void Record(const Warehouse& warehouse, Intent intent) {
  for (const Step& step : intent.steps) intent.births.push_back(BirthOfSource(warehouse, step));
  warehouse.catalog.AddIntent({intent.id, catalog::Encode(intent)});
}

std::vector<Intent> RecordedIntents(const Warehouse& warehouse) {
  std::vector<Intent> intents;
  for (const catalog::Intent& stored : warehouse.catalog.Intents()) {
    // Those of earlier versions end before `births`.
    intents.push_back(catalog::Decode<Intent>(stored.body + catalog::Encode(std::vector<int64_t>())));
  }
  return intents;
}

void CarryOut(const Warehouse& warehouse, const Intent& intent) {
  try {
    Replay(warehouse, intent).Run();
    // Should a power cut bring the intent back, none of its steps will be due.
    warehouse.catalog.Transact(catalog::Durability::kDeferred, [&] { warehouse.catalog.RemoveIntent(intent.id); });
  } catch (const UserError& error) {
    throw UserError(error.code(), "a change is committed, but its files are not all in place: {}", error.what())
        .WithHint("remove the cause; the next statement then completes the change");
  }
}

}  // namespace skep::commit
