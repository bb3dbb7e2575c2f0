#include "engine/duckdb/totals.h"

#include <duckdb/planner/expression/bound_aggregate_expression.hpp>
#include <duckdb/planner/expression/bound_constant_expression.hpp>
#include <duckdb/planner/logical_operator.hpp>

#include "batch/vectors.h"
#include "engine/duckdb/extensions.h"

namespace skep::engine {
namespace {

/// A type of ours with the storage of `expression`, if GroupTotals can work with that.
std::optional<Type> PlainType(const duckdb::Expression& expression) {
  using enum TypeKind;
  for (const TypeKind kind : {kBoolean, kTinyint, kSmallint, kInt, kBigint, kDouble, kBinary}) {
    if (StorageType(kind) == expression.GetReturnType()) return kind;
  }
  return std::nullopt;
}

void PlantTotals(duckdb::OptimizerExtensionInput& input, duckdb::unique_ptr<duckdb::LogicalOperator>& root,
                 duckdb::unique_ptr<duckdb::LogicalOperator>& node) {
  for (duckdb::unique_ptr<duckdb::LogicalOperator>& child : node->children) PlantTotals(input, root, child);
  AddSubtotals(input, root, node);
  UseWindowTotals(input.context, node);
  SliceAggregate(input.context, node);
}

}  // namespace

bool AreGroupKeys(const Expressions& keys) {
  return std::ranges::all_of(keys, [](const auto& key) {
    const std::optional<Type> type = PlainType(*key);
    return type && GroupNumbers::Supports(*type);
  });
}

bool IsPlainCall(const duckdb::unique_ptr<duckdb::Expression>& call) {
  const auto& aggregate = call->Cast<duckdb::BoundAggregateExpression>();
  return !aggregate.GetFilter() && !aggregate.GetOrderBys() &&
         aggregate.StateExportMode() == duckdb::AggregateStateExportMode::NONE;
}

std::optional<Measure> MeasureOf(const duckdb::Identifier& function, const Expressions& args) {
  if (args.empty() && (function == "count_star" || function == "count")) return Measure::kCount;
  const std::optional<Type> arg = args.size() == 1 ? PlainType(*args[0]) : std::nullopt;
  if (arg && function == "count") return Measure::kCount;
  if (arg && arg->IsNumeric() && (function == "sum" || function == "sum_no_overflow")) return Measure::kSum;
  return std::nullopt;
}

duckdb::unique_ptr<duckdb::Expression> TakeArgument(Expressions& args) {
  if (args.empty()) return duckdb::make_uniq<duckdb::BoundConstantExpression>(duckdb::Value::BOOLEAN(true));
  return std::move(args[0]);
}

Type TotalType(Measure measure, const duckdb::Expression& arg) {
  if (measure == Measure::kCount) return TypeKind::kBigint;
  return PlainType(arg)->IsFloating() ? TypeKind::kDouble : Type::Decimal(Type::kMaxPrecision, 0);
}

TotalsShape::TotalsShape(Expressions expressions, std::vector<Measure> measures)
    : expressions_(std::move(expressions)), measures_(std::move(measures)) {
  for (const auto& expression : expressions_) inputs_.push_back(*PlainType(*expression));
  keys_.assign(inputs_.begin(), inputs_.end() - measures_.size());
  for (const Measure measure : measures_)
    totals_.push_back(TotalType(measure, *expressions_[keys_.size() + totals_.size()]));
}

TotalsShape::Evaluator::Evaluator(duckdb::ClientContext& context, const TotalsShape& shape)
    : shape_(shape), executor_(context, shape.expressions_) {
  duckdb::vector<duckdb::LogicalType> types;
  for (const Type& type : shape.inputs_) types.push_back(StorageType(type));
  values_.Initialize(context, types);
}

std::vector<ColumnView> TotalsShape::Evaluator::Evaluate(duckdb::DataChunk& input) {
  values_.Reset();
  executor_.Execute(input, values_);
  return Views();
}

std::vector<ColumnView> TotalsShape::Evaluator::Views() const {
  std::vector<ColumnView> views;
  for (const Type& type : shape_.inputs_) views.push_back(ViewOf(values_.data[views.size()], type));
  return views;
}

std::vector<ColumnWriter> WritersOf(duckdb::DataChunk& chunk, size_t first, std::span<const Type> types) {
  std::vector<ColumnWriter> writers;
  for (const Type& type : types) writers.emplace_back(chunk.data[first + writers.size()], type);
  return writers;
}

duckdb::OptimizerExtension TotalsExtension() {
  duckdb::OptimizerExtension extension;
  extension.optimize_function = [](auto& input, auto& root) { PlantTotals(input, root, root); };
  return extension;
}

}  // namespace skep::engine
