// Carries conditions down to the scans, to prune partitions there. The filters themselves stay where they are: moving
// them is the engine's business.

#include <algorithm>

#include "base/overloaded.h"
#include "functions/functions.h"
#include "plan/traverse.h"
#include "rewrite/partition_filter.h"
#include "rewrite/passes.h"

namespace skep::rewrite {
namespace {

using namespace plan;

/// A row that fails one of these cannot affect the result.
using Conditions = std::vector<ExprPtr>;

bool IsDeeperThan(const Expr& expr, int depth) {
  return depth < 0 || std::ranges::any_of(expr.args, [&](const ExprPtr& arg) { return IsDeeperThan(*arg, depth - 1); });
}

/// A condition that doubles or deepens at each of many views would otherwise grow without bound.
bool IsSmall(const Expr& expr) {
  size_t parts = 0;
  return !AnyPart(expr, [&](const Expr&) { return ++parts > 20'000; }) && !IsDeeperThan(expr, 48);
}

void Add(Conditions& conditions, const ExprPtr& condition) {
  std::ranges::copy_if(SplitConjunction(condition), std::back_inserter(conditions),
                       [](const ExprPtr& part) { return IsSmall(*part) && IsPure(*part); });
}

Conditions Over(Conditions conditions, const ColumnSet& columns) {
  std::erase_if(conditions, [&](const ExprPtr& condition) { return !UsesOnly(*condition, columns); });
  return conditions;
}

/// The conditions on `outputs`, in terms of what defines them.
Conditions Through(const Conditions& conditions, const std::vector<Assignment>& outputs) {
  std::map<ColumnId, ExprPtr> definitions;
  ColumnSet defined;
  for (const auto& [column, expr] : outputs) {
    definitions[column.id] = expr;
    defined.insert(column.id);
  }
  Conditions result;
  for (const ExprPtr& condition : Over(conditions, defined)) Add(result, Substitute(condition, definitions));
  return result;
}

/// What `a.dt = b.dt` and the conditions on `a.dt` imply for `b.dt`.
Conditions Across(const Conditions& conditions, const Conditions& equalities, const ColumnSet& other_side) {
  std::vector<Assignment> equal;
  for (const ExprPtr& equality : equalities) {
    if (!equality->Is(Operator::kEqual)) continue;
    for (const size_t side : {0, 1}) {
      const auto* column = equality->args[side]->As<ColumnRef>();
      const ExprPtr& twin = equality->args[1 - side];
      // Equal floating-point values may still print differently.
      if (column != nullptr && !twin->type.IsFloating() && twin->constant() == nullptr && UsesOnly(*twin, other_side)) {
        equal.push_back({{.id = column->id}, twin});
      }
    }
  }
  return Through(conditions, equal);
}

/// The conditions for one side of a join. `is_kept`: its rows stay without a match. `is_padded`: it becomes NULLs for
/// a row of the other side without one.
Conditions ForSide(const Join& join, const Conditions& above, const Plan& side, bool is_kept, bool is_padded) {
  const ColumnSet columns = IdsOf(side.columns);
  Conditions result = Over(above, columns);
  if (is_padded) {
    // Dropping a row pads its partners instead, so the padding must fail too.
    std::erase_if(result, [](const ExprPtr& condition) {
      return functions::Evaluate(*condition, [](ColumnId) { return Value(); }) == Value(true);
    });
  }
  if (is_kept) return result;
  Conditions on;
  Add(on, join.condition);
  Conditions known = on;
  std::ranges::copy(above, std::back_inserter(known));
  std::ranges::copy(Over(on, columns), std::back_inserter(result));
  const Plan& other = &side == join.left.get() ? *join.right : *join.left;
  std::ranges::copy(Across(Over(known, IdsOf(other.columns)), is_padded ? on : known, columns),
                    std::back_inserter(result));
  return result;
}

/// A window sees whole partitions of rows, so only conditions on its keys pass.
ColumnSet CommonKeys(const Window& window) {
  ColumnSet keys = IdsOf(window.input->columns);
  for (const WindowCall& call : window.calls) {
    std::erase_if(keys, [&](ColumnId id) {
      return std::ranges::none_of(call.partition_by, [&](const ExprPtr& key) {
        return key->As<ColumnRef>() && key->As<ColumnRef>()->id == id;
      });
    });
  }
  return keys;
}

PlanPtr Choose(const PlanPtr& plan, Conditions conditions, const Context& context) {
  const auto descend = [&](PlanPtr& input, Conditions known) { input = Choose(input, std::move(known), context); };
  const Overloaded choose{
      [&](Scan& scan) { scan.parts = std::make_shared<std::vector<ScanPart>>(ListParts(scan, conditions, context)); },
      [](Values&) {},
      [&](Filter& filter) {
        std::vector<ExprPtr> rest = SplitConjunction(filter.condition);
        if (const auto* scan = filter.input->As<Scan>()) {
          // Pruning settles these, so no row needs them again.
          const auto settled = std::ranges::stable_partition(
              rest, [&](const ExprPtr& part) { return !IsPartitionCondition(*part, *scan); });
          conditions.insert(conditions.begin(), settled.begin(), settled.end());
          rest.erase(settled.begin(), settled.end());
        }
        filter.condition = MakeConjunction(std::move(rest));
        Add(conditions, filter.condition);
        descend(filter.input, conditions);
      },
      [&](Project& project) { descend(project.input, Through(conditions, project.outputs)); },
      [&](Join& join) {
        const bool keeps_left = join.kind == Join::Kind::kLeft || join.kind == Join::Kind::kFull;
        const bool keeps_right = join.kind == Join::Kind::kRight || join.kind == Join::Kind::kFull;
        Conditions right = ForSide(join, conditions, *join.right, keeps_right, keeps_left);
        descend(join.left, ForSide(join, conditions, *join.left, keeps_left, keeps_right));
        descend(join.right, std::move(right));
      },
      [&](Aggregate& aggregate) {
        const bool passes = aggregate.grouping_sets.empty() && !aggregate.keys.empty();
        descend(aggregate.input, passes ? Through(conditions, aggregate.keys) : Conditions());
      },
      [&](Window& window) { descend(window.input, Over(conditions, CommonKeys(window))); },
      [&](SetOperation& operation) {
        for (PlanPtr& input : operation.inputs) {
          std::vector<Assignment> outputs;
          for (const Column& column : input->columns)
            outputs.push_back({operation.columns[outputs.size()], Ref(column)});
          descend(input, Through(conditions, outputs));
        }
      },
      [&](Transform& transform) { descend(transform.input, {}); },
      [&](Limit& limit) { descend(limit.input, limit.is_sample ? conditions : Conditions()); },
      [&](auto& keeps_rows) { descend(keeps_rows.input, conditions); }};

  Plan::Node node = plan->node;
  MapSubqueries(node, [&](const PlanPtr& subquery) { return ChooseFiles(subquery, context); });
  std::visit(choose, node);
  if (const auto* filter = std::get_if<Filter>(&node); filter != nullptr && !filter->condition) return filter->input;
  return MakePlan(std::move(node));
}

}  // namespace

PlanPtr ChooseFiles(const PlanPtr& plan, const Context& context) { return Choose(plan, {}, context); }

}  // namespace skep::rewrite
