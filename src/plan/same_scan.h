#pragma once

#include "plan/plan.h"

namespace skep::plan {

/// Whether two scans of a prepared plan are sure to give the same rows, column for column.
bool GiveSameRows(const Scan& a, const Scan& b);

}  // namespace skep::plan
