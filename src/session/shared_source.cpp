#include "session/shared_source.h"

#include <algorithm>
#include <numeric>

#include "plan/traverse.h"
#include "rewrite/passes.h"
#include "session/stored_rows.h"

namespace skep::session {
namespace {

using namespace plan;

bool DependsOnTies(const WindowCall& window) {
  using enum AggregateKind;
  const AggregateKind kind = window.call->As<AggregateCall>()->kind;
  if (kind == kRank || kind == kDenseRank || kind == kPercentRank || kind == kCumeDist) return false;
  return kind >= kRowNumber ||
         (window.frame.unit == WindowFrame::Unit::kRows && (window.frame.start || window.frame.end));
}

/// What can be asked of `rows` before the rest of `where` is. Null for nothing.
ExprPtr ConditionOver(const Plan& rows, const ExprPtr& where) {
  const ColumnSet own = IdsOf(rows.columns);
  std::vector<ExprPtr> conditions = SplitConjunction(where);
  std::erase_if(conditions,
                [&](const ExprPtr& condition) { return !IsPure(*condition) || !UsesOnly(*condition, own); });
  return MakeConjunction(std::move(conditions));
}

/// The rows of `rows`, one of `copies`, that any of them wants. That spares the partitions which none reads.
PlanPtr WantedRows(const PlanPtr& rows, const std::map<PlanPtr, ExprPtr>& copies) {
  std::vector<ExprPtr> wishes;
  for (const auto& [copy, condition] : copies) {
    if (!condition) return rows;
    std::map<ColumnId, ExprPtr> own;
    for (const Column& column : copy->columns) own.emplace(column.id, Ref(rows->columns[own.size()]));
    wishes.push_back(Substitute(condition, own));
  }
  return MakePlan(Filter{rows, wishes.size() == 1 ? wishes[0] : MakeExpr(TypeKind::kBoolean, Operator::kOr, wishes)});
}

bool HasDraw(const Plan& node) {
  bool draws = false;
  Plan::Node parts = node.node;
  ForEachExpr(parts, [&](const ExprPtr& expr) { draws |= Draws(*expr); });
  return draws;
}

bool MayChange(const PlanPtr& plan) {
  bool may_change = false;
  ForEachNode(plan, [&](const Plan& node) {
    if (const auto* limit = node.As<Limit>()) may_change |= !limit->is_sample;
    if (const auto* window = node.As<Window>()) may_change |= std::ranges::any_of(window->calls, DependsOnTies);
    may_change |= node.As<Transform>() != nullptr || HasDraw(node);
  });
  return may_change;
}

}  // namespace

void SharedSource::AddUse(const PlanPtr& rows, const ExprPtr& where) {
  size_t next = 0;
  AddParts(rows, where, next);
}

/// Joins and lateral views are left to each use, as their results may be far larger than their inputs.
void SharedSource::AddParts(const PlanPtr& rows, const ExprPtr& where, size_t& next) {
  if (!MayChange(rows)) return;
  if (const auto* generate = rows->As<Generate>(); generate != nullptr && !HasDraw(*rows))
    return AddParts(generate->input, where, next);
  if (const auto* join = rows->As<Join>(); join != nullptr && !HasDraw(*rows)) {
    using enum Join::Kind;
    AddParts(join->left, join->kind == kRight || join->kind == kFull ? nullptr : where, next);
    return AddParts(join->right, join->kind == kLeft || join->kind == kFull ? nullptr : where, next);
  }
  if (next == parts_.size()) {
    std::vector<size_t>& positions = parts_.emplace_back().positions;
    positions.resize(rows->columns.size());
    std::iota(positions.begin(), positions.end(), 0);
  }
  parts_[next++].copies.emplace(rows, ConditionOver(*rows, where));
}

PlanPtr SharedSource::ReplaceParts(const PlanPtr& plan, const std::function<PlanPtr(Part&, const PlanPtr&)>& replace) {
  for (Part& part : parts_) {
    if (part.copies.contains(plan)) return replace(part, plan);
  }
  return MapInputs(plan, [&](const PlanPtr& input) { return ReplaceParts(input, replace); });
}

void SharedSource::NarrowTo(std::span<const PlanPtr> plans) {
  if (parts_.empty()) return;
  ColumnSet read;
  for (const PlanPtr& plan : plans) {
    const PlanPtr hollow =
        ReplaceParts(plan, [](Part&, const PlanPtr& copy) { return MakePlan(Values{copy->columns}); });
    ForEachNode(rewrite::PruneColumns(hollow), [&](const Plan& node) {
      if (node.As<Values>() != nullptr) read.merge(IdsOf(node.columns));
    });
  }
  for (Part& part : parts_) {
    std::erase_if(part.positions, [&](size_t position) {
      return std::ranges::none_of(part.copies,
                                  [&](const auto& copy) { return read.contains(copy.first->columns[position].id); });
    });
    if (part.positions.empty()) part.positions = {0};
  }
}

PlanPtr SharedSource::Apply(const PlanPtr& plan) {
  if (parts_.empty() || is_storing_) return plan;
  return ReplaceParts(plan, [&](Part& part, const PlanPtr& copy) {
    std::vector<Column> columns;
    for (const size_t position : part.positions) columns.push_back(copy->columns[position]);
    if (!part.stored) {
      is_storing_ = true;
      part.stored = StoreRows(WithColumns(WantedRows(copy, part.copies), columns), execution_);
      is_storing_ = false;
    }
    Project all{ReadStoredRows(*part.stored, columns, execution_)};
    const ColumnSet stored = IdsOf(columns);
    for (const Column& column : copy->columns)
      all.outputs.push_back({column, stored.contains(column.id) ? Ref(column) : MakeConstant(column.type, {})});
    return MakePlan(std::move(all));
  });
}

}  // namespace skep::session
