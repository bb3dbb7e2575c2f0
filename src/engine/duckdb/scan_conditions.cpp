#include "engine/duckdb/scan_conditions.h"

#include <duckdb/planner/expression/bound_between_expression.hpp>
#include <duckdb/planner/expression/bound_comparison_expression.hpp>
#include <duckdb/planner/expression/bound_conjunction_expression.hpp>
#include <duckdb/planner/expression/bound_constant_expression.hpp>
#include <duckdb/planner/expression/bound_function_expression.hpp>
#include <duckdb/planner/expression/bound_operator_expression.hpp>
#include <duckdb/planner/filter/expression_filter.hpp>
#include <duckdb/planner/filter/table_filter_functions.hpp>
#include <duckdb/planner/operator/logical_get.hpp>
#include <shared_mutex>

#include "batch/column.h"
#include "batch/vectors.h"

namespace skep::engine {
namespace {

using duckdb::Expression;
using duckdb::ExpressionType;
using formats::ColumnCondition;
using Conditions = std::vector<ColumnCondition>;

class Translator {
 public:
  Translator(std::span<const plan::Column> columns, const ColumnFinder& find) : columns_(columns), find_(find) {}

  /// All of these hold for a row that passes `filter`.
  Conditions Implied(const Expression& filter) const {
    if (const auto child = duckdb::ExpressionFilter::GetOptionalFilterChild(filter)) return Implied(*child);
    switch (filter.GetExpressionClass()) {
      case duckdb::ExpressionClass::BOUND_CONJUNCTION:
        return OfConjunction(filter.Cast<duckdb::BoundConjunctionExpression>());
      case duckdb::ExpressionClass::BOUND_OPERATOR:
        return OfOperator(filter.Cast<duckdb::BoundOperatorExpression>());
      case duckdb::ExpressionClass::BOUND_FUNCTION:
        return OfFunction(filter.Cast<duckdb::BoundFunctionExpression>());
      default:
        return {};
    }
  }

 private:
  static Conditions Both(Conditions left, const Conditions& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
  }

  static Conditions Either(Conditions left, const Conditions& right) {
    Conditions result;
    for (ColumnCondition& condition : left) {
      const auto other = std::ranges::find(right, condition.column, &ColumnCondition::column);
      if (other == right.end()) continue;
      condition.ranges.insert(condition.ranges.end(), other->ranges.begin(), other->ranges.end());
      condition.allows_null |= other->allows_null;
      condition.may_want = nullptr;
      result.push_back(std::move(condition));
    }
    return result;
  }

  Conditions OfConjunction(const duckdb::BoundConjunctionExpression& filter) const {
    const auto combine = filter.GetExpressionType() == ExpressionType::CONJUNCTION_AND ? Both : Either;
    Conditions result = Implied(*filter.GetChildren()[0]);
    for (size_t i = 1; i < filter.GetChildren().size(); ++i) {
      result = combine(std::move(result), Implied(*filter.GetChildren()[i]));
    }
    return result;
  }

  Conditions OfOperator(const duckdb::BoundOperatorExpression& filter) const {
    const auto& operands = filter.GetChildren();
    const std::optional<size_t> column = operands.empty() ? std::nullopt : ColumnOf(*operands[0]);
    if (!column) return {};
    if (filter.GetExpressionType() == ExpressionType::OPERATOR_IS_NULL) return {{*column, {}, true}};
    if (filter.GetExpressionType() == ExpressionType::OPERATOR_IS_NOT_NULL) return {{*column, {formats::ValueRange()}}};
    if (filter.GetExpressionType() != ExpressionType::COMPARE_IN) return {};
    Conditions result = Compare(*operands[0], ExpressionType::COMPARE_EQUAL, *operands[1]);
    for (size_t i = 2; i < operands.size(); ++i) {
      result = Either(std::move(result), Compare(*operands[0], ExpressionType::COMPARE_EQUAL, *operands[i]));
    }
    return result;
  }

