#include "session/shared_source.h"

#include <algorithm>

#include "fs/listing.h"
#include "plan/traverse.h"
#include "session/exchange.h"
#include "session/spark_choice.h"

namespace skep::session {
namespace {

using namespace plan;

/// A user's function is marked as changing unless it says otherwise, but hardly any does change.
bool IsDraw(const Expr& expr) {
  const auto* call = expr.As<Call>();
  return call != nullptr && !call->is_deterministic && functions::FindFunction(call->name) != nullptr;
}

bool DependsOnTies(const WindowCall& window) {
  using enum AggregateKind;
  const AggregateKind kind = window.call->As<AggregateCall>()->kind;
  if (kind == kRank || kind == kDenseRank || kind == kPercentRank || kind == kCumeDist) return false;
  return kind >= kRowNumber ||
         (window.frame.unit == WindowFrame::Unit::kRows && (window.frame.start || window.frame.end));
}

bool MayChange(const PlanPtr& plan) {
  bool may_change = false;
  ForEachNode(plan, [&](const Plan& part) {
    if (const auto* limit = part.As<Limit>()) may_change |= !limit->is_sample;
    if (const auto* window = part.As<Window>()) may_change |= std::ranges::any_of(window->calls, DependsOnTies);
    may_change |= part.As<Transform>() != nullptr;
    Plan::Node node = part.node;
    ForEachExpr(node, [&](const ExprPtr& expr) { may_change |= AnyPart(*expr, IsDraw); });
  });
  return may_change;
}

bool MayRunEarly(const ExprPtr& condition) {
  return !AnyPart(*condition, [](const Expr& part) {
    const auto* call = part.As<Call>();
    return part.As<Subquery>() != nullptr || (call != nullptr && (call->can_fail || !call->is_deterministic));
  });
}

}  // namespace

void SharedSource::AddUse(const PlanPtr& use, const ExprPtr& where) {
  if (MayChange(use)) uses_.emplace(use, where);
}

PlanPtr SharedSource::Apply(const PlanPtr& plan) {
  if (uses_.empty() || is_storing_) return plan;
  if (!uses_.contains(plan)) return MapInputs(plan, [&](const PlanPtr& input) { return Apply(input); });
  if (!stored_) stored_ = Store(plan);
  return ReadExchanged(plan->columns, *stored_, /*as_sorted=*/false, execution_);
}

PlanPtr SharedSource::WantedRows(const PlanPtr& use) const {
  std::vector<ExprPtr> alternatives;
  for (const auto& [other, where] : uses_) {
    std::vector<ExprPtr> conditions = SplitConjunction(where);
    std::erase_if(conditions, std::not_fn(MayRunEarly));
    if (conditions.empty()) return use;
    std::map<ColumnId, ExprPtr> own;
    for (const Column& column : other->columns) own.emplace(column.id, Ref(use->columns[own.size()]));
    alternatives.push_back(Substitute(MakeConjunction(std::move(conditions)), own));
  }
  return MakePlan(Filter{
      use, alternatives.size() == 1 ? alternatives[0] : MakeExpr(TypeKind::kBoolean, Operator::kOr, alternatives)});
}

ScanPart SharedSource::Store(const PlanPtr& use) {
  is_storing_ = true;
  // As for a result, since a branch may rely on the order of a reducer's rows.
  const PlanPtr rows = execution_.Prepare(AsExchanged(WantedRows(use), execution_), rewrite::Destination::kResult);
  is_storing_ = false;
  std::vector<std::string> names;
  while (names.size() < use->columns.size()) names.push_back(fmt::format("c{}", names.size()));
  engine::WriteTarget target{.folder = execution_.transaction().Stage(execution_.session().scratch.folder()),
                             .layout = ExchangeLayout("orc", use->columns, names, execution_.settings())};
  target.layout.properties["orc.compress"] = "SNAPPY";
  execution_.session().engine->Write(OfferToSpark(rows, execution_), target);
  ScanPart part{.layout = std::make_shared<const FileLayout>(std::move(target.layout))};
  for (const fs::FileInfo& file : fs::ListDataFiles(execution_.files(), target.folder))
    part.files.push_back({file.path, file.size});
  return part;
}

}  // namespace skep::session
