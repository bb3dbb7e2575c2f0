#include "flow/store/old_logs.h"

#include <unistd.h>

#include "flow/store/store.h"
#include "fs/path.h"

namespace skep::flow {

std::vector<std::string> LogsBefore(const std::string& home, Time time) {
  const auto exists = [](const std::string& path) { return access(path.c_str(), F_OK) == 0; };
  if (!exists(Layout{home}.Database())) return {};
  Store store(home);
  std::vector<std::string> paths;
  for (const Execution& execution : store.GetHistory({.length = INT64_MAX}).executions) {
    if (!IsFinished(execution.status) || execution.ended > time) continue;
    const ExecutionFolder folder = store.layout().OfExecution(execution.id);
    for (const std::string& path : {folder.Log(""), folder.JobLogs()}) {
      if (exists(path)) paths.push_back(fs::LocalPath(path));
    }
  }
  return paths;
}

}  // namespace skep::flow
