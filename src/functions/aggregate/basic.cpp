#include <algorithm>

#include "functions/aggregate/aggregate.h"
#include "functions/arguments.h"
#include "functions/average.h"
#include "types/decimal.h"
#include "types/text.h"

namespace skep::functions {
namespace {

/// Hive gives a sum room for ten more digits than its terms have.
constexpr int kSumDigits = 10;

/// The sum of decimals so long that 128 bits may overflow on the way.
class WideSum final : public ValueAccumulator {
 public:
  void Add(std::span<const ColumnView> args, size_t row) override {
    if (!args[0].IsNull(row)) AddTerm(args[0].Get<Int128>(row));
  }

  void Merge(const Accumulator& other) override {
    const auto& later = static_cast<const WideSum&>(other);
    if (later.has_terms_) AddTerm(later.sum_);
    wraps_ += later.wraps_;
  }

  Value Finish() const override {
    return has_terms_ && wraps_ == 0 && FitsPrecision(sum_, Type::kMaxPrecision) ? Value(sum_) : Value();
  }

 private:
  void AddTerm(Int128 term) {
    has_terms_ = true;
    if (__builtin_add_overflow(sum_, term, &sum_)) wraps_ += term > 0 ? 1 : -1;
  }

  Int128 sum_ = 0;
  int64_t wraps_ = 0;
  bool has_terms_ = false;
};

class SumOfTexts final : public ValueAccumulator {
 public:
  void Add(std::span<const ColumnView> args, size_t row) override {
    if (!args[0].IsNull(row)) sum_ = sum_.value_or(0) + ParseDouble(args[0].Get<std::string_view>(row)).value_or(0);
  }

  void Merge(const Accumulator& other) override {
    if (const std::optional<double> later = static_cast<const SumOfTexts&>(other).sum_)
      sum_ = sum_.value_or(0) + *later;
  }

  Value Finish() const override { return sum_ ? Value(*sum_) : Value(); }

