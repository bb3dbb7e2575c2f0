#include "engine/duckdb/bindings.h"

#include <algorithm>

#include "types/text.h"

namespace skep::engine {
namespace {

/// Equal for equal expressions, and seldom for others.
std::string Summary(const plan::Expr& expr) {
  if (const Value* value = expr.constant()) return ToText(*value, expr.type);
  const auto* call = expr.As<plan::Call>();
  std::string summary = call != nullptr ? call->name : expr.As<plan::AggregateCall>()->name;
  for (const plan::ExprPtr& arg : expr.args) summary += ',' + (arg->constant() != nullptr ? Summary(*arg) : "");
  return summary;
}

/// `expr` with the same id for every column.
plan::ExprPtr ShapeOf(const plan::ExprPtr& expr) {
  return plan::ReplaceParts(expr, [](const plan::ExprPtr& part) {
    return part->As<plan::ColumnRef>() != nullptr ? plan::MakeExpr(part->type, plan::ColumnRef{}) : nullptr;
  });
}

}  // namespace

size_t Bindings::AddLeaf(const plan::Plan& leaf) {
  leaves_.push_back(make_leaf_(leaf));
  return leaves_.size() - 1;
}

size_t Bindings::AddExpr(const plan::ExprPtr& expr) {
  const plan::ExprPtr shape = ShapeOf(expr);
  std::string summary = Summary(*expr);
  const auto [begin, end] = exprs_by_summary_.equal_range(summary);
  const auto same =
      std::find_if(begin, end, [&](const auto& known) { return plan::SameExpr(*exprs_[known.second], *shape); });
  if (same != end) return same->second;
  exprs_by_summary_.emplace(std::move(summary), exprs_.size());
  exprs_.push_back(shape);
  return exprs_.size() - 1;
}

void Bindings::Remember(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
  scripts.request_stop();
}

void Bindings::RethrowFailure() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace skep::engine
