#include "analyze/select.h"

#include <algorithm>

#include "analyze/aliases.h"
#include "analyze/calls.h"
#include "analyze/from.h"
#include "analyze/group_by.h"
#include "analyze/ordering.h"
#include "analyze/plan_building.h"
#include "analyze/select_list.h"
#include "analyze/table_functions.h"
#include "analyze/transform.h"
#include "analyze/windows.h"
#include "plan/traverse.h"

namespace skep::analyze {
namespace {

using Outputs = std::vector<plan::Assignment>;

Relation PlanFromWhere(const syntax::Select& select, const Surroundings& around) {
  Relation rows = select.from ? PlanFrom(*select.from, around) : Relation{plan::MakePlan(plan::Values{.rows = {{}}})};
  const ExprPtr where = select.where ? BindCondition(*select.where, {around, rows.scope, "WHERE"}) : nullptr;
  if (const auto& note = around.analysis.context().note_source; note && select.from)
    note(*select.from, rows.plan, where);
  rows.plan = Filtered(rows.plan, where);
  return rows;
}

std::optional<Grouping> StartGrouping(const syntax::Select& select, const syntax::Query& query, const Relation& rows,
                                      const Surroundings& around) {
  const auto aggregates = [&](const syntax::ExprPtr& expr) { return HasAggregate(*expr, around.analysis); };
  const bool selects_aggregate = std::ranges::any_of(select.items, aggregates, &syntax::SelectItem::expr);
  const bool uses_aggregate = select.having || std::ranges::any_of(query.order_by, aggregates, &syntax::SortKey::expr);
  if (!select.group_by && !selects_aggregate && !uses_aggregate) return std::nullopt;
  const Binding binding{around, rows.scope, "GROUP BY"};
  GroupKeys keys;
  if (select.group_by) {
    keys = BindGroupBy(*select.group_by, select.items, binding);
  } else if (select.distinct && !selects_aggregate) {
    // To Hive, DISTINCT is a GROUP BY of the select list, so HAVING sees those groups.
    for (const plan::Assignment& output : BindSelectList(select.items, binding).outputs) keys.Add(output.expr);
  }
  return Grouping(rows.plan, std::move(keys), around.analysis);
}

ExprPtr BindHaving(const syntax::Select& select, Binding binding) {
  if (!select.having) return nullptr;
  binding.place = "HAVING";
  binding.windows = nullptr;
  return BindWithAliases(*select.having, select.items, binding, BindCondition);
}

/// Has a key read the outputs that it repeats, instead of computing them again.
ExprPtr OverOutputs(const ExprPtr& key, const Outputs& outputs) {
  return plan::ReplaceParts(key, [&](const ExprPtr& part) -> ExprPtr {
    if (part->constant() != nullptr) return part;
    const auto output = std::ranges::find_if(outputs, [&](const auto& o) { return plan::SameExpr(*o.expr, *part); });
    return output != outputs.end() ? plan::Ref(output->column) : nullptr;
  });
}

bool MayNeed(const plan::Expr& key, const plan::Plan& input) {
  return RefersTo(key, input.columns) || plan::HasSubquery(key);
}

PlanPtr ProjectAndSort(const PlanPtr& input, Outputs outputs, bool distinct, std::vector<OrderKey> keys) {
  for (OrderKey& key : keys) key.key.expr = OverOutputs(key.key.expr, outputs);
  const auto unselected =
      std::ranges::find_if(keys, [&](const OrderKey& key) { return MayNeed(*key.key.expr, *input); });
  if (unselected == keys.end()) {
    return Sorted(distinct ? plan::MakePlan(plan::Aggregate{input, std::move(outputs)})
                           : plan::MakePlan(plan::Project{input, std::move(outputs)}),
                  keys);
  }
  if (distinct) {
    throw UserError(ErrorCode::kUnknownColumn, unselected->span,
                    "SELECT DISTINCT can be sorted only by what it selects");
  }
  std::vector<plan::Column> selected;
  for (const plan::Assignment& output : outputs) selected.push_back(output.column);
  std::ranges::move(plan::PassOn(input->columns), std::back_inserter(outputs));
  const PlanPtr sorted = Sorted(plan::MakePlan(plan::Project{input, std::move(outputs)}), keys);
  return plan::WithColumns(sorted, selected);
}

/// The script's inputs are a select list, and the query's order applies to its outputs.
Relation PlanScriptSelect(const syntax::Select& select, const syntax::Query& query, const Surroundings& around) {
  syntax::Select inputs = select;
  inputs.transform = nullptr;
  for (const syntax::ExprPtr& input : select.transform->inputs) inputs.items.push_back({.expr = input});
  const size_t distributions = around.analysis.distributions;
  const PlanPtr arguments = PlanSelect(inputs, {}, around).plan;
  const bool is_distributed = around.analysis.distributions > distributions;
  return Ordered(PlanTransform(*select.transform, arguments, is_distributed, around.analysis), query, around);
}

}  // namespace

Relation PlanSelect(const syntax::Select& select, const syntax::Query& query, const Surroundings& around) {
  if (select.transform) return PlanScriptSelect(select, query, around);
  const Relation rows = PlanFromWhere(select, around);

  // Every later clause may add aggregates and windows, so all are bound before any of their nodes is built.
  std::optional<Grouping> grouping = StartGrouping(select, query, rows, around);
  Windows windows(select, around.analysis);
  const Binding binding{around, rows.scope, "the select list", grouping ? &*grouping : nullptr, &windows};
  SelectList list = BindSelectList(select.items, binding);
  const ExprPtr having = BindHaving(select, binding);
  std::vector<OrderKey> keys = BindOrderKeys(query, list.names, binding);

  PlanPtr input = windows.Finish(grouping ? Filtered(grouping->Finish(), having) : rows.plan);
  if (list.generator) input = GenerateFrom(input, std::move(*list.generator), around.analysis);
  return {ProjectAndSort(input, std::move(list.outputs), select.distinct, std::move(keys)), std::move(list.names)};
}

}  // namespace skep::analyze
