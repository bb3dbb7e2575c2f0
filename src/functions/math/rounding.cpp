#include <algorithm>
#include <cmath>

#include "functions/expressions.h"
#include "types/cast_rules.h"
#include "types/float_digits.h"

namespace skep::functions {
namespace {

/// `number` rounded to `digits` after the point, which may be negative. Its scale is then at most `digits`.
Decimal RoundDigits(Decimal number, int32_t digits, Rounding rounding) {
  constexpr int kBeyondAnyDouble = -400;
  digits = std::max(digits, kBeyondAnyDouble);
  if (number.scale <= digits) return number;
  return {DropDigits(number.value, number.scale - digits, rounding), digits};
}

/// Rounds the digits that `value` prints with, so 1.005 goes up although the nearest double is below it.
double RoundDouble(double value, int32_t digits, Rounding rounding) {
  if (!std::isfinite(value)) return value;
  if (digits >= 0 && digits <= 18) {
    // Away from a tie, the error of one multiplication cannot change the outcome.
    const auto factor = static_cast<double>(static_cast<int64_t>(kPowersOfTen[digits]));
    const double scaled = value * factor;
    if (std::abs(scaled) < 1e12) {
      const auto nearest = static_cast<double>(static_cast<int64_t>(scaled + std::copysign(0.5, scaled)));
      if (std::abs(scaled - nearest) < 0.499) return nearest / factor;
    }
  }
  return DecimalToDouble(RoundDigits(PrintedDigits(value), digits, rounding));
}

int64_t RoundInteger(int64_t value, int32_t digits, Rounding rounding) {
  const Decimal rounded = RoundDigits({value, 0}, digits, rounding);
  return rounded.value == 0 ? 0 : static_cast<int64_t>(rounded.value * kPowersOfTen[-rounded.scale]);
}

ExprPtr RoundDecimal(const Call& call, int32_t digits, Rounding rounding, const Type& type) {
  const int dropped = call.type(0).scale() - type.scale();
  if (IsNarrowDecimal(call.type(0)) && IsNarrowDecimal(type) && digits >= 0 && dropped > 0 &&
      rounding == Rounding::kHalfUp) {
    return call.Returns(type, [unit = static_cast<int64_t>(kPowersOfTen[dropped])](int64_t value) {
      return (value + (value < 0 ? -(unit / 2) : unit / 2)) / unit;
    });
  }
  return call.Returns(type, [=, scale = call.type(0).scale()](Int128 value) {
    const Decimal rounded = RoundDigits({value, scale}, digits, rounding);
    return Rescale(rounded.value, rounded.scale, type);
  });
}

ExprPtr Round(Call& call, Rounding rounding) {
  const Type given = call.Expect(1, 2).Default(1, kInt, Value(0)).type(0);
  if (!call.type(1).IsIntegral() && call.type(1).kind() != kVoid) throw call.WrongType(1, "an integer");
  const Value* digits = call.Convert(1, kInt).constant(1);
  if (given.kind() == kDecimal) {
    if (digits == nullptr) throw call.WrongArguments("a decimal's number of digits must be constant");
    if (digits->is_null()) return call.Returns(given, [](Int128 value, int32_t /*NULL*/) { return value; });
    const int scale = std::clamp<int>(digits->integer(), 0, Type::kMaxPrecision);
    const int whole = given.precision() - given.scale() + (digits->integer() < given.scale());
    return RoundDecimal(call, digits->integer(), rounding,
                        Type::Decimal(std::min(whole + scale, Type::kMaxPrecision), scale));
  }
  const Type type = given.IsNumeric() ? given : kDouble;
  call.Takes({type, kInt});
  return ForPrimitiveNumber(type, [&]<typename T>() {
    return call.Returns(type, [rounding](T value, int32_t places) {
      if constexpr (std::is_floating_point_v<T>) {
        return static_cast<T>(RoundDouble(value, places, rounding));
      } else {
        return static_cast<T>(RoundInteger(value, places, rounding));
      }
    });
  });
}

ExprPtr RoundToWhole(Call& call, Rounding rounding) {
  if (const Type type = call.Expect(1, 1).type(0); type.kind() == kDecimal) {
    return RoundDecimal(call, 0, rounding,
                        Type::Decimal(std::min(type.precision() - type.scale() + 1, Type::kMaxPrecision), 0));
  }
  return call.Takes({kDouble}).Returns(kBigint, [rounding](double value) {
    return ConvertNumber<int64_t>(rounding == Rounding::kFloor ? std::floor(value) : std::ceil(value));
  });
}

SKEP_FUNCTION(Round, .names = {"round"}, .usage = "round(number[, digits])",
              .summary = "number rounded to that many digits after the point, with halves away from zero.",
              .examples = {{"round(2.5)", "3"}, {"round(1.005D, 2)", "1.01"}, {"round(1234, -2)", "1200"}}) {
  return Round(call, Rounding::kHalfUp);
}

SKEP_FUNCTION(BankersRound, .names = {"bround"}, .usage = "bround(number[, digits])",
              .summary = "number rounded to that many digits after the point, with halves to the even digit.",
              .examples = {{"bround(2.5)", "2"}, {"bround(8.35D, 1)", "8.4"}}) {
  return Round(call, Rounding::kHalfEven);
}

SKEP_FUNCTION(Floor, .names = {"floor"}, .usage = "floor(number)",
              .summary = "The greatest whole number not above number.", .examples = {{"floor(-1.5)", "-2"}}) {
  return RoundToWhole(call, Rounding::kFloor);
}

SKEP_FUNCTION(Ceil, .names = {"ceil", "ceiling"}, .usage = "ceil(number)",
              .summary = "The least whole number not below number.", .examples = {{"ceil('1.2')", "2"}}) {
  return RoundToWhole(call, Rounding::kCeiling);
}

}  // namespace
}  // namespace skep::functions
