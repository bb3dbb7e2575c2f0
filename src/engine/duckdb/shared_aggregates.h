#pragma once

#include <map>
#include <vector>

#include "plan/plan.h"

namespace skep::engine {

/// Aggregations that group the same rows by the same keys, as those of a view or WITH table that is used twice do.
/// DuckDB finds such repeats only if they stay equal after it has pruned their columns and moved filters into them.
struct SharedAggregates {
  struct Use {
    size_t table;
    std::vector<plan::Assignment> outputs;  ///< The aggregation's columns, each from one of the table's.
  };

  std::vector<plan::PlanPtr> tables;  ///< Each has the calls of all its uses.
  std::map<const plan::Aggregate*, Use> uses;
};

/// The result points into `plan`.
SharedAggregates FindSharedAggregates(const plan::PlanPtr& plan);

}  // namespace skep::engine
