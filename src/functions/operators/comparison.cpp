#include <algorithm>

#include "functions/expressions.h"
#include "types/cast.h"
#include "types/coercion.h"
#include "types/decimal.h"
#include "types/storage.h"
#include "types/text.h"

namespace skep::functions {
namespace {

using plan::Operator;

Type ComparisonTypeOf(const Call& call, const Type& a, const Type& b) {
  if (std::optional<Type> type = ComparisonType(a, b)) return *type;
  throw call.WrongArguments(fmt::format("{} cannot be compared with {}", a.ToString(), b.ToString()));
}

void RequireOrder(const Call& call) {
  for (size_t i = 0; i < call.size(); ++i) {
    if (call.type(i).IsNested()) throw call.WrongType(i, "a primitive type");
  }
}

/// Two decimals may have no common type that keeps all the digits of both.
bool LosesDigits(const Type& common, const Type& a, const Type& b) {
  return common.kind() == kDecimal && common.scale() < std::max(a.scale(), b.scale());
}

ExprPtr CompareWideDecimals(const Call& call, Operator op, const ExprPtr& a, const ExprPtr& b) {
  const ExprPtr x = AsDecimal(call, a);
  const ExprPtr y = AsDecimal(call, b);
  const auto compare = [scale_x = x->type.scale(), scale_y = y->type.scale()](Int128 p, Int128 q) -> int32_t {
    return CompareDecimals({p, scale_x}, {q, scale_y});
  };
  ExprPtr order = MakeCall("compare", kInt, {x, y}, MakeKernel(compare));
  if (op == Operator::kNullSafeEqual) {
    const ExprPtr both_null = call.Apply("and", {call.Apply("isnull", {a}), call.Apply("isnull", {b})});
    return call.Apply("coalesce", {call.Apply("=", {order, plan::MakeConstant(kInt, Value(0))}), both_null});
  }
  return MakeOperator(kBoolean, op, {std::move(order), plan::MakeConstant(kInt, Value(0))});
}

/// An exact constant in the type of what it is compared with, if that type holds it. This spares a cast on each row.
ExprPtr MatchExactly(const Call& call, const ExprPtr& number, const Type& type) {
  const auto is_exact = [](const Type& t) { return t.IsIntegral() || t.kind() == kDecimal; };
  if (!number->constant() || !is_exact(number->type) || !is_exact(type)) return number;
  ExprPtr matched = call.Cast(number, type);
  return CastValue(*matched->constant(), type, number->type) == *number->constant() ? matched : number;
}

ExprPtr Compare(const Call& call, Operator op, ExprPtr a, ExprPtr b) {
  b = MatchExactly(call, b, a->type);
  a = MatchExactly(call, a, b->type);
  const Type type = ComparisonTypeOf(call, a->type, b->type);
  if (LosesDigits(type, a->type, b->type)) return CompareWideDecimals(call, op, a, b);
  return MakeOperator(kBoolean, op, {call.Cast(a, type), call.Cast(b, type)});
}

/// Hive rereads a constant that is compared with a bare column as the column's type. So a BIGINT column and '123' are
/// compared exactly, and a FLOAT column can equal 1.1D. Null if the constant is no number and the column is one.
ExprPtr RereadConstant(const Call& call, const ExprPtr& expr, const ExprPtr& other) {
  const Value* value = expr->constant();
  if (value == nullptr || value->is_null() || !other->As<plan::ColumnRef>()) return expr;
  const Type& column = other->type;
  if (column.kind() == kChar && expr->type.kind() == kString) {
    return call.Cast(expr, Type::Char(std::max<int>(column.length(), value->bytes().size())));
  }
  if (!column.IsNumeric() || (expr->type.kind() != kString && !expr->type.IsFloating())) return expr;
  const std::string text = ToText(*value, expr->type);
  if (column.kind() == kDecimal) {
    // Half of the digits go on each side of the point, unless the column has more on one.
    const int scale =
        std::clamp(Type::kMaxPrecision / 2, column.scale(), Type::kMaxPrecision - column.precision() + column.scale());
    const Type wide = Type::Decimal(Type::kMaxPrecision, scale);
    const Value number = ParseValue(text, wide);
    return number.is_null() ? expr : AsDecimal(call, plan::MakeConstant(wide, number));
  }
  if (!ParseDouble(text)) return nullptr;
  const Value number = column.IsIntegral() && text.find('.') != std::string::npos ? Value() : ParseValue(text, column);
  return number.is_null() ? expr : plan::MakeConstant(column, number);
}

ExprPtr CompareArguments(Call& call, Operator op) {
  const bool is_equality = op == Operator::kEqual || op == Operator::kNullSafeEqual;
  call.Expect(2, 2);
  if (!is_equality && op != Operator::kNotEqual) RequireOrder(call);
  const ExprPtr a = RereadConstant(call, call.arg(0), call.arg(1));
  const ExprPtr b = RereadConstant(call, call.arg(1), call.arg(0));
  if (a && b) return Compare(call, op, a, b);
  return is_equality ? MakeBoolean(false) : Compare(call, op, call.arg(0), call.arg(1));
}

/// All arguments in the one type at which they are compared.
Type ConvertForOrdering(Call& call) {
  RequireOrder(call);
  Type type;
  for (const ExprPtr& arg : call.args()) type = ComparisonTypeOf(call, type, arg->type);
  for (size_t i = 0; i < call.size(); ++i) call.Convert(i, type);
  return type;
}

ExprPtr Extreme(Call& call, bool greatest) {
  const Type type = ConvertForOrdering(call.Expect(2, Call::kAny));
  return VisitStorage(type, [&]<typename T>() {
    return call.Returns(type, [greatest](T best, Rest others) -> std::optional<T> {
      // NaN is greater than every number.
      const auto less = [](T a, T b) { return a < b || (b != b && a == a); };  // NOLINT(misc-redundant-expression)
      for (size_t i = 0; i < others.size(); ++i) {
        if (others.IsNull(i)) return std::nullopt;
        const T other = others.Get<T>(i);
        if (greatest ? less(best, other) : less(other, best)) best = other;
      }
      return best;
    });
  });
}

SKEP_FUNCTION(Equal, .names = {"=", "=="}, .usage = "a = b",
              .summary = "Whether a equals b. Text and a number are compared as DOUBLEs.",
              .examples = {{"'1.0' = 1", "true"}, {"1 = NULL", "NULL"}}) {
  return CompareArguments(call, Operator::kEqual);
}

SKEP_FUNCTION(NullSafeEqual, .names = {"<=>"}, .usage = "a <=> b",
              .summary = "Whether a equals b, where NULL equals NULL and nothing else.",
              .examples = {{"NULL <=> NULL", "true"}, {"1 <=> NULL", "false"}}) {
  return CompareArguments(call, Operator::kNullSafeEqual);
}

SKEP_FUNCTION(NotEqual, .names = {"!=", "<>"}, .usage = "a != b", .summary = "Whether a differs from b.",
              .examples = {{"1 != 2", "true"}}) {
  return CompareArguments(call, Operator::kNotEqual);
}

SKEP_FUNCTION(Less, .names = {"<"}, .usage = "a < b", .summary = "Whether a is less than b. Text is compared by bytes.",
              .examples = {{"'10' < '9'", "true"}, {"'10' < 9", "false"}}) {
  return CompareArguments(call, Operator::kLess);
}

SKEP_FUNCTION(LessOrEqual, .names = {"<="}, .usage = "a <= b", .summary = "Whether a is at most b.",
              .examples = {{"2 <= 2.0", "true"}}) {
  return CompareArguments(call, Operator::kLessOrEqual);
}

SKEP_FUNCTION(Greater, .names = {">"}, .usage = "a > b", .summary = "Whether a is greater than b.",
              .examples = {{"DATE '2020-10-01' > '2020-9-1'", "true"}}) {
  return CompareArguments(call, Operator::kGreater);
}

SKEP_FUNCTION(GreaterOrEqual, .names = {">="}, .usage = "a >= b", .summary = "Whether a is at least b.",
              .examples = {{"1 >= 2", "false"}}) {
  return CompareArguments(call, Operator::kGreaterOrEqual);
}

SKEP_FUNCTION(Between, .names = {"between"}, .usage = "value BETWEEN low AND high",
              .summary = "Whether value is at least low and at most high.",
              .examples = {{"2 BETWEEN 1 AND 2", "true"},
                           {"'1999-05-10' BETWEEN '1999-5-1' AND DATE '1999-07-01'", "true"}}) {
  RequireOrder(call.Expect(3, 3));
  if (!MayRepeat(*call.arg(0))) {
    ConvertForOrdering(call);
    return call.Returns(kBoolean,
                        [](const Value& value, const std::optional<Value>& low, const std::optional<Value>& high) {
                          if ((low && value < *low) || (high && value > *high)) return Value(false);
                          return low && high ? Value(true) : Value();
                        });
  }
  // All three meet at one type, so one bound that is no text decides how text compares with the other too.
  if (call.type(0).IsText() && call.type(1).IsText() != call.type(2).IsText()) ConvertForOrdering(call);
  return call.Apply("and", {Compare(call, Operator::kGreaterOrEqual, call.arg(0), call.arg(1)),
                            Compare(call, Operator::kLessOrEqual, call.arg(0), call.arg(2))});
}

SKEP_FUNCTION(In, .names = {"in"}, .usage = "value IN (item, ...)",
              .summary = "Whether value equals an item. NULL if it does not and an item is NULL.",
              .examples = {{"2 IN (1, 2)", "true"}, {"3 IN (1, NULL)", "NULL"}}) {
  call.Expect(2, Call::kAny);
  Type type = call.type(0);
  // The first item decides whether text is compared as text.
  if (type.IsText() && call.type(1).IsText()) {
    for (size_t i = 2; i < call.size(); ++i) {
      if (!call.type(i).IsText()) call.Convert(i, kString);
    }
  }
  std::vector<ExprPtr> args;
  for (const ExprPtr& arg : call.args()) {
    args.push_back(MatchExactly(call, arg, call.type(0)));
    type = ComparisonTypeOf(call, type, args.back()->type);
  }
  for (ExprPtr& arg : args) arg = call.Cast(arg, type);
  if (args.size() > 2 && !plan::IsDeterministic(*args[0])) {  // An engine may compute it again for each item.
    return MakeCall(call.name(), kBoolean, std::move(args), MakeKernel([](const Value& value, Rest items) {
                      Value otherwise(false);
                      for (size_t i = 0; i < items.size(); ++i) {
                        if (items.GetValue(i) == value) return Value(true);
                        if (items.IsNull(i)) otherwise = Value();
                      }
                      return otherwise;
                    }));
  }
  const Operator op = args.size() == 2 ? Operator::kEqual : Operator::kIn;
  return MakeOperator(kBoolean, op, std::move(args));
}

SKEP_FUNCTION(Greatest, .names = {"greatest"}, .usage = "greatest(a, b, ...)",
              .summary = "The greatest argument; NULL if any is NULL.",
              .examples = {{"greatest(1, 7, 3)", "7"}, {"greatest(1, NULL)", "NULL"}}) {
  return Extreme(call, true);
}

SKEP_FUNCTION(Least, .names = {"least"}, .usage = "least(a, b, ...)",
              .summary = "The least argument; NULL if any is NULL.", .examples = {{"least('b', 'a')", "a"}}) {
  return Extreme(call, false);
}

}  // namespace
}  // namespace skep::functions
