#include "flow/run/runner.h"

#include <poll.h>

#include <algorithm>
#include <map>

#include "flow/files.h"
#include "flow/project/variables.h"
#include "flow/run/alerts.h"
#include "flow/run/job_process.h"
#include "flow/run/progress.h"

namespace skep::flow {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 200ms;
// Both are Azkaban's defaults.
constexpr int64_t kJobsAtOnce = 10;
constexpr int64_t kExecutionsAtOnce = 30;
constexpr int64_t kMaxBackoff = int64_t{365} * 24 * 3600 * 1000;

/// By which the unchanged files of the execution's copy are known.
Time StampOf(const Execution& execution) { return execution.submitted - 2000; }

/// One thread waits on all of an execution's processes and on its control pipe. Each round is one commit, which comes
/// before the jobs that it marks as running are started.
class Runner {
 public:
  Runner(Store& store, Claim& claim, Observer& observer)
      : store_(store),
        claim_(claim),
        execution_(claim.execution),
        observer_(observer),
        folder_(store.layout().OfExecution(execution_.id)),
        properties_(ExecutionProperties(claim.flow, execution_)),
        progress_(claim.flow, execution_),
        retries_used_(execution_.jobs.size()) {}

  void Run() {
    Log(execution_.attempt == 0 ? "Submitted by " + execution_.user : "Resumed");
    progress_.Begin();
    while (!stop_ && !TakeTurn()) Wait();
    Prepare();
    while (true) {
      const std::vector<size_t> starting = ChooseJobs();
      if (Save()) break;
      bool has_ended = false;
      for (const size_t job : starting) has_ended |= !Start(job);
      if (!has_ended) Wait();
    }
    Log(fmt::format("{} after {}", NameOf(execution_.status), FormatDuration(execution_.ended - execution_.started)));
  }

 private:
  void Log(std::string_view line) const { AppendToLog(folder_.Log(""), line); }

  /// Whether it is no longer queued behind other executions of the server.
  bool TakeTurn() {
    const auto must_wait = [&] {
      if (execution_.project_id == 0) return false;
      if (execution_.options.concurrency == Concurrency::kPipeline && store_.IsBehindSameFlow(execution_)) return true;
      return store_.CountRunningInProjects() >= kExecutionsAtOnce;
    };
    if (must_wait()) return false;  // Hundreds may be asking, so most do it without the lock.
    store_.Transact([&] {
      if (must_wait()) return;
      execution_.status = Status::kRunning;
      store_.PutExecution(execution_);
    });
    return execution_.status == Status::kRunning;
  }

  void Prepare() {
    if (execution_.started == kNever) execution_.started = Now();
    try {
      jobs_at_once_ = std::max<int64_t>(GetInteger(properties_, "flow.num.job.threads", kJobsAtOnce), 1);
      claim_.files->CopyTo(folder_.Work(), StampOf(execution_));
    } catch (const UserError& error) {
      Log(error.what());
      observer_.Warning(error.what());
      is_unfit_ = true;
      progress_.Halt();
    }
  }

  std::vector<size_t> ChooseJobs() {
    if (progress_.is_failing() && execution_.options.failure_action == FailureAction::kCancelImmediately && !stop_)
      Stop(Order::kCancel);
    std::vector<size_t> starting;
    while (!is_paused_ && std::cmp_less(running_.size() + starting.size(), jobs_at_once_)) {
      const bool is_retry_due = !retries_.empty() && retries_.begin()->first <= Clock::now();
      const std::optional<size_t> job = is_retry_due ? retries_.extract(retries_.begin()).mapped() : progress_.Next();
      if (!job) break;
      progress_.SetRunning(*job);
      starting.push_back(*job);
    }
    return starting;
  }

  Status CurrentStatus() const {
    if (const std::optional<Status> result = progress_.Result()) {
      return is_unfit_ || (*result == Status::kKilled && stop_ == Order::kInterrupt) ? Status::kFailed : *result;
    }
    if (stop_) return Status::kKilling;
    if (is_paused_) return Status::kPaused;
    return progress_.is_failing() ? Status::kFailedFinishing : Status::kRunning;
  }

  /// Returns whether the execution has ended.
  bool Save() {
    std::vector<size_t> changed = progress_.TakeChanged();
    const Status status = CurrentStatus();
    if (!changed.empty() || status != execution_.status) {
      execution_.status = status;
      execution_.interrupted = status == Status::kFailed && stop_ == Order::kInterrupt;
      execution_.updated = Now();
      if (IsFinished(status)) execution_.ended = execution_.updated;
      store_.Transact([&] {
        store_.PutExecution(execution_);
        for (const size_t job : changed) store_.PutJob(execution_, job);
      });
    }
    Report(changed);
    return IsFinished(status);
  }

  void Report(const std::vector<size_t>& changed) {
    std::vector<bool> is_reported(execution_.jobs.size());
    for (const size_t position : changed) {
      const JobState& job = execution_.jobs[position];
      if (is_reported[position] || job.status == Status::kReady || job.status == Status::kQueued) continue;
      is_reported[position] = true;
      Log(Describe(job));
      observer_.JobChanged(job);
    }
    observer_.Tick(execution_);
  }