 private:
  std::optional<double> sum_;
};

/// The sum of the one argument: exact, as a DECIMAL(38), for integers and decimals, and otherwise a DOUBLE.
ExprPtr Total(Call& call) {
  const Type type = call.Expect(1, 1).type(0);
  if (!type.IsIntegral() && type.kind() != kDecimal) {
    return MakeAggregate(call, AggregateKind::kSum, kDouble, {AsTerm(call)});
  }
  const Type total = Type::Decimal(Type::kMaxPrecision, type.scale());
  if (type.precision() + kSumDigits > Type::kMaxPrecision) return MakeCustomAggregate(call, total, WideSum());
  return MakeAggregate(call, AggregateKind::kSum, total, call.args());
}

/// `type` with up to `whole` more digits before the point, then up to `fraction` more after it.
Type Widened(const Type& type, int whole, int fraction) {
  whole = std::min(whole, Type::kMaxPrecision - type.precision());
  fraction = std::min(fraction, Type::kMaxPrecision - type.precision() - whole);
  return Type::Decimal(type.precision() + whole + fraction, type.scale() + fraction);
}

Type MeanType(const Call& call) { return Widened(AsDecimal(call, call.arg(0))->type, 0, 4); }

Type SumType(const Call& call) { return Widened(AsDecimal(call, call.arg(0))->type, kSumDigits, 0); }

/// Hive's planner divides a `sum` by a count, and casts the quotient to MeanType only if that has a short fraction.
Type PlannedMeanType(const Call& call, const Type& sum) {
  constexpr int kLeastQuotientScale = 6;
  Type mean = MeanType(call);
  if (mean.scale() < kLeastQuotientScale && mean.precision() < Type::kMaxPrecision) return mean;
  return call.Apply("/", {NullOf(sum), NullOf(kBigint)})->type;
}

ExprPtr DecimalMean(Call& call, const Type& type) {
  return MakeCall("avg", type, {Total(call), call.Apply("count", call.args())},
                  MakeKernel([type, scale = call.type(0).scale()](Int128 sum, int64_t rows) {
                    return DivideDecimals({sum, scale}, {rows, 0}, type);
                  }));
}

bool HasMap(const Type& type) {
  return type.kind() == kMap || type.kind() == kUnion || std::ranges::any_of(type.fields(), HasMap, &Field::type);
}

ExprPtr Extreme(Call& call, AggregateKind kind) {
  if (HasMap(call.Expect(1, 1).type(0))) throw call.WrongType(0, "a type whose values have an order");
  return MakeAggregate(call, kind, call.type(0), call.args());
}

SKEP_FUNCTION(Count, .names = {"count"}, .usage = "count(*), count(value) or count(DISTINCT value, ...)",
              .summary = "The number of rows, of values that are not NULL, or of different ones.",
              .examples = {{"count(*), count(x), count(DISTINCT x) FROM (SELECT explode(array(1, 1, NULL)) AS x) t",
                            "3\t2\t1"}},
              .kind = FunctionKind::kAggregate) {
  return MakeAggregate(call, AggregateKind::kCount, kBigint, call.Expect(0, 1).args());
}

SKEP_FUNCTION(Sum, .names = {"sum"}, .usage = "sum(number)",
              .summary = "The sum; NULL without values. A BIGINT for integers, and a DOUBLE for text.",
              .examples = {{"sum(x) FROM (SELECT explode(array(1, 2, NULL)) AS x) t", "3"}},
              .kind = FunctionKind::kAggregate) {
  ExprPtr total = Total(call);
  if (call.type(0).kind() == kDecimal) return call.Cast(total, SumType(call));
  if (!call.type(0).IsIntegral()) return total;
  return MakeCall("wrap", kBigint, {total}, MakeKernel([](Int128 sum) { return static_cast<int64_t>(sum); }));
}

SKEP_FUNCTION(Average, .names = {"avg"}, .usage = "avg(number)",
              .summary = "The mean: a DECIMAL for decimals, and otherwise a DOUBLE.",
              .examples = {{"avg(x) FROM (SELECT explode(array(1, 2, NULL)) AS x) t", "1.5"}},
              .kind = FunctionKind::kAggregate) {
  if (call.Expect(1, 1).type(0).kind() == kDecimal) return DecimalMean(call, PlannedMeanType(call, SumType(call)));
  return call.Apply("/", {call.Cast(Total(call), kDouble), call.Apply("count", call.args())});
}

SKEP_FUNCTION(Min, .names = {"min"}, .usage = "min(value)", .summary = "The least value that is not NULL.",
              .examples = {{"min(x) FROM (SELECT explode(array('b', 'a', NULL)) AS x) t", "a"}},
              .kind = FunctionKind::kAggregate) {
  return Extreme(call, AggregateKind::kMin);
}

SKEP_FUNCTION(Max, .names = {"max"}, .usage = "max(value)", .summary = "The greatest value that is not NULL.",
              .examples = {{"max(x) FROM (SELECT explode(array(1, 3, 2)) AS x) t", "3"}},
              .kind = FunctionKind::kAggregate) {
  return Extreme(call, AggregateKind::kMax);
}

}  // namespace

ExprPtr ResolveOverWindow(std::string_view name, std::vector<ExprPtr> args, const Environment& environment,
                          SourceSpan span) {
  if (name != "avg" || args.size() != 1) return Resolve(name, std::move(args), environment, span);
  Call call(*FindFunction(name), name, std::move(args), environment, span);
  if (call.type(0).IsText()) call.Convert(0, kDouble);
  if (call.type(0).kind() != kDecimal) return call.Apply(name, call.args());
  return DecimalMean(call, MeanType(call));
}

ExprPtr ResolveAfterSum(std::string_view name, std::vector<ExprPtr> args, const Environment& environment,
                        SourceSpan span) {
  if (name != "avg" || args.size() != 1 || args[0]->type.kind() != kDecimal)
    return Resolve(name, std::move(args), environment, span);
  Call call(*FindFunction(name), name, std::move(args), environment, span);
  return DecimalMean(call, PlannedMeanType(call, MeanType(call)));
}

ExprPtr ResolveDistinct(std::string_view name, std::vector<ExprPtr> args, const Environment& environment,
                        SourceSpan span) {
  if (name == "collect_list" || name == "collect_set")
    return Resolve("sort_array", {Resolve(name, std::move(args), environment, span)}, environment, span);
  if ((name != "sum" && name != "avg") || args.size() != 1 || !args[0]->type.IsText())
    return Resolve(name, std::move(args), environment, span);
  const Call call(*FindFunction(name), "sum(DISTINCT text)", std::move(args), environment, span);
  const ExprPtr total = MakeCustomAggregate(call, kDouble, SumOfTexts());
  return name == "sum" ? total : call.Apply("/", {total, call.Apply("count", call.args())});
}

}  // namespace skep::functions
