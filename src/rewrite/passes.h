#pragma once

// The steps of Prepare. Each returns a plan with the same columns and rows.

#include "rewrite/rewrite.h"

namespace skep::rewrite {

/// Gives each scan the files of the partitions that the conditions above it do not rule out.
plan::PlanPtr ChooseFiles(const plan::PlanPtr& plan, const Context& context);

/// Drops sorts that nothing depends on and tells `collect_list` the order of its rows. With `as_one_reducer`, also
/// sorts groups and windows by their keys where the order can be seen.
plan::PlanPtr SettleRowOrder(const plan::PlanPtr& plan, bool as_one_reducer, plan::ColumnFactory& columns);

/// Drops every column that nothing reads, down to the scans.
plan::PlanPtr PruneColumns(const plan::PlanPtr& plan);

/// Tells each scan which fields of its nested columns nothing reads.
plan::PlanPtr PruneFields(const plan::PlanPtr& plan);

/// Parses a JSON document once, however many `get_json_object` calls ask about it, through subqueries and views.
plan::PlanPtr FuseJsonPaths(const plan::PlanPtr& plan, plan::ColumnFactory& columns);

/// Moves conditions such as `rn <= 3` to where the engine recognizes them as the top rows of each group.
plan::PlanPtr ExposeRankFilters(const plan::PlanPtr& plan);

/// Computes projections over a few literal rows, so that `SELECT 1` and small INSERTs need no engine.
plan::PlanPtr FoldValues(const plan::PlanPtr& plan);

/// An engine moves a filter down by copying the definitions of its columns into it, which can double it at each of many
/// subqueries. This puts a Limit of all rows, which no filter passes, where the copies would become too many, and
/// below conditions on `rand()`. It also hides very long lists of alternatives.
plan::PlanPtr FenceFilters(const plan::PlanPtr& plan);

}  // namespace skep::rewrite