  /// Returns false if the attempt is already over.
  bool Start(size_t job) {
    const JobState& state = execution_.jobs[job];
    Properties properties = progress_.PropertiesOf(job, properties_);
    properties["azkaban.job.id"] = state.name;
    properties["azkaban.job.attempt"] = std::to_string(state.earlier.size());
    if (!state.earlier.empty()) AppendToLog(folder_.Log(state.id), fmt::format("Attempt {}", state.earlier.size() + 1));
    try {
      running_.try_emplace(job, state.id, PlanJob(claim_.flow.nodes[job], std::move(properties), folder_.Work()),
                           folder_);
    } catch (const UserError& error) {
      const std::string hint = error.hint().empty() ? "" : "; " + error.hint();
      Finish(job, {Status::kFailed, error.what() + hint});
      return false;
    }
    return Advance(job);
  }

  /// Returns false if the attempt is over.
  bool Advance(size_t job) {
    std::optional<Outcome> outcome = running_.at(job).Advance();
    if (!outcome) return true;
    const auto process = running_.extract(job);
    const FailurePolicy& policy = process.mapped().policy();
    if (outcome->status == Status::kFailed && retries_used_[job] < policy.retries) {
      ++retries_used_[job];
      AwaitRetry(job, outcome->message, std::clamp<int64_t>(policy.backoff_ms, 0, kMaxBackoff));
    } else {
      if (outcome->status == Status::kFailed && policy.is_forgiven) outcome->status = Status::kFailedSucceeded;
      Finish(job, std::move(*outcome));
    }
    return false;
  }

  void AwaitRetry(size_t job, const std::string& message, int64_t backoff_ms) {
    const std::string& id = execution_.jobs[job].id;
    const std::string line = fmt::format("{}: {}; trying again in {}", id, message, FormatDuration(backoff_ms));
    AppendToLog(folder_.Log(id), line);
    Log(line);
    observer_.Warning(line);
    progress_.AwaitRetry(job, message);
    retries_.emplace(Clock::now() + std::chrono::milliseconds(backoff_ms), job);
  }

  void Finish(size_t job, Outcome outcome) {
    progress_.Finish(job, outcome.status, std::move(outcome.message), std::move(outcome.output));
    AppendToLog(folder_.Log(execution_.jobs[job].id), Describe(execution_.jobs[job]));
  }

  /// Waits for something to happen, and deals with it.
  void Wait() {
    const Clock::time_point now = Clock::now();
    Clock::time_point until = now + kTick;
    if (!retries_.empty() && retries_.begin()->first > now) until = std::min(until, retries_.begin()->first);
    std::vector<pollfd> events = {{.fd = claim_.control.number(), .events = POLLIN}};
    std::vector<size_t> jobs;
    for (const auto& [job, process] : running_) {
      events.push_back({.fd = process.descriptor(), .events = POLLIN});
      jobs.push_back(job);
      until = std::min(until, process.wake_time());
    }
    poll(events.data(), events.size(),
         static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(until - now).count()));
    for (size_t i = 0; i < jobs.size(); ++i) {
      if (events[i + 1].revents != 0 || stop_) Advance(jobs[i]);
    }
    for (const Order order : claim_.control.Take()) Obey(order);
  }

  void Obey(Order order) {
    if (order == Order::kCancel || order == Order::kInterrupt) {
      Log(order == Order::kCancel ? "Cancelled" : "Interrupted: the server is stopping");
      Stop(order);
    } else if (!stop_) {
      is_paused_ = order == Order::kPause;
      Log(is_paused_ ? "Paused" : "Continued");
      if (order == Order::kRetry) progress_.Begin();
    }
  }

  void Stop(Order order) {
    if (!stop_) stop_ = order;
    progress_.Halt();
    for (const auto& [due, job] : std::exchange(retries_, {})) Finish(job, {Status::kKilled});
    for (auto& [job, process] : running_) process.Stop();
  }

  Store& store_;
  Claim& claim_;
  Execution& execution_;
  Observer& observer_;
  const ExecutionFolder folder_;
  const Properties properties_;
  Progress progress_;
  int64_t jobs_at_once_ = kJobsAtOnce;
  std::map<size_t, JobProcess> running_;
  std::multimap<Clock::time_point, size_t> retries_;
  std::vector<int64_t> retries_used_;
  std::optional<Order> stop_;
  bool is_paused_ = false;
  bool is_unfit_ = false;  ///< It could not even begin.
};

}  // namespace

Execution RunToEnd(Store& store, Claim claim, const Properties& settings, Observer& observer) {
  Runner(store, claim, observer).Run();
  const Execution& execution = claim.execution;
  const ExecutionFolder folder = store.layout().OfExecution(execution.id);
  for (const std::string& failure : SendAlerts(claim.flow, execution, folder, settings)) observer.Warning(failure);
  if (IsSuccess(execution.status)) {
    RemoveUnchanged(folder.Work(), StampOf(execution));
    RemoveFolder(folder.JobFiles());
  }
  return std::move(claim.execution);
}

std::string Describe(const JobState& job) {
  const bool has_run = job.started != kNever && job.ended != kNever;
  return fmt::format("{} {}{}{}", job.id, NameOf(job.status),
                     has_run ? " in " + FormatDuration(job.ended - job.started) : "",
                     job.message.empty() ? "" : ": " + job.message);
}

}  // namespace skep::flow
