#include "plan/expr.h"

#include <algorithm>
#include <cmath>

#include "base/overloaded.h"

namespace skep::plan {
namespace {

bool SameNode(const Expr& a, const Expr& b) {
  const Overloaded same{
      [&](const Constant& node) {
        const Value& other = *b.constant();
        // 0.0 and -0.0 are equal, but print differently.
        return node.value == other && (!a.type.IsFloating() || other.is_null() ||
                                       std::signbit(node.value.real()) == std::signbit(other.real()));
      },
      [&](const ColumnRef& node) { return node.id == b.As<ColumnRef>()->id; },
      [&](Operator op) { return b.Is(op); },
      [&](const GetField& node) { return node.index == b.As<GetField>()->index; },
      [&](const Call& node) { return node.name == b.As<Call>()->name; },
      [&](const AggregateCall& node) {
        const AggregateCall& other = *b.As<AggregateCall>();
        return node.kind == other.kind && (!node.aggregator || node.name == other.name) &&
               node.is_distinct == other.is_distinct && node.skips_nulls == other.skips_nulls;
      },
      [&](const Subquery& node) { return node.kind == b.As<Subquery>()->kind && node.plan == b.As<Subquery>()->plan; }};
  return a.node.index() == b.node.index() && std::visit(same, a.node);
}

}  // namespace

ExprPtr MakeExpr(Type type, Expr::Node node, std::vector<ExprPtr> args) {
  return std::make_shared<const Expr>(Expr{std::move(type), std::move(node), std::move(args)});
}

ExprPtr MakeConstant(Type type, Value value) { return MakeExpr(std::move(type), Constant{std::move(value)}); }

ExprPtr WithArgs(const ExprPtr& expr, std::vector<ExprPtr> args) {
  return args == expr->args ? expr : MakeExpr(expr->type, expr->node, std::move(args));
}

std::vector<ExprPtr> SplitConjunction(const ExprPtr& condition) {
  if (!condition) return {};
  if (!condition->Is(Operator::kAnd)) return {condition};
  std::vector<ExprPtr> operands;
  for (const ExprPtr& arg : condition->args) std::ranges::move(SplitConjunction(arg), std::back_inserter(operands));
  return operands;
}

ExprPtr MakeConjunction(std::vector<ExprPtr> conditions) {
  if (conditions.size() <= 1) return conditions.empty() ? nullptr : conditions.front();
  return MakeExpr(TypeKind::kBoolean, Operator::kAnd, std::move(conditions));
}

bool SameExpr(const Expr& a, const Expr& b) {
  return &a == &b ||
         (a.type == b.type && SameNode(a, b) &&
          std::ranges::equal(a.args, b.args, [](const ExprPtr& x, const ExprPtr& y) { return SameExpr(*x, *y); }));
}

bool AnyPart(const Expr& expr, const std::function<bool(const Expr&)>& test) {
  return test(expr) || std::ranges::any_of(expr.args, [&](const ExprPtr& arg) { return AnyPart(*arg, test); });
}

bool IsDeterministic(const Expr& expr) {
  return !AnyPart(expr, [](const Expr& part) { return part.As<Call>() && !part.As<Call>()->is_deterministic; });
}

bool Draws(const Expr& expr) {
  return AnyPart(expr, [](const Expr& part) { return part.As<Call>() && part.As<Call>()->draws; });
}

ExprPtr ReplaceParts(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& replace) {
  if (ExprPtr replacement = replace(expr)) return replacement;
  std::vector<ExprPtr> args;
  args.reserve(expr->args.size());
  for (const ExprPtr& arg : expr->args) args.push_back(ReplaceParts(arg, replace));
  return WithArgs(expr, std::move(args));
}

}  // namespace skep::plan
