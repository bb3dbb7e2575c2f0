#include "flow/dispatcher.h"

#include <algorithm>

#include "flow/cron.h"
#include "flow/files.h"
#include "flow/project/project.h"
#include "flow/run/alerts.h"
#include "flow/run/runner.h"

namespace skep::flow {
namespace {

/// How soon it sees what another process has scheduled, or that the clock has been set.
constexpr Time kLookIntervalMs = 5000;
constexpr size_t kMaxUnfinished = 500;

/// Fills in the project's id and newest version.
std::shared_ptr<const ProjectFiles> NewestFiles(Store& store, Execution& draft) {
  const Project project = store.GetProject(draft.project);
  if (project.version == 0) throw Problem("nothing has been uploaded to the project `{}`", project.name);
  draft.project_id = project.id;
  draft.version = project.version;
  return std::make_shared<ProjectFiles>(store.layout().OfVersion(project.id, project.version));
}

/// A firing that ran nothing still belongs in the history.
void RecordRefusal(Store& store, Execution draft, Status status, std::string_view cause) {
  draft.id = store.NewExecutionId();
  draft.status = status;
  draft.submitted = draft.started = draft.ended = draft.updated = Now();
  store.PutExecution(draft);
  AppendToLog(store.layout().OfExecution(draft.id).Log(""), fmt::format("The schedule started nothing: {}", cause));
}

}  // namespace

Dispatcher::Dispatcher(Store& store, Properties settings, void (*log)(std::string_view))
    : store_(store), settings_(std::move(settings)), log_(log) {}

Dispatcher::~Dispatcher() {
  Drain(std::chrono::steady_clock::now());
  for (const Worker& worker : workers_) {
    const std::scoped_lock lock(mutex_);
    if (!worker.is_done) Control::Send(store_.layout().OfExecution(worker.execution).Control(), Order::kInterrupt);
  }
}

void Dispatcher::Drain(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  is_draining_ = true;
  changed_.notify_all();
  lock.unlock();
  if (scheduler_.joinable()) scheduler_.join();
  lock.lock();
  changed_.wait_until(lock, deadline, [&] { return std::ranges::all_of(workers_, &Worker::is_done); });
}

int64_t Dispatcher::Submit(Execution draft) {
  const std::shared_ptr<const ProjectFiles> files = NewestFiles(store_, draft);
  Flow flow = ReadFlow(*files, draft.flow);
  CheckOptions(flow, draft.options);
  MarkInterrupted(store_);
  std::optional<Claim> claim;
  store_.Transact([&] {
    Admit(draft);
    claim.emplace(ClaimNew(store_, std::move(draft), std::move(flow), files));
  });
  const int64_t id = claim->execution.id;
  Launch(std::move(*claim));
  return id;
}

void Dispatcher::Admit(const Execution& draft) {
  if (store_.GetProject(draft.project).id != draft.project_id) throw Problem("the project has just been deleted");
  const std::vector<Execution> unfinished = store_.Unfinished();
  if (unfinished.size() >= kMaxUnfinished) throw Problem("{} executions are already running or queued", kMaxUnfinished);
  for (const Execution& other : unfinished) {
    if (draft.options.concurrency == Concurrency::kSkip && other.project_id == draft.project_id &&
        other.flow == draft.flow) {
      throw Problem("flow {} is already running, as execution {}", draft.flow, other.id)
          .WithHint("the concurrent option `ignore` runs beside it, and `pipeline` after it");
    }
  }
}

template <typename Work>
void Dispatcher::StartWorker(int64_t execution, Work work) {
  const std::scoped_lock lock(mutex_);
  workers_.remove_if([](const Worker& worker) { return worker.is_done; });
  Worker& worker = workers_.emplace_back(execution);
  worker.thread = std::jthread([this, &worker, work = std::move(work)]() mutable {
    try {
      work();
    } catch (const std::exception& error) {
      log_(fmt::format("execution {}: {}", worker.execution, error.what()));
    }
    const std::scoped_lock done(mutex_);
    worker.is_done = true;
    changed_.notify_all();
  });
}

void Dispatcher::Launch(Claim claim) {
  const int64_t id = claim.execution.id;
  StartWorker(id, [this, claim = std::move(claim)]() mutable {
    Observer nobody;
    RunToEnd(store_, std::move(claim), settings_, nobody);
  });
}

void Dispatcher::SendDueAlerts() {
  for (const int64_t id : store_.TakeDueAlerts()) {
    StartWorker(id, [this, id] {
      const Execution execution = store_.GetExecution(id);
      if (!execution.interrupted) return;  // Somebody has resumed it already.
      const ProjectFiles files(store_.layout().OfVersion(execution.project_id, execution.version));
      SendAlerts(ReadFlow(files, execution.flow), execution, store_.layout().OfExecution(id), settings_);
    });
  }
}

void Dispatcher::StartSchedules() {
  scheduler_ = std::jthread([this] { KeepSchedules(); });
}

void Dispatcher::NoticeSchedules() {
  const std::scoped_lock lock(mutex_);
  has_new_schedule_ = true;
  changed_.notify_all();
}

void Dispatcher::KeepSchedules() {
  while (true) {
    Time due = Now() + kLookIntervalMs;
    try {
      MarkInterrupted(store_);
      SendDueAlerts();
      due = FireDueSchedules();
    } catch (const std::exception& error) {
      log_(fmt::format("cannot fire schedules: {}", error.what()));
    }
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::milliseconds(std::min(due - Now(), kLookIntervalMs)),
                      [&] { return is_draining_ || std::exchange(has_new_schedule_, false); });
    if (is_draining_) return;
  }
}

Time Dispatcher::FireDueSchedules() {
  const Time now = Now();
  for (const Schedule& schedule : store_.Schedules()) {
    if (schedule.next <= now) Fire(schedule, now);
  }
  Time due = now + kLookIntervalMs;
  for (const Schedule& schedule : store_.Schedules()) due = std::min(due, schedule.next);
  return due;
}

/// The schedule moves on and the execution appears in one transaction. So whatever crashes, and however many servers
/// share the store, a firing happens exactly once. All that were missed while no server ran count as one.
void Dispatcher::Fire(const Schedule& schedule, Time now) {
  Execution draft{.project_id = schedule.project_id,
                  .project = schedule.project,
                  .flow = schedule.flow,
                  .user = schedule.user,
                  .schedule_id = schedule.id,
                  .options = schedule.options};
  std::optional<Claim> claim;
  store_.Transact([&] {
    const Time next = NextFiring(schedule, now);
    if (!store_.MoveScheduleOn(schedule, next)) return;
    if (next == kNever) store_.RemoveSchedule(schedule.id);
    std::shared_ptr<const ProjectFiles> files;
    Flow flow;
    try {
      files = NewestFiles(store_, draft);
      flow = ReadFlow(*files, draft.flow);
      Admit(draft);
    } catch (const UserError& error) {
      return RecordRefusal(store_, draft, flow.nodes.empty() ? Status::kFailed : Status::kCancelled, error.what());
    }
    claim.emplace(ClaimNew(store_, draft, std::move(flow), files));
  });
  if (claim) Launch(std::move(*claim));
}

}  // namespace skep::flow
