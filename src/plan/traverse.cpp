#include "plan/traverse.h"

#include <algorithm>

#include "base/overloaded.h"

namespace skep::plan {

void ForEachInput(Plan::Node& node, const std::function<void(PlanPtr&)>& visit) {
  const Overloaded inputs{[](Scan&) {}, [](Values&) {},
                          [&](Join& join) {
                            visit(join.left);
                            visit(join.right);
                          },
                          [&](SetOperation& operation) { std::ranges::for_each(operation.inputs, visit); },
                          [&](auto& unary) { visit(unary.input); }};
  std::visit(inputs, node);
}

void ForEachExpr(Plan::Node& node, const std::function<void(ExprPtr&)>& visit) {
  const auto visit_all = [&](auto& items) {
    for (auto& item : items) visit(item.expr);
  };
  const Overloaded exprs{[&](Values& values) {
                           for (auto& row : values.rows) std::ranges::for_each(row, visit);
                         },
                         [&](Filter& filter) { visit(filter.condition); },
                         [&](Project& project) { visit_all(project.outputs); },
                         [&](Join& join) {
                           if (join.condition) visit(join.condition);
                         },
                         [&](Aggregate& aggregate) {
                           visit_all(aggregate.keys);
                           visit_all(aggregate.aggregates);
                           visit_all(aggregate.row_order);
                         },
                         [&](Window& window) {
                           for (WindowCall& call : window.calls) {
                             visit(call.call);
                             std::ranges::for_each(call.partition_by, visit);
                             visit_all(call.order_by);
                           }
                         },
                         [&](Generate& generate) { visit(generate.rows); },
                         [&](Sort& sort) { visit_all(sort.keys); },
                         [](Scan&) {},
                         [](SetOperation&) {},
                         [](Limit&) {},
                         [](Transform&) {}};
  std::visit(exprs, node);
}

PlanPtr MapInputs(const PlanPtr& plan, const std::function<PlanPtr(const PlanPtr&)>& map) {
  Plan::Node node = plan->node;
  ForEachInput(node, [&](PlanPtr& input) { input = map(input); });
  return MakePlan(std::move(node));
}

void MapSubqueries(Plan::Node& node, const std::function<PlanPtr(const PlanPtr&)>& map) {
  const std::function<ExprPtr(const ExprPtr&)> replace = [&](const ExprPtr& part) -> ExprPtr {
    const auto* subquery = part->As<Subquery>();
    if (subquery == nullptr) return nullptr;
    std::vector<ExprPtr> args;
    for (const ExprPtr& arg : part->args) args.push_back(ReplaceParts(arg, replace));
    return MakeExpr(part->type, Subquery{subquery->kind, map(subquery->plan)}, std::move(args));
  };
  ForEachExpr(node, [&](ExprPtr& expr) { expr = ReplaceParts(expr, replace); });
}

void ForEachNode(const PlanPtr& plan, const std::function<void(const Plan&)>& visit) {
  visit(*plan);
  Plan::Node node = plan->node;
  ForEachInput(node, [&](const PlanPtr& input) { ForEachNode(input, visit); });
  ForEachExpr(node, [&](const ExprPtr& expr) {
    AnyPart(*expr, [&](const Expr& part) {
      if (const auto* subquery = part.As<Subquery>()) ForEachNode(subquery->plan, visit);
      return false;
    });
  });
}

void CollectColumns(const Expr& expr, ColumnSet& columns) {
  if (const auto* column = expr.As<ColumnRef>()) columns.insert(column->id);
  for (const ExprPtr& arg : expr.args) CollectColumns(*arg, columns);
  if (const auto* subquery = expr.As<Subquery>()) {
    const std::function<void(PlanPtr&)> collect = [&](const PlanPtr& plan) {
      Plan::Node node = plan->node;
      ForEachExpr(node, [&](const ExprPtr& inner) { CollectColumns(*inner, columns); });
      ForEachInput(node, collect);
    };
    PlanPtr plan = subquery->plan;
    collect(plan);
  }
}

bool UsesOnly(const Expr& expr, const ColumnSet& allowed) {
  ColumnSet used;
  CollectColumns(expr, used);
  return std::ranges::includes(allowed, used);
}

ColumnSet IdsOf(std::span<const Column> columns) {
  ColumnSet ids;
  for (const Column& column : columns) ids.insert(column.id);
  return ids;
}

bool HasSubquery(const Expr& expr) {
  return AnyPart(expr, [](const Expr& part) { return part.As<Subquery>() != nullptr; });
}

bool IsPure(const Expr& expr) {
  return !AnyPart(expr, [](const Expr& part) {
    const auto* call = part.As<Call>();
    return part.As<Subquery>() != nullptr || (call != nullptr && (!call->is_deterministic || call->can_fail));
  });
}

ExprPtr Substitute(const ExprPtr& expr, const std::map<ColumnId, ExprPtr>& definitions) {
  return ReplaceParts(expr, [&](const ExprPtr& part) -> ExprPtr {
    const auto* column = part->As<ColumnRef>();
    const auto found = column != nullptr ? definitions.find(column->id) : definitions.end();
    return found != definitions.end() ? found->second : nullptr;
  });
}

std::vector<Assignment> PassOn(std::span<const Column> columns) {
  std::vector<Assignment> outputs;
  for (const Column& column : columns) outputs.push_back({column, Ref(column)});
  return outputs;
}

PlanPtr WithColumns(const PlanPtr& plan, std::span<const Column> columns) {
  if (std::ranges::equal(plan->columns, columns, {}, &Column::id, &Column::id)) return plan;
  return MakePlan(Project{plan, PassOn(columns)});
}

bool IsSorted(const Plan& plan) {
  if (const auto* project = plan.As<Project>()) return IsSorted(*project->input);
  if (const auto* filter = plan.As<Filter>()) return IsSorted(*filter->input);
  if (const auto* limit = plan.As<Limit>()) return IsSorted(*limit->input);
  if (const auto* generate = plan.As<Generate>()) return IsSorted(*generate->input);
  return plan.As<Sort>() != nullptr;
}

uint64_t InputBytes(const PlanPtr& plan) {
  uint64_t bytes = 0;
  ForEachNode(plan, [&](const Plan& node) {
    if (node.As<Scan>() == nullptr) return;
    for (const ScanPart& part : *node.As<Scan>()->parts) {
      for (const DataFile& file : part.files) bytes += file.size;
    }
  });
  return bytes;
}

}  // namespace skep::plan
