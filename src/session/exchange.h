#pragma once

// Files that hold the rows of a plan for the rest of one statement.

#include <span>
#include <string>
#include <string_view>

#include "session/execution.h"

namespace skep::session {

/// Has `columns` under `names`, but for those of the type VOID. An interval is kept as its number.
FileLayout ExchangeLayout(std::string_view format, std::span<const plan::Column> columns,
                          std::span<const std::string> names, const Properties& settings);

/// The rows of `plan` as such a layout takes them.
plan::PlanPtr AsExchanged(const plan::PlanPtr& plan, Execution& execution);

/// Yields `columns` from the files of `part`, which has such a layout. With `as_sorted`, a Sort keeps their order.
plan::PlanPtr ReadExchanged(std::span<const plan::Column> columns, plan::ScanPart part, bool as_sorted,
                            Execution& execution);

}  // namespace skep::session
