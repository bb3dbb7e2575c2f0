#include "flow/run/progress.h"

#include <algorithm>

#include "flow/project/variables.h"

namespace skep::flow {
namespace {

/// Moves the latest attempt among the earlier ones, if it ever started.
void StartAfresh(JobState& job) {
  Attempt& latest = job;
  if (latest.started != kNever) job.earlier.push_back(latest);
  latest = {};
  job.output.clear();
}

}  // namespace

Progress::Progress(const Flow& flow, Execution& execution)
    : flow_(flow), execution_(execution), positions_{{"", root()}}, links_(root() + 1) {
  for (size_t i = 0; i < root(); ++i) {
    const Node& node = flow.nodes[i];
    positions_.emplace(node.id, i);
    links_[i].parent = positions_.at(node.parent);
    links_[links_[i].parent].children.push_back(i);
    links_[i].trigger = EvaluateCondition(node.condition, [](auto, auto) { return std::nullopt; }).trigger;
    links_[i].is_disabled = std::ranges::count(execution.options.disabled, node.id) > 0;
    for (const std::string& id : node.dependencies) {
      links_[i].dependencies.push_back(positions_.at(id));
      links_[positions_.at(id)].dependents.push_back(i);
    }
  }
  is_failing_.resize(links_.size());
}

void Progress::Begin() {
  is_failing_.assign(links_.size(), false);
  for (size_t i = 0; i < root(); ++i) {
    if (links_[i].parent != root() && IsSuccess(StatusOf(links_[i].parent))) continue;
    if (IsFinished(StatusOf(i)) && !IsSuccess(StatusOf(i))) {
      StartAfresh(execution_.jobs[i]);
      Change(i, Status::kReady);
    }
    to_consider_.push_back(i);
  }
  Settle();
}

std::optional<size_t> Progress::Next() {
  if (queue_.empty()) return std::nullopt;
  const size_t job = queue_.front();
  queue_.pop_front();
  return job;
}

void Progress::SetRunning(size_t job) { Change(job, Status::kRunning).started = Now(); }

void Progress::AwaitRetry(size_t job, std::string message) {
  JobState& state = Change(job, Status::kFailed);
  state.ended = Now();
  state.message = std::move(message);
  StartAfresh(state);
  state.status = Status::kQueued;
}

void Progress::Finish(size_t job, Status status, std::string message, Properties output) {
  execution_.jobs[job].output = std::move(output);
  if (status == Status::kFailed) NoteFailure(job);
  End(job, status, std::move(message));
  Settle();
}

void Progress::Halt() {
  is_halted_ = true;
  while (const std::optional<size_t> job = Next()) End(*job, Status::kCancelled, ReasonToCancel(*job));
  Settle();
}

std::optional<Status> Progress::Result() const {
  if (!AreFinished(links_[root()].children)) return std::nullopt;
  const Status status = EndOf(root());
  // Azkaban says KILLED of a flow that ends in a branch not taken, though nothing has gone wrong.
  return status == Status::kCancelled ? Status::kSucceeded : status;
}

JobState& Progress::Change(size_t node, Status status) {
  JobState& state = execution_.jobs[node];
  state.status = status;
  state.updated = Now();
  if (changed_.empty() || changed_.back() != node) changed_.push_back(node);
  return state;
}

void Progress::End(size_t node, Status status, std::string message) {
  JobState& state = Change(node, status);
  state.ended = state.updated;
  state.message = std::move(message);
  const Links& links = links_[node];
  to_consider_.insert(to_consider_.end(), links.children.begin(), links.children.end());
  to_consider_.insert(to_consider_.end(), links.dependents.begin(), links.dependents.end());
  if (links.parent != root()) to_consider_.push_back(links.parent);
}

void Progress::Settle() {
  for (; !to_consider_.empty(); to_consider_.pop_front()) Consider(to_consider_.front());
}

void Progress::Consider(size_t node) {
  const Links& links = links_[node];
  if (flow_.nodes[node].is_flow() && StatusOf(node) == Status::kRunning && AreFinished(links.children)) {
    for (const size_t child : links.children) {
      if (links_[child].dependents.empty()) Override(execution_.jobs[node].output, execution_.jobs[child].output);
    }
    return End(node, EndOf(node), "");
  }
  const Status of_parent = links.parent == root() ? Status::kRunning : StatusOf(links.parent);
  if (StatusOf(node) != Status::kReady || of_parent == Status::kReady) return;
  if (IsFinished(of_parent)) return End(node, IsSuccess(of_parent) ? Status::kSkipped : Status::kCancelled, "");
  if (!AreFinished(links.dependencies)) return;
  // Azkaban would skip it even after a failure, and so run the jobs behind it on missing input.
  const auto has_failure = [&] { return std::ranges::count(execution_.jobs, Status::kFailed, &JobState::status) > 0; };
  if (links.is_disabled && !is_halted_ && (IsTriggered(node) || (!is_failing() && !has_failure())))
    return End(node, Status::kSkipped, "disabled");
  if (std::string reason = ReasonToCancel(node); !reason.empty())
    return End(node, Status::kCancelled, std::move(reason));
  if (flow_.nodes[node].is_flow()) {
    SetRunning(node);
    to_consider_.push_back(node);
    to_consider_.insert(to_consider_.end(), links.children.begin(), links.children.end());
  } else {
    Change(node, Status::kQueued);
    queue_.push_back(node);
  }
}

std::string Progress::ReasonToCancel(size_t node) const {
  const Node& definition = flow_.nodes[node];
  if (is_halted_) return "the flow was stopped";
  const auto output = [&](std::string_view job, std::string_view key) -> std::optional<std::string> {
    const std::string id = definition.parent.empty() ? std::string(job) : fmt::format("{}:{}", definition.parent, job);
    if (!positions_.contains(id)) return std::nullopt;  // A job of the project, but not of this flow.
    const Properties& properties = execution_.jobs[positions_.at(id)].output;
    const auto found = properties.find(key);
    return found == properties.end() ? std::nullopt : std::optional(found->second);
  };
  if (!IsTriggered(node) && links_[node].trigger == Trigger::kAllSuccess) return "a job before it did not succeed";
  const Verdict verdict = EvaluateCondition(definition.condition, output);
  if (!verdict.missing.empty()) return fmt::format("its condition needs ${{{}}}, which has no value", verdict.missing);
  if (!IsTriggered(node) || !verdict.holds) return "its condition is false";
  if (is_failing() && execution_.options.failure_action != FailureAction::kFinishPossible) return "another job failed";
  return "";
}

bool Progress::IsTriggered(size_t node) const {
  const auto& dependencies = links_[node].dependencies;
  const size_t successes = std::ranges::count_if(dependencies, [&](size_t i) { return IsSuccess(StatusOf(i)); });
  switch (links_[node].trigger) {
    case Trigger::kAllSuccess:
      return successes == dependencies.size();
    case Trigger::kAllFailed:
      return successes == 0;
    case Trigger::kOneSuccess:
      return successes > 0;
    case Trigger::kOneFailed:
      return successes < dependencies.size();
    case Trigger::kAllDone:
      break;
  }
  return true;
}

void Progress::NoteFailure(size_t job) {
  const auto expects_failure = [&](size_t i) { return links_[i].trigger != Trigger::kAllSuccess; };
  if (!links_[job].dependents.empty() && std::ranges::all_of(links_[job].dependents, expects_failure)) return;
  for (size_t node = job; node != root();) {
    node = links_[node].parent;
    is_failing_[node] = true;
  }
}

bool Progress::AreFinished(const std::vector<size_t>& nodes) const {
  // The last tend to finish last.
  return std::all_of(nodes.rbegin(), nodes.rend(), [&](size_t i) { return IsFinished(StatusOf(i)); });
}

Status Progress::EndOf(size_t parent) const {
  const std::vector<size_t>& children = links_[parent].children;
  if (is_failing_[parent]) return Status::kFailed;
  if (std::ranges::all_of(children, [&](size_t i) { return !links_[i].dependents.empty() || IsSuccess(StatusOf(i)); }))
    return Status::kSucceeded;
  if (is_halted_) return Status::kKilled;
  const bool has_failure = std::ranges::any_of(children, [&](size_t i) { return StatusOf(i) == Status::kFailed; });
  return has_failure ? Status::kFailed : Status::kCancelled;
}

Properties Progress::PropertiesOf(size_t job, const Properties& of_execution) const {
  Properties properties = *flow_.nodes[job].shared;
  AddInput(job, of_execution, properties);
  return properties;
}

void Progress::AddInput(size_t node, const Properties& of_execution, Properties& properties) const {
  if (node == root()) return Override(properties, of_execution);
  AddInput(links_[node].parent, of_execution, properties);
  for (const size_t dependency : links_[node].dependencies) Override(properties, execution_.jobs[dependency].output);
  Override(properties, *flow_.nodes[node].own);
}

}  // namespace skep::flow
