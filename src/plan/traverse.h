#pragma once

// Ways over a plan that do not care what its nodes mean.

#include <functional>
#include <map>
#include <set>
#include <span>

#include "plan/plan.h"

namespace skep::plan {

using ColumnSet = std::set<ColumnId>;

/// Visit one node's own inputs, or its own expressions, which they may change.
void ForEachInput(Plan::Node& node, const std::function<void(PlanPtr&)>& visit);
void ForEachExpr(Plan::Node& node, const std::function<void(ExprPtr&)>& visit);

/// `plan` with each input replaced.
PlanPtr MapInputs(const PlanPtr& plan, const std::function<PlanPtr(const PlanPtr&)>& map);
/// Replaces the plans of the subqueries in one node's expressions.
void MapSubqueries(Plan::Node& node, const std::function<PlanPtr(const PlanPtr&)>& map);

/// Visits every node, those of subqueries too.
void ForEachNode(const PlanPtr& plan, const std::function<void(const Plan&)>& visit);

/// Adds the columns that `expr` refers to, from inside its subqueries too.
void CollectColumns(const Expr& expr, ColumnSet& columns);
bool UsesOnly(const Expr& expr, const ColumnSet& allowed);
ColumnSet IdsOf(std::span<const Column> columns);
bool HasSubquery(const Expr& expr);
/// Whether `expr` gives the same wherever and however often it is computed, and is safe on rows that no one asked for.
bool IsPure(const Expr& expr);

/// `expr` with the given columns replaced. Does not enter a subquery's plan.
ExprPtr Substitute(const ExprPtr& expr, const std::map<ColumnId, ExprPtr>& definitions);

/// Outputs that pass `columns` on.
std::vector<Assignment> PassOn(std::span<const Column> columns);
/// `plan` with exactly these of its columns, in this order.
PlanPtr WithColumns(const PlanPtr& plan, std::span<const Column> columns);

/// Whether the rows come in the order of a Sort.
bool IsSorted(const Plan& plan);

/// The total size of the files that the scans of a prepared plan read.
uint64_t InputBytes(const PlanPtr& plan);

}  // namespace skep::plan
