#pragma once

#include <span>
#include <string>

#include "plan/plan.h"
#include "spark/calls.h"

namespace skep::spark {

struct PrintedAggregate {
  PrintedCall call;                ///< Of an AggregateCall.
  std::string_view standard_name;  ///< Empty if standard SQL has none.
  std::string_view over;           ///< A whole OVER clause, or empty.
  std::span<const plan::SortKey> row_order;
  std::vector<std::string> row_order_keys;
};

/// The aggregate or window function with Hive's meaning, or else Declined.
std::string Translate(const PrintedAggregate& aggregate);

}  // namespace skep::spark
