#pragma once

// Files that hold the rows of a plan, exactly and in order, for the rest of one statement.

#include <span>

#include "session/execution.h"

namespace skep::session {

/// `plan` is analyzed, and has at least one column.
plan::ScanPart StoreRows(const plan::PlanPtr& plan, Execution& execution);

/// Yields the rows under `columns`, which have the types of those that were stored.
plan::PlanPtr ReadStoredRows(const plan::ScanPart& stored, std::span<const plan::Column> columns, Execution& execution);

}  // namespace skep::session
