#include "engine/duckdb/shared_aggregates.h"

#include <algorithm>

#include "base/overloaded.h"
#include "plan/same_scan.h"
#include "plan/traverse.h"

namespace skep::engine {
namespace {

using namespace plan;

/// Pairs the columns of a copy with those of its original, for as long as the two plans prove equal.
class Matcher {
 public:
  bool Match(const Plan& original, const Plan& copy) {
    const Overloaded match{
        [&](const Scan& a, const Scan& b) {
          scans_.emplace_back(&a, &b);
          return a.table == b.table && a.columns.size() == b.columns.size();
        },
        [&](const Filter& a, const Filter& b) { return Match(*a.input, *b.input) && Match(a.condition, b.condition); },
        [&](const Project& a, const Project& b) { return Match(*a.input, *b.input) && Match(a.outputs, b.outputs); },
        [&](const Join& a, const Join& b) {
          return a.kind == b.kind && Match(*a.left, *b.left) && Match(*a.right, *b.right) &&
                 Match(a.condition, b.condition);
        },
        [&](const Aggregate& a, const Aggregate& b) { return MatchGroups(a, b) && Match(a.aggregates, b.aggregates); },
        [&](const SetOperation& a, const SetOperation& b) {
          return a.kind == b.kind && a.all == b.all &&
                 std::ranges::equal(a.inputs, b.inputs, [&](const auto& x, const auto& y) { return Match(*x, *y); });
        },
        [](const auto&, const auto&) { return false; }};
    if (!std::visit(match, original.node, copy.node)) return false;
    for (size_t i = 0; i < copy.columns.size(); ++i) originals_[copy.columns[i].id] = Ref(original.columns[i]);
    return true;
  }

  bool MatchGroups(const Aggregate& a, const Aggregate& b) {
    const auto is_plain = [](const Aggregate& aggregate) {
      return aggregate.grouping_sets.empty() && !aggregate.grouping_id && aggregate.row_order.empty();
    };
    return is_plain(a) && is_plain(b) && Match(*a.input, *b.input) && Match(a.keys, b.keys);
  }

  /// Left for last, as their lists of files may be long.
  bool MatchScans() const {
    return std::ranges::all_of(scans_, [](const auto& pair) { return GiveSameRows(*pair.first, *pair.second); });
  }

  /// An expression of the copy over the original's columns. Null if it depends on an outer query, or if it matters how
  /// often or for which rows it is computed.
  ExprPtr Translate(const ExprPtr& expr) const {
    const auto is_foreign = [&](const Expr& part) {
      if (const auto* call = part.As<AggregateCall>()) return call->aggregator != nullptr;  // It may fail.
      return part.As<ColumnRef>() != nullptr && !originals_.contains(part.As<ColumnRef>()->id);
    };
    return IsPure(*expr) && !AnyPart(*expr, is_foreign) ? Substitute(expr, originals_) : nullptr;
  }

 private:
  bool Match(const ExprPtr& original, const ExprPtr& copy) const {
    if (!original || !copy) return original == copy;
    const ExprPtr translated = Translate(copy);
    return translated && SameExpr(*original, *translated);
  }

  bool Match(std::span<const Assignment> original, std::span<const Assignment> copy) const {
    return std::ranges::equal(original, copy, [&](const auto& a, const auto& b) { return Match(a.expr, b.expr); });
  }

  std::map<ColumnId, ExprPtr> originals_;
  std::vector<std::pair<const Scan*, const Scan*>> scans_;
};

class Finder {
 public:
  /// The inside of a copy never runs, and the input of a script runs as a query of its own.
  PlanPtr Visit(const PlanPtr& plan) {
    if (plan->As<Transform>() != nullptr) return plan;
    if (const auto* aggregate = plan->As<Aggregate>()) {
      if (std::ranges::any_of(families_, [&](Family& family) { return Join(family, *aggregate); })) return plan;
      Family family{.merged = *aggregate};
      constexpr uint64_t kFewestBytes = uint64_t{1} << 20;  // Less is as quick to read again.
      if (InputBytes(plan) >= kFewestBytes && Join(family, *aggregate)) families_.push_back(std::move(family));
    }
    Plan::Node node = plan->node;
    ForEachInput(node, [&](const PlanPtr& input) { Visit(input); });
    MapSubqueries(node, [&](const PlanPtr& subquery) { return Visit(subquery); });
    return plan;
  }

  SharedAggregates Finish() {
    SharedAggregates shared;
    for (auto& [merged, members] : families_) {
      if (members.size() < 2) continue;
      for (auto& [member, outputs] : members) shared.uses[member] = {shared.tables.size(), std::move(outputs)};
      shared.tables.push_back(MakePlan(std::move(merged)));
    }
    return shared;
  }

 private:
  struct Family {
    Aggregate merged;
    std::map<const Aggregate*, std::vector<Assignment>> members;
  };

  static bool Join(Family& family, const Aggregate& aggregate) {
    Matcher matcher;
    if (!matcher.MatchGroups(family.merged, aggregate)) return false;
    std::vector<Assignment> calls = aggregate.aggregates;
    for (Assignment& call : calls) call.expr = matcher.Translate(call.expr);
    if (std::ranges::count(calls, nullptr, &Assignment::expr) > 0 || !matcher.MatchScans()) return false;

    std::vector<Assignment> outputs;
    for (const Assignment& key : aggregate.keys)
      outputs.push_back({key.column, Ref(family.merged.keys[outputs.size()].column)});
    std::vector<Assignment>& known = family.merged.aggregates;
    for (const Assignment& call : calls) {
      auto same =
          std::ranges::find_if(known, [&](const Assignment& other) { return SameExpr(*other.expr, *call.expr); });
      if (same == known.end()) same = known.insert(same, call);
      outputs.push_back({call.column, Ref(same->column)});
    }
    family.members[&aggregate] = std::move(outputs);
    return true;
  }

  std::vector<Family> families_;
};

}  // namespace

SharedAggregates FindSharedAggregates(const PlanPtr& plan) {
  Finder finder;
  finder.Visit(plan);
  return finder.Finish();
}

}  // namespace skep::engine
