#include "analyze/grouping.h"

#include <algorithm>

#include "analyze/plan_building.h"
#include "plan/traverse.h"

namespace skep::analyze {
namespace {

bool ReadsOnlyOuterColumns(const plan::Expr& expr, const plan::Plan& input) {
  return !RefersTo(expr, input.columns) &&
         plan::AnyPart(expr, [](const plan::Expr& part) { return part.As<plan::ColumnRef>() != nullptr; });
}

}  // namespace

size_t GroupKeys::Add(const ExprPtr& key) {
  if (const std::optional<size_t> position = Find(*key)) return *position;
  exprs.push_back(key);
  return exprs.size() - 1;
}

std::optional<size_t> GroupKeys::Find(const plan::Expr& key) const {
  for (size_t i = 0; i < exprs.size(); ++i) {
    if (plan::SameExpr(*exprs[i], key)) return i;
  }
  return std::nullopt;
}

Grouping::Grouping(PlanPtr input, GroupKeys keys, const Analysis& analysis)
    : analysis_(analysis), keys_(std::move(keys)), node_{.input = std::move(input), .grouping_sets = keys_.sets} {
  const std::vector<plan::Column>& columns = node_.input->columns;
  for (const ExprPtr& key : keys_.exprs) {
    const auto* ref = key->As<plan::ColumnRef>();
    const auto column = ref != nullptr ? std::ranges::find(columns, ref->id, &plan::Column::id) : columns.end();
    node_.keys.push_back({analysis.NewColumn(column != columns.end() ? column->name : "key", key->type), key});
  }
  if (!keys_.sets.empty()) node_.grouping_id = analysis.NewColumn(std::string(kGroupingId), TypeKind::kBigint);
}

ExprPtr Grouping::Add(const ExprPtr& aggregate) {
  for (const plan::Assignment& known : node_.aggregates) {
    if (plan::SameExpr(*known.expr, *aggregate)) return plan::Ref(known.column);
  }
  const plan::Column column = analysis_.NewColumn(aggregate->As<plan::AggregateCall>()->name, aggregate->type);
  node_.aggregates.push_back({column, aggregate});
  if (ReadsOnlyOuterColumns(*aggregate, *node_.input)) {
    // In standard SQL it would aggregate the enclosing query instead, so its argument gets a column here.
    std::vector<ExprPtr> args = aggregate->args;
    args[0] = Compute(args[0]);
    node_.aggregates.back().expr = plan::WithArgs(aggregate, std::move(args));
  }
  return plan::Ref(column);
}

ExprPtr Grouping::Compute(const ExprPtr& expr) {
  for (const plan::Assignment& known : computed_) {
    if (plan::SameExpr(*known.expr, *expr)) return plan::Ref(known.column);
  }
  plan::Project project{node_.input, plan::PassOn(node_.input->columns)};
  project.outputs.push_back(computed_.emplace_back(analysis_.NewColumn("argument", expr->type), expr));
  node_.input = plan::MakePlan(std::move(project));
  return plan::Ref(computed_.back().column);
}

ExprPtr Grouping::OncePerRow(const ExprPtr& argument) {
  return plan::IsDeterministic(*argument) ? argument : Compute(argument);
}

bool Grouping::FollowsSum(std::string_view function, const ExprPtr& argument) {
  if (std::ranges::any_of(summed_, [&](const ExprPtr& term) { return plan::SameExpr(*term, *argument); })) return true;
  if (function == "sum") summed_.push_back(argument);
  return false;
}

ExprPtr Grouping::ReplaceKeys(const ExprPtr& expr) const {
  return plan::ReplaceParts(expr, [&](const ExprPtr& part) -> ExprPtr {
    if (part->constant() != nullptr) return part;
    if (const std::optional<size_t> key = keys_.Find(*part)) return plan::Ref(node_.keys[*key].column);
    const auto* ref = part->As<plan::ColumnRef>();
    if (ref == nullptr) return nullptr;
    const std::vector<plan::Column>& columns = node_.input->columns;
    const auto column = std::ranges::find(columns, ref->id, &plan::Column::id);
    if (column == columns.end()) return part;

    const auto mention = mentions_.find(ref->id);
    const bool has_number =
        std::ranges::any_of(keys_.exprs, [](const ExprPtr& key) { return key->constant() && key->type.IsIntegral(); });
    throw UserError(ErrorCode::kNotInGroupBy, mention != mentions_.end() ? mention->second : SourceSpan{},
                    "`{}` is neither in GROUP BY nor inside an aggregate", column->name)
        .WithHint(has_number ? "a number in GROUP BY is a position only after SET hive.groupby.position.alias=true"
                             : fmt::format("add it to GROUP BY, or write max({})", column->name));
  });
}

void Grouping::NoteMention(const plan::Expr& column, SourceSpan span) {
  if (const auto* ref = column.As<plan::ColumnRef>()) mentions_[ref->id] = span;
  for (const ExprPtr& arg : column.args) NoteMention(*arg, span);
}

ExprPtr Grouping::GroupingId() const { return node_.grouping_id ? plan::Ref(*node_.grouping_id) : nullptr; }

ExprPtr Grouping::LeavesOut(const plan::Expr& key, SourceSpan span) const {
  const std::optional<size_t> position = keys_.Find(key);
  if (!position) throw UserError(ErrorCode::kNotInGroupBy, span, "the arguments of `grouping` must be in GROUP BY");
  if (!node_.grouping_id) return Bigint(0);
  const ExprPtr shift = plan::MakeConstant(TypeKind::kInt, Value(static_cast<int>(keys_.exprs.size() - 1 - *position)));
  return analysis_.Apply("&", {analysis_.Apply("shiftright", {GroupingId(), shift}), Bigint(1)});
}

}  // namespace skep::analyze
