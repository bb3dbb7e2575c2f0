#include "flow/run/executions.h"

#include <simdutf.h>

#include <algorithm>
#include <map>

#include "base/random.h"
#include "base/strings.h"
#include "flow/files.h"
#include "flow/project/project.h"
#include "flow/project/variables.h"
#include "flow/run/process_group.h"

namespace skep::flow {
namespace {

template <typename Item>
void CheckHasJob(const std::vector<Item>& items, std::string_view id) {
  if (std::ranges::count(items, id, &Item::id) > 0) return;
  std::vector<std::string> ids;
  for (const Item& item : items) ids.push_back(item.id);
  throw Problem("the flow has no job `{}`", id).WithHint(DidYouMean(id, ids));
}

std::string NewUuid() {
  return fmt::format("{}-{}-4{:.3}-a{:.3}-{}", RandomToken(4), RandomToken(2), RandomToken(2), RandomToken(2),
                     RandomToken(6));
}

/// Keeps what `before` says of a node with the same id.
std::vector<JobState> StatesOf(const Flow& flow, const std::vector<JobState>& before) {
  std::map<std::string_view, const JobState*> known;
  for (const JobState& job : before) known.emplace(job.id, &job);
  std::vector<JobState> jobs;
  for (const Node& node : flow.nodes) {
    JobState& job = jobs.emplace_back(known.contains(node.id) ? *known[node.id] : JobState());
    job.id = node.id;
    job.name = node.name;
    job.parent = node.parent;
    job.type = node.type;
    job.dependencies = node.dependencies;
    job.updated = Now();
  }
  return jobs;
}

Claim Open(Store& store, Execution execution, Flow flow, std::shared_ptr<const ProjectFiles> files) {
  execution.status = Status::kQueued;
  execution.interrupted = false;
  execution.ended = kNever;
  execution.updated = Now();
  execution.jobs = StatesOf(flow, execution.jobs);
  store.PutWhole(execution);
  Control control(store.layout().OfExecution(execution.id).Control());
  return {std::move(execution), std::move(flow), std::move(files), std::move(control)};
}

void CheckCanResume(const Execution& execution) {
  if (!IsFinished(execution.status)) throw Problem("execution {} is still running", execution.id);
  if (IsSuccess(execution.status)) throw Problem("execution {} has succeeded, so nothing is left to run", execution.id);
}

void Interrupt(Store& store, Execution execution) {
  const ExecutionFolder folder = store.layout().OfExecution(execution.id);
  for (JobState& job : execution.jobs) {
    if (IsFinished(job.status)) continue;
    const bool was_running = job.status == Status::kRunning;
    if (was_running) KillRecordedGroup(folder.ProcessOf(job.id));
    job.status = was_running ? Status::kKilled : Status::kCancelled;
    job.message = "the flow was interrupted";
    job.ended = job.updated = Now();
  }
  if (execution.started == kNever) execution.started = Now();
  execution.status = Status::kFailed;
  execution.interrupted = true;
  execution.ended = execution.updated = Now();
  store.PutWhole(execution);
  if (execution.project_id != 0) store.AddDueAlert(execution.id);
  AppendToLog(folder.Log(""), "Interrupted: the process that ran this execution is gone");
}

}  // namespace

Claim ClaimNew(Store& store, Execution draft, Flow flow, std::shared_ptr<const ProjectFiles> files) {
  std::optional<Claim> claim;
  store.Transact([&] {
    draft.id = store.NewExecutionId();
    draft.uuid = NewUuid();
    draft.flow = flow.name;
    draft.submitted = Now();
    claim.emplace(Open(store, std::move(draft), std::move(flow), std::move(files)));
  });
  return std::move(*claim);
}

Claim ClaimAgain(Store& store, int64_t id, const Properties& more_parameters) {
  MarkInterrupted(store);
  const Execution seen = store.GetExecution(id);
  CheckCanResume(seen);
  const int64_t version = seen.project_id == 0 ? 0 : store.GetProject(seen.project).version;
  auto files =
      std::make_shared<ProjectFiles>(version == 0 ? seen.source : store.layout().OfVersion(seen.project_id, version));
  Flow flow = ReadFlow(*files, seen.flow);
  CheckOptions(flow, {.parameters = more_parameters});

  std::optional<Claim> claim;
  store.Transact([&] {
    Execution execution = store.GetExecution(id);
    CheckCanResume(execution);  // Somebody else may have resumed it meanwhile.
    execution.version = version;
    ++execution.attempt;
    Override(execution.options.parameters, more_parameters);
    claim.emplace(Open(store, std::move(execution), std::move(flow), std::move(files)));
  });
  return std::move(*claim);
}

void SendOrder(Store& store, int64_t id, Order order) {
  store.Transact([&] {
    const Execution execution = store.GetExecution(id);
    if (IsFinished(execution.status) || !Control::Send(store.layout().OfExecution(id).Control(), order))
      throw Problem("execution {} of flow {} is not running", id, execution.flow);
  });
}

void MarkInterrupted(Store& store) {
  const auto is_held = [&](int64_t id) { return Control::IsHeld(store.layout().OfExecution(id).Control()); };
  for (const Execution& seen : store.Unfinished()) {
    if (is_held(seen.id)) continue;
    store.Transact([&] {
      // It may have ended properly, and even have been resumed, since it was listed.
      Execution execution = store.GetExecution(seen.id);
      if (!IsFinished(execution.status) && !is_held(seen.id)) Interrupt(store, std::move(execution));
    });
  }
}

void CheckOptions(const Flow& flow, const RunOptions& options) {
  for (const std::string& id : options.disabled) CheckHasJob(flow.nodes, id);
  GetInteger(options.parameters, "flow.num.job.threads", 0);
  for (const auto& [name, value] : options.parameters) {
    const std::string text = fmt::format("{}={}", name, value);
    if (!simdutf::validate_utf8(text.data(), text.size())) throw Problem("the parameter `{}` is not UTF-8", name);
  }
}

std::string FindLog(Store& store, int64_t id, std::string_view job) {
  const Execution execution = store.GetExecution(id);
  if (!job.empty()) CheckHasJob(execution.jobs, job);
  return store.layout().OfExecution(id).Log(job);
}

}  // namespace skep::flow
