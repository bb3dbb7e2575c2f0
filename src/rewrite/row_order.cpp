#include <algorithm>

#include "base/overloaded.h"
#include "functions/aggregator.h"
#include "plan/traverse.h"
#include "rewrite/passes.h"

namespace skep::rewrite {
namespace {

using namespace plan;

bool KeepsOrder(const Plan& plan) {
  return plan.As<Filter>() != nullptr || plan.As<Project>() != nullptr || plan.As<Generate>() != nullptr;
}

bool Collects(const Aggregate& aggregate) {
  return std::ranges::any_of(aggregate.aggregates, [](const Assignment& call) {
    return call.expr->As<AggregateCall>()->kind == AggregateKind::kCollect;
  });
}

/// A user's aggregate may depend on the order of its rows. That costs memory, so it gets one only after a sort.
void FollowSort(Aggregate& aggregate) {
  for (Assignment& assignment : aggregate.aggregates) {
    AggregateCall call = *assignment.expr->As<AggregateCall>();
    if (!call.aggregator || !call.aggregator->follows_sort() || !IsSorted(*aggregate.input)) continue;
    call.kind = AggregateKind::kCollect;
    assignment.expr = MakeExpr(assignment.expr->type, std::move(call), assignment.expr->args);
  }
}

/// The order in which one Hive reducer yields the rows of an Aggregate, Window or distinct set operation.
std::vector<SortKey> ReducerOrder(const Plan& plan) {
  std::vector<SortKey> keys;
  const auto* operation = plan.As<SetOperation>();
  if (const auto* aggregate = plan.As<Aggregate>()) {
    for (const Assignment& key : aggregate->keys) keys.push_back({Ref(key.column)});
    if (aggregate->grouping_id) keys.push_back({Ref(*aggregate->grouping_id)});
  } else if (const auto* window = plan.As<Window>()) {
    for (const ExprPtr& key : window->calls.back().partition_by) keys.push_back({key});
    keys.push_back({Ref(window->calls.back().column)});  // See NumberRows.
  } else if (operation != nullptr && (!operation->all || operation->kind != SetOperation::Kind::kUnion)) {
    for (const Column& column : plan.columns) keys.push_back({Ref(column)});
  }
  return keys;
}

/// The scan whose rows `plan` passes on one by one, or null.
const Scan* ScanBeneath(const Plan& plan) {
  if (const auto* filter = plan.As<Filter>()) return ScanBeneath(*filter->input);
  if (const auto* project = plan.As<Project>()) return ScanBeneath(*project->input);
  return plan.As<Scan>();
}

bool IsUnionOverOneTable(const Plan& plan) {
  const auto* operation = plan.As<SetOperation>();
  if (operation == nullptr || operation->kind != SetOperation::Kind::kUnion || !operation->all) return false;
  const Scan* first = ScanBeneath(*operation->inputs[0]);
  return std::ranges::all_of(operation->inputs, [&](const PlanPtr& input) {
    const Scan* scan = ScanBeneath(*input);
    return scan != nullptr && scan->database == first->database && scan->table == first->table;
  });
}

class OrderSettler {
 public:
  OrderSettler(bool as_one_reducer, ColumnFactory& columns) : as_one_reducer_(as_one_reducer), columns_(columns) {}

  /// Leaves a Sort exactly where the order of the rows `is_seen`.
  PlanPtr PlaceSorts(const PlanPtr& plan, bool is_seen) {
    if (const auto* sort = plan->As<Sort>(); sort != nullptr && !is_seen) return PlaceSorts(sort->input, false);
    Plan::Node node = plan->node;
    MapSubqueries(node, [&](const PlanPtr& subquery) { return PlaceSorts(subquery, false); });
    auto* aggregate = std::get_if<Aggregate>(&node);
    if (aggregate != nullptr) FollowSort(*aggregate);
    if (aggregate != nullptr && Collects(*aggregate)) {
      aggregate->input = CarryOrder(SettleRowOrder(aggregate->input, true, columns_), aggregate->row_order, false);
    } else if (auto* transform = std::get_if<Transform>(&node)) {
      transform->input = SettleRowOrder(transform->input, true, columns_);  // A script may rely on a reducer's order.
    } else {
      const auto* operation = plan->As<SetOperation>();
      const bool passes_on = KeepsOrder(*plan) || (operation != nullptr && ReducerOrder(*plan).empty());
      const bool sees_input = plan->As<Limit>() != nullptr || (is_seen && passes_on);
      ForEachInput(node, [&](PlanPtr& input) { input = PlaceSorts(input, sees_input); });
    }
    if (auto* limit = std::get_if<Limit>(&node); limit != nullptr && as_one_reducer_) {
      // Only in a small result does anyone notice which rows it has, and a large one would take long to sort.
      constexpr uint64_t kSmallResult = 100'000;
      if (std::max(limit->count, limit->offset) <= kSmallResult)
        limit->input = Interleave(limit->input, limit->count + limit->offset);
    }
    if (!is_seen || !as_one_reducer_) return MakePlan(std::move(node));
    if (auto* window = std::get_if<Window>(&node)) NumberRows(*window);
    PlanPtr result = MakePlan(std::move(node));
    std::vector<SortKey> keys = ReducerOrder(*result);
    return keys.empty() ? result : MakePlan(Sort{result, std::move(keys)});
  }

