#include "commit/transaction.h"

#include <array>
#include <ctime>

#include "base/error.h"
#include "base/random.h"
#include "base/stable_hash.h"
#include "commit/effects.h"
#include "commit/intent.h"
#include "commit/lock_file.h"
#include "commit/recovery.h"
#include "commit/staging.h"
#include "commit/step_planner.h"
#include "commit/trash.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "fs/transactional_folder.h"

namespace skep::commit {
namespace {

/// Starts with the time in UTC, so that a person can find things in the trash.
std::string NewId() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> time{};
  std::strftime(time.data(), time.size(), "%Y%m%dT%H%M%S", gmtime_r(&now, &parts));
  return fmt::format("{}-{}", time.data(), RandomToken(8));
}

}  // namespace

std::string MarkOf(catalog::Catalog& catalog) {
  const std::string name = catalog.Name();
  return name == catalog::kEmbedded ? "" : fmt::format("{}{:x}", kCatalogMark, StableHash(name));
}

struct Transaction::State {
  State(Warehouse target, LockSet locks)
      : warehouse(std::move(target)),
        intent{.locks = std::move(locks), .skips_trash = warehouse.trash_minutes <= 0},
        lock_file(warehouse.home, warehouse.on_wait) {}

  /// A plain file would be hidden by a base, or would shift the row ids that the delete deltas name.
  void RequireAppendable(const std::string& folder) {
    if (!appendable.insert(folder).second || !fs::IsTransactionalFolder(warehouse.files, folder)) return;
    throw UserError(ErrorCode::kStatementFailed, "cannot add files to {}, which has Hive's base_ or delta_ folders",
                    fs::DisplayPath(folder))
        .WithHint("first turn them into plain files, with INSERT OVERWRITE of the table from itself");
  }

  Warehouse warehouse;
  Intent intent;
  LockFile lock_file;
  std::optional<Staging> staging;
  std::vector<std::string> sources;  ///< What must be on disk before the commit point.
  std::set<std::string> appendable;  ///< Folders that are checked already, or are being replaced.
  std::vector<std::function<void(StepPlanner&)>> file_changes;
  std::vector<std::function<void(catalog::Catalog&)>> catalog_changes;
  std::function<void(const Effects&)> on_planned;
  bool purges = false;
};

Transaction::Transaction(const Warehouse& warehouse, LockSet locks)
    : state_(std::make_unique<State>(warehouse, std::move(locks))) {
  if (state_->intent.locks != LockSet{}) LockAndRecover(warehouse, state_->intent.locks, state_->lock_file);
}

Transaction::~Transaction() {
  // Once there are steps the intent may be recorded, and then only recovery can tell whether it needs the folders.
  if (state_->staging && state_->intent.steps.empty()) state_->staging->Remove();
}

/// A transaction that only reads needs no id and leaves no trace.
Staging& Transaction::BeginWriting() {
  State& state = *state_;
  if (!state.staging) {
    state.intent.id = NewId() + MarkOf(state.warehouse.catalog);
    state.lock_file.Claim(state.intent.id);
    state.staging.emplace(state.warehouse, state.lock_file, state.intent.id);
  }
  return *state.staging;
}

std::string Transaction::BringNear(const std::string& folder, const std::string& staged) {
  return state_->sources.emplace_back(BeginWriting().BringNear(folder, staged));
}

std::string Transaction::Stage(const std::string& folder) { return BeginWriting().NewLocalFolder(folder); }

std::string Transaction::StageAtTarget(const std::string& folder) { return BeginWriting().NewFolder(folder); }

void Transaction::Replace(const std::string& folder, const std::string& staged) {
  state_->appendable.insert(folder);
  state_->file_changes.emplace_back(
      [folder, source = BringNear(folder, staged)](StepPlanner& planner) { planner.Replace(folder, source); });
}

void Transaction::Clear(const std::string& folder) { Replace(folder, StageAtTarget(folder)); }

void Transaction::Append(const std::string& folder, const std::string& staged) {
  state_->RequireAppendable(folder);
  state_->file_changes.emplace_back(
      [folder, source = BringNear(folder, staged)](StepPlanner& planner) { planner.Add(source, folder); });
}

void Transaction::AppendFile(const std::string& folder, const std::string& file) {
  state_->RequireAppendable(folder);
  fs::FileSystem& files = state_->warehouse.files;
  if (files.CanMove(file, fs::NearestExisting(files, folder).path) && !fs::NearestExisting(files, file).is_link) {
    state_->sources.push_back(file);
    state_->file_changes.emplace_back(
        [=](StepPlanner& planner) { planner.Add(file, fs::Join(folder, fs::BaseName(file))); });
    return;
  }
  const std::string staged = StageAtTarget(folder);
  files.Copy(file, fs::Join(staged, fs::BaseName(file)));
  Append(folder, staged);
  Remove(file);
}

void Transaction::Move(const std::string& from, const std::string& to) {
  state_->file_changes.emplace_back([=](StepPlanner& planner) { planner.Move(from, to); });
}

void Transaction::Remove(const std::string& path) {
  state_->file_changes.emplace_back([=](StepPlanner& planner) { planner.Remove(path); });
}

void Transaction::MakeFolder(const std::string& folder) {
  state_->file_changes.emplace_back([=](StepPlanner& planner) { planner.MakeFolder(folder); });
}

void Transaction::SkipTrash() { state_->purges = state_->intent.skips_trash = true; }

bool Transaction::purges() const { return state_->purges; }

void Transaction::RemoveFromTrash(const std::string& path) {
  state_->file_changes.emplace_back([=](StepPlanner& planner) { planner.RemoveFromTrash(path); });
}

void Transaction::KeepTrash() { state_->intent.skips_trash = false; }

void Transaction::PutBack(const std::string& from, const std::string& to) {
  state_->file_changes.emplace_back([=](StepPlanner& planner) { planner.Add(from, to); });
}

void Transaction::OnPlanned(std::function<void(const Effects&)> record) { state_->on_planned = std::move(record); }

void Transaction::ChangeCatalog(std::function<void(catalog::Catalog&)> change) {
  state_->catalog_changes.push_back(std::move(change));
}

bool Transaction::HasChanges() const { return !state_->file_changes.empty() || !state_->catalog_changes.empty(); }

void Transaction::ApplyCatalogChanges() {
  for (const auto& change : state_->catalog_changes) change(state_->warehouse.catalog);
}

std::vector<std::string> Transaction::Commit() {
  State& state = *state_;
  if (!HasChanges()) return {};
  const Warehouse& warehouse = state.warehouse;
  Intent& intent = state.intent;
  BeginWriting().Sync(state.sources);
  state.lock_file.LockForPublishing(intent.locks);
  StepPlanner planner(warehouse);
  warehouse.catalog.Transact(catalog::Durability::kSynced, [&] {
    ApplyCatalogChanges();
    for (const auto& change : state.file_changes) change(planner);
    std::vector<Step> steps = planner.TakeSteps();
    const Effects effects = EffectsOf(warehouse, intent, steps, planner.emptied());
    CountTrash(warehouse, effects);
    if (state.on_planned) state.on_planned(effects);
    intent.steps = std::move(steps);
    if (!intent.steps.empty()) Record(warehouse, intent);
  });
  if (!intent.steps.empty()) CarryOut(warehouse, intent);
  const std::vector<Step> taken = std::exchange(intent.steps, {});
  state.lock_file.ReleaseAll();

  if (!state.file_changes.empty()) Tidy([&] { EmptyOldTrash(warehouse, intent.id, taken); });
  return planner.spared();
}

}  // namespace skep::commit
