#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/subprocess.h"
#include "flow/model.h"
#include "flow/store/layout.h"

namespace skep::flow {

struct FailurePolicy {
  int64_t retries = 0;
  int64_t backoff_ms = 0;
  bool is_forgiven = false;
};

/// What one attempt at a job does.
struct JobPlan {
  Properties properties;  ///< Expanded.
  std::string folder;
  std::vector<std::string> commands;
  FailurePolicy policy;
};

/// Throws a UserError if the job cannot run as it is written. `work` is the execution's copy of the project.
JobPlan PlanJob(const Node& node, Properties properties, const std::string& work);

/// Throws a UserError for a type that Skep cannot run.
void CheckJobType(const Node& node);

/// As Azkaban does, with no shell: spaces separate, quotes group, and empty words vanish.
std::vector<std::string> SplitCommand(std::string_view command);

/// A command in a process group of its own, with Skep's programs first on its PATH, writing to `log`.
ChildOptions PrepareCommand(std::string_view command, Properties environment, const ExecutionFolder& folder,
                            const std::string& log);

}  // namespace skep::flow
