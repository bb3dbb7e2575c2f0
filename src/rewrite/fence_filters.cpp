#include <algorithm>

#include "plan/traverse.h"
#include "rewrite/passes.h"

namespace skep::rewrite {
namespace {

using namespace plan;

constexpr size_t kMaxCopies = 2000;
constexpr size_t kMaxFilters = 24;

/// What a column's definition comes to once the definitions below it are spelled out.
struct Growth {
  size_t references = 1;
  size_t filters = 0;  ///< How many of those definitions stand right above a filter. Their copies are all compared.
};
using Copies = std::map<ColumnId, Growth>;

Growth GrowthOf(const Expr& expr, const Copies& copies) {
  if (const auto* column = expr.As<ColumnRef>()) return copies.contains(column->id) ? copies.at(column->id) : Growth();
  Growth sum{.references = 0};
  for (const ExprPtr& arg : expr.args) {
    const auto [references, filters] = GrowthOf(*arg, copies);
    sum = {sum.references + references, std::max(sum.filters, filters)};
  }
  return sum;
}

/// From `(a = 1 AND b = 2) OR ...` DuckDB derives a condition for each column, in time by the square of the length. It
/// does not look into a COALESCE. The key of a join must stay in sight.
ExprPtr WithLongListsHidden(const ExprPtr& condition) {
  constexpr size_t kLongList = 64;
  const auto may_join = [](const Expr& part) {
    return part.Is(Operator::kEqual) && part.args[0]->constant() == nullptr && part.args[1]->constant() == nullptr;
  };
  std::vector<ExprPtr> parts = SplitConjunction(condition);
  for (ExprPtr& part : parts) {
    if (part->Is(Operator::kOr) && part->args.size() > kLongList && part->args[0]->Is(Operator::kAnd) &&
        !AnyPart(*part, may_join)) {
      part = MakeExpr(part->type, Operator::kCoalesce, {part, MakeConstant(part->type, Value(false))});
    }
  }
  return MakeConjunction(std::move(parts));
}

/// `rand() < 0.1` must be drawn for each of these rows, and not for those that they were joined or grouped from.
PlanPtr WithDrawsFenced(const Filter& filter) {
  std::vector<ExprPtr> certain;
  std::vector<ExprPtr> drawn;
  for (const ExprPtr& part : SplitConjunction(filter.condition)) (Draws(*part) ? drawn : certain).push_back(part);
  if (drawn.empty() || filter.input->As<Scan>() != nullptr) return MakePlan(filter);
  const PlanPtr rows = certain.empty() ? filter.input : MakePlan(Filter{filter.input, MakeConjunction(certain)});
  return MakePlan(Filter{MakePlan(Limit{rows, UINT64_MAX}), MakeConjunction(drawn)});
}

PlanPtr Fence(const PlanPtr& plan, Copies& copies) {
  Plan::Node node = plan->node;
  MapSubqueries(node, [&](const PlanPtr& subquery) { return Fence(subquery, copies); });
  ForEachInput(node, [&](PlanPtr& input) { input = Fence(input, copies); });
  if (auto* filter = std::get_if<Filter>(&node))
    return WithDrawsFenced({filter->input, WithLongListsHidden(filter->condition)});
  PlanPtr result = MakePlan(std::move(node));
  if (plan->As<Project>() == nullptr && plan->As<Aggregate>() == nullptr) return result;

  const bool is_filtered = plan->As<Project>() != nullptr && plan->As<Project>()->input->As<Filter>() != nullptr;
  bool is_too_large = false;
  for (const auto& [column, expr] : plan->As<Project>() ? plan->As<Project>()->outputs : plan->As<Aggregate>()->keys) {
    Growth growth = GrowthOf(*expr, copies);
    if (is_filtered && !expr->args.empty()) ++growth.filters;
    copies[column.id] = growth;
    is_too_large |= growth.references > kMaxCopies || growth.filters > kMaxFilters;
  }
  if (!is_too_large) return result;
  for (const Column& column : plan->columns) copies.erase(column.id);
  return MakePlan(Limit{result, UINT64_MAX});
}

}  // namespace

PlanPtr FenceFilters(const PlanPtr& plan) {
  Copies copies;
  return Fence(plan, copies);
}

}  // namespace skep::rewrite