  Conditions OfFunction(const duckdb::BoundFunctionExpression& filter) const {
    using Between = duckdb::BoundBetweenExpression;
    using Comparison = duckdb::BoundComparisonExpression;
    const ExpressionType type = filter.GetExpressionType();
    if (type == ExpressionType::COMPARE_BETWEEN) {
      return Both(Compare(Between::Input(filter), Between::LowerComparisonType(filter), Between::LowerBound(filter)),
                  Compare(Between::Input(filter), Between::UpperComparisonType(filter), Between::UpperBound(filter)));
    }
    if (Comparison::IsComparison(filter)) {
      return Both(Compare(Comparison::Left(filter), type, Comparison::Right(filter)),
                  Compare(Comparison::Right(filter), duckdb::FlipComparisonExpression(type), Comparison::Left(filter)));
    }
    if (const auto* keys = dynamic_cast<const duckdb::PrefixRangeFunctionData*>(filter.BindInfo().get())) {
      return OfJoinKeys(*filter.GetChildren()[0], *keys);
    }
    const auto* top = dynamic_cast<const duckdb::DynamicFilterFunctionData*>(filter.BindInfo().get());
    if (top == nullptr || !top->filter_data || !top->filter_data->initialized) return {};
    const std::shared_lock lock(top->filter_data->lock);
    return Compare(*filter.GetChildren()[0], top->filter_data->comparison_type,
                   duckdb::BoundConstantExpression(top->filter_data->constant));
  }

  /// A join with many keys passes them on as a bitmap.
  Conditions OfJoinKeys(const Expression& operand, const duckdb::PrefixRangeFunctionData& keys) const {
    const std::optional<size_t> column = ColumnOf(operand);
    if (!column || !keys.filter || !keys.filter->IsInitialized()) return {};
    const auto may_want = [&filter = *keys.filter, type = columns_[*column].type](const Value& low, const Value& high) {
      return filter.LookupRange(ToDuckDb(low, type), ToDuckDb(high, type)) !=
             duckdb::FilterPropagateResult::FILTER_ALWAYS_FALSE;
    };
    return {{*column, {formats::ValueRange()}, !keys.filters_null_values, may_want}};
  }

  Conditions Compare(const Expression& left, ExpressionType comparison, const Expression& right) const {
    const std::optional<size_t> column = ColumnOf(left);
    if (!column || right.GetExpressionClass() != duckdb::ExpressionClass::BOUND_CONSTANT) return {};
    const duckdb::Value& constant = right.Cast<duckdb::BoundConstantExpression>().GetValue();
    if (constant.IsNull() || constant.type() != left.GetReturnType()) return {};
    Column holder(columns_[*column].type, 1);
    holder.vector().SetValue(0, constant);
    const Value value = holder.View(1).GetValue(0);
    const formats::ValueRange below{.high = value, .excludes_high = true};
    const formats::ValueRange above{.low = value, .excludes_low = true};
    switch (comparison) {
      case ExpressionType::COMPARE_EQUAL:
      case ExpressionType::COMPARE_NOT_DISTINCT_FROM:
        return {{*column, {{value, value}}}};
      case ExpressionType::COMPARE_NOTEQUAL:
        return {{*column, {below, above}}};
      case ExpressionType::COMPARE_LESSTHAN:
        return {{*column, {below}}};
      case ExpressionType::COMPARE_GREATERTHAN:
        return {{*column, {above}}};
      case ExpressionType::COMPARE_LESSTHANOREQUALTO:
        return {{*column, {{.high = value}}}};
      case ExpressionType::COMPARE_GREATERTHANOREQUALTO:
        return {{*column, {{.low = value}}}};
      default:
        return {};
    }
  }

  std::optional<size_t> ColumnOf(const Expression& operand) const {
    const std::optional<size_t> column = find_(operand);
    if (!column || *column >= columns_.size()) return std::nullopt;
    const Type& type = columns_[*column].type;
    return !type.IsNested() && StorageType(type) == operand.GetReturnType() ? column : std::nullopt;
  }

  std::span<const plan::Column> columns_;
  const ColumnFinder& find_;
};

}  // namespace

void AddConditions(const Expression& filter, std::span<const plan::Column> columns, const ColumnFinder& find,
                   Conditions& conditions) {
  std::ranges::move(Translator(columns, find).Implied(filter), std::back_inserter(conditions));
}

}  // namespace skep::engine
