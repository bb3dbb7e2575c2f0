#include "types/cast.h"

#include <algorithm>

#include "functions/expressions.h"
#include "types/cast_rules.h"

namespace skep::functions {
namespace {

/// Whether every stored value of `from` is also the stored form of its cast to `to`.
bool SharesStorage(const Type& from, const Type& to) {
  if (from.IsNested()) return std::ranges::equal(from.fields(), to.fields(), SharesStorage, &Field::type, &Field::type);
  if (from.kind() == kDecimal && to.kind() == kDecimal) {
    return from.scale() == to.scale() && from.precision() <= to.precision() &&
           IsNarrowDecimal(from) == IsNarrowDecimal(to);
  }
  if (!from.HoldsBytes() || !to.HoldsBytes()) return from == to;
  if (to.kind() == kString) return true;
  if (to.kind() == kBinary) return from.kind() != kChar;
  return (from.kind() == kChar || (from.kind() == kVarchar && to.kind() == kVarchar)) && from.length() <= to.length();
}

bool Widens(const Type& from, const Type& to) {
  return (from.IsIntegral() || from.IsFloating()) && (to.IsIntegral() || to.IsFloating()) && from.kind() < to.kind();
}

plan::KernelFactory CastKernel(const Type& from, const Type& to, const Properties& settings) {
  if (from.kind() == kVoid || from.IsNested()) {
    return MakeKernel([from, to, settings](const Value& value) { return CastValue(value, from, to, settings); });
  }
  // One division of two exact doubles is rounded correctly.
  constexpr int kExactDigits = 15;
  if (from.kind() == kDecimal && from.precision() <= kExactDigits && to.kind() == kDouble) {
    return MakeKernel([unit = static_cast<double>(kPowersOfTen[from.scale()])](int64_t value) {
      return static_cast<double>(value) / unit;
    });
  }
  plan::KernelFactory kernel;
  VisitCastRule(from, to, settings, [&](auto rule) { kernel = MakeKernel(std::move(rule)); });
  return kernel;
}

}  // namespace

ExprPtr Cast(const ExprPtr& expr, const Type& type, const Environment& environment, SourceSpan span) {
  const Type& from = expr->type;
  if (from == type) return expr;
  if (!CanCast(from, type)) {
    throw UserError(ErrorCode::kWrongArguments, span, "cannot cast {} to {}", from.ToString(), type.ToString());
  }
  if (const Value* value = expr->constant()) {
    return plan::MakeConstant(type, CastValue(*value, from, type, environment.settings));
  }
  if (SharesStorage(from, type)) return plan::MakeExpr(type, plan::Operator::kReinterpret, {expr});
  if (Widens(from, type)) return plan::MakeExpr(type, plan::Operator::kWiden, {expr});
  return MakeCall("cast", type, {expr}, CastKernel(from, type, environment.settings));
}

}  // namespace skep::functions