 private:
  /// Hive reads a table once for all the inputs of a UNION ALL, and hands each row to them in turn. This gives the
  /// first `rows` rows of such a union that order.
  PlanPtr Interleave(const PlanPtr& plan, uint64_t rows) {
    if (plan->As<Project>() != nullptr)
      return MapInputs(plan, [&](const PlanPtr& input) { return Interleave(input, rows); });
    if (!IsUnionOverOneTable(*plan)) return plan;
    SetOperation operation = *plan->As<SetOperation>();
    int64_t turn = 0;
    for (PlanPtr& input : operation.inputs) {
      std::vector<SortKey> ordinal;
      Project numbered{MakePlan(Limit{CarryOrder(input, ordinal, true), rows}), PassOn(input->columns)};
      numbered.outputs.push_back({columns_.New("ordinal", TypeKind::kBigint), ordinal[0].expr});
      numbered.outputs.push_back(
          {columns_.New("turn", TypeKind::kBigint), MakeConstant(TypeKind::kBigint, Value(turn++))});
      input = MakePlan(std::move(numbered));
    }
    std::vector<SortKey> keys;
    for (const char* name : {"ordinal", "turn"}) {
      keys.push_back({Ref(operation.columns.emplace_back(columns_.New(name, TypeKind::kBigint)))});
    }
    return WithColumns(MakePlan(Sort{MakePlan(std::move(operation)), std::move(keys)}), plan->columns);
  }

  /// Adds a last call that tells in which order the window took its rows, even those that its keys do not tell apart.
  void NumberRows(Window& window) {
    WindowCall number = window.calls.back();
    number.column = columns_.New("row_number", TypeKind::kBigint);
    number.call = MakeExpr(TypeKind::kBigint, AggregateCall{AggregateKind::kRowNumber, "row_number"});
    number.frame = {};
    window.calls.push_back(std::move(number));
  }

  /// Adds columns to `plan` that give the order of its rows, and appends them to `keys`. An engine keeps no order on
  /// the way into a parallel aggregation, but it can sort each group.
  PlanPtr CarryOrder(const PlanPtr& plan, std::vector<SortKey>& keys, bool is_limited) {
    const auto new_ordinal = [&] {
      const Column column = columns_.New("ordinal", TypeKind::kBigint);
      keys.push_back({Ref(column)});
      return column;
    };
    if (const auto* sort = plan->As<Sort>()) return CarrySortKeys(*sort, keys, is_limited);
    const size_t first_key = keys.size();
    const Overloaded carry{
        [&](Scan& scan) { scan.columns.push_back({new_ordinal(), ScanColumn::Source::kRowOrder}); },
        [&](Transform& transform) { transform.columns.push_back({new_ordinal(), ScanColumn::Source::kRowOrder}); },
        [&](Values& values) {
          values.columns.push_back(new_ordinal());
          int64_t ordinal = 0;
          for (auto& row : values.rows) row.push_back(MakeConstant(TypeKind::kBigint, Value(ordinal++)));
        },
        [&](Filter& filter) { filter.input = CarryOrder(filter.input, keys, is_limited); },
        [&](Limit& limit) { limit.input = CarryOrder(limit.input, keys, true); },
        [&](Project& project) {
          project.input = CarryOrder(project.input, keys, is_limited);
          for (const SortKey& key : std::span(keys).subspan(first_key)) {
            project.outputs.push_back({{key.expr->As<ColumnRef>()->id, "order", key.expr->type}, key.expr});
          }
        },
        [&](Generate& generate) {
          generate.input = CarryOrder(generate.input, keys, is_limited);
          generate.position = new_ordinal();
        },
        [&](Join& join) {
          join.left = CarryOrder(join.left, keys, false);
          if (join.kind != Join::Kind::kLeftSemi) join.right = CarryOrder(join.right, keys, false);
        },
        [](auto&) {}};
    Plan::Node node = plan->node;
    std::visit(carry, node);
    return MakePlan(std::move(node));
  }

  PlanPtr CarrySortKeys(const Sort& sort, std::vector<SortKey>& keys, bool is_limited) {
    Project project{sort.input, PassOn(sort.input->columns)};
    std::vector<SortKey> carried = sort.keys;
    for (SortKey& key : carried) {
      project.outputs.push_back({columns_.New("order", key.expr->type), key.expr});
      key.expr = Ref(project.outputs.back().column);
      keys.push_back(key);
    }
    PlanPtr result = MakePlan(std::move(project));
    return is_limited ? MakePlan(Sort{result, std::move(carried)}) : result;
  }

  bool as_one_reducer_;
  ColumnFactory& columns_;
};

}  // namespace

PlanPtr SettleRowOrder(const PlanPtr& plan, bool as_one_reducer, ColumnFactory& columns) {
  return OrderSettler(as_one_reducer, columns).PlaceSorts(plan, true);
}

}  // namespace skep::rewrite
