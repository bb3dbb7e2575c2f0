#pragma once

#include <string>
#include <vector>

#include "flow/model.h"

namespace skep::flow {

/// The canonical paths of the log files and folders of the executions that ended before `time`. Without them an
/// execution keeps its record and the files that its jobs wrote, and can still be resumed.
std::vector<std::string> LogsBefore(const std::string& home, Time time);

}  // namespace skep::flow
