#include "base/overloaded.h"
#include "plan/traverse.h"
#include "rewrite/passes.h"

namespace skep::rewrite {
namespace {

using namespace plan;

template <typename Item>
void KeepPositions(std::vector<Item>& items, const std::vector<Column>& columns, const ColumnSet& needed) {
  std::vector<Item> kept;
  for (size_t i = 0; i < items.size(); ++i) {
    if (needed.contains(columns[i].id)) kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
}

/// The result has at least the `needed` columns of `plan`.
PlanPtr Prune(const PlanPtr& plan, ColumnSet needed);

PlanPtr PruneTo(const PlanPtr& plan, const std::vector<Column>& columns) {
  return WithColumns(Prune(plan, IdsOf(columns)), columns);
}

/// EXISTS looks at no column.
ExprPtr WithoutUnseenColumns(const ExprPtr& expr) {
  const auto* subquery = expr->As<Subquery>();
  if (subquery == nullptr || subquery->kind != Subquery::Kind::kExists) return nullptr;
  return MakeExpr(expr->type, Subquery{subquery->kind, WithColumns(subquery->plan, {})});
}

PlanPtr PruneSetOperation(SetOperation operation, ColumnSet needed) {
  const std::vector<Column> all = operation.columns;
  if (operation.kind != SetOperation::Kind::kUnion || !operation.all) needed = IdsOf(all);
  for (PlanPtr& input : operation.inputs) {
    std::vector<Column> columns = input->columns;
    KeepPositions(columns, all, needed);
    input = PruneTo(input, columns);
  }
  KeepPositions(operation.columns, all, needed);
  return MakePlan(std::move(operation));
}

PlanPtr Prune(const PlanPtr& plan, ColumnSet needed) {
  if (const auto* operation = plan->As<SetOperation>()) return PruneSetOperation(*operation, std::move(needed));
  const auto is_unused = [&](const auto& item) { return !needed.contains(item.column.id); };
  Plan::Node node = plan->node;
  if (auto* transform = std::get_if<Transform>(&node)) {
    std::erase_if(transform->columns, is_unused);
    transform->input = PruneColumns(transform->input);
    return MakePlan(std::move(node));
  }
  std::visit(Overloaded{[&](Scan& scan) { std::erase_if(scan.columns, is_unused); },
                        [&](Values& values) {
                          for (std::vector<ExprPtr>& row : values.rows) KeepPositions(row, plan->columns, needed);
                          KeepPositions(values.columns, plan->columns, needed);
                        },
                        [&](Project& project) {
                          std::erase_if(project.outputs, is_unused);
                          needed.clear();
                        },
                        [&](Aggregate& aggregate) {
                          std::erase_if(aggregate.aggregates, is_unused);
                          needed.clear();
                        },
                        [&](Window& window) { std::erase_if(window.calls, is_unused); }, [](auto&) {}},
             node);
  if (const auto* window = std::get_if<Window>(&node); window != nullptr && window->calls.empty()) {
    return Prune(window->input, std::move(needed));
  }
  ForEachExpr(node, [](ExprPtr& expr) { expr = ReplaceParts(expr, WithoutUnseenColumns); });
  MapSubqueries(node, PruneColumns);
  ForEachExpr(node, [&](const ExprPtr& expr) { CollectColumns(*expr, needed); });
  ForEachInput(node, [&](PlanPtr& input) { input = Prune(input, needed); });
  return MakePlan(std::move(node));
}

}  // namespace

PlanPtr PruneColumns(const PlanPtr& plan) { return PruneTo(plan, plan->columns); }

}  // namespace skep::rewrite
