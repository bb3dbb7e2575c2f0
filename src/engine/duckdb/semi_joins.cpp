// Under IN, EXISTS and DISTINCT a repeated row changes nothing. So a join there, of which only one side's columns are
// used, need not pair a row with all its partners: it is enough that there is one.

#include <algorithm>
#include <duckdb/planner/logical_operator_visitor.hpp>
#include <duckdb/planner/operator/logical_aggregate.hpp>
#include <duckdb/planner/operator/logical_comparison_join.hpp>

#include "engine/duckdb/extensions.h"

namespace skep::engine {
namespace {

using duckdb::JoinType;
using duckdb::LogicalComparisonJoin;
using duckdb::LogicalOperator;
using enum duckdb::LogicalOperatorType;

using Tables = duckdb::unordered_set<duckdb::TableIndex>;

bool Draws(LogicalOperator& node) {
  bool draws = false;
  duckdb::LogicalOperatorVisitor::EnumerateExpressions(node, [&](auto* part) { draws |= (*part)->IsVolatile(); });
  return draws;
}

bool Uses(LogicalOperator& reader, LogicalOperator& side) {
  Tables used;
  duckdb::LogicalOperatorVisitor::EnumerateExpressions(
      reader, [&](auto* part) { duckdb::LogicalJoin::GetExpressionBindings(**part, used); });
  return std::ranges::any_of(side.GetColumnBindings(),
                             [&](const duckdb::ColumnBinding& column) { return used.contains(column.table_index); });
}

/// `reader` finds its columns by their bindings, so it does not miss those of the other side.
void KeepOneSide(LogicalOperator& reader, LogicalComparisonJoin& join) {
  duckdb::idx_t ranges = 0;
  if (join.join_type != JoinType::INNER || !join.HasEquality(ranges) || join.HasArbitraryConditions()) return;
  for (const size_t kept : {0, 1}) {
    // A join that multiplies no rows is quicker as it is.
    if (Uses(reader, *join.children[1 - kept]) ||
        join.estimated_cardinality <= 2 * join.children[kept]->estimated_cardinality) {
      continue;
    }
    join.join_type = kept == 0 ? JoinType::SEMI : JoinType::RIGHT_SEMI;
    (kept == 0 ? join.right_projection_map : join.left_projection_map).clear();
    return;
  }
}

/// Whether `node` gives the same however often each row of that input comes. `is_free`: its own rows may repeat.
bool IgnoresRepeats(LogicalOperator& node, size_t input, bool is_free) {
  if (node.type == LOGICAL_PROJECTION) return is_free && !Draws(node);
  if (node.type == LOGICAL_AGGREGATE_AND_GROUP_BY) return node.expressions.empty() && !Draws(node);
  if (node.type != LOGICAL_COMPARISON_JOIN || Draws(node)) return false;
  const JoinType type = node.Cast<LogicalComparisonJoin>().join_type;
  return input == 0 ? type == JoinType::RIGHT_SEMI || type == JoinType::RIGHT_ANTI
                    : type == JoinType::SEMI || type == JoinType::ANTI || type == JoinType::MARK;
}

void PlantSemiJoins(LogicalOperator& node, bool is_free) {
  for (size_t input = 0; input < node.children.size(); ++input) {
    LogicalOperator& child = *node.children[input];
    const bool ignores_repeats = IgnoresRepeats(node, input, is_free);
    if (ignores_repeats && node.type != LOGICAL_COMPARISON_JOIN && child.type == LOGICAL_COMPARISON_JOIN)
      KeepOneSide(node, child.Cast<LogicalComparisonJoin>());
    PlantSemiJoins(child, ignores_repeats);
  }
}

}  // namespace

duckdb::OptimizerExtension SemiJoinsExtension() {
  duckdb::OptimizerExtension extension;
  extension.optimize_function = [](auto& /*input*/, auto& root) { PlantSemiJoins(*root, /*is_free=*/false); };
  return extension;
}

}  // namespace skep::engine
