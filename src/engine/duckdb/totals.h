#pragma once

// What our operators for aggregates share. They are planted after DuckDB's optimizer has finished, so they
// hide nothing from it.

#include <duckdb/execution/expression_executor.hpp>
#include <duckdb/optimizer/optimizer_extension.hpp>
#include <duckdb/planner/expression.hpp>
#include <optional>

#include "engine/group_totals.h"

namespace skep::engine {

using Expressions = duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>;

/// Below this, DuckDB's own operators finish as soon.
inline constexpr duckdb::idx_t kFewestRowsForTotals = 50'000;

bool AreGroupKeys(const Expressions& keys);
/// Whether an aggregate call takes its rows as they come, DISTINCT aside: it has no filter or order.
bool IsPlainCall(const duckdb::unique_ptr<duckdb::Expression>& call);
/// None unless GroupTotals computes DuckDB's `function` of these arguments.
std::optional<Measure> MeasureOf(const duckdb::Identifier& function, const Expressions& args);
/// Takes the argument of a measure, or for `count(*)` makes one that is never NULL.
duckdb::unique_ptr<duckdb::Expression> TakeArgument(Expressions& args);

/// The keys and measures of an operator. Its expressions are the keys and then each measure's argument.
class TotalsShape {
 public:
  TotalsShape(Expressions expressions, std::vector<Measure> measures);

  const std::vector<Type>& keys() const { return keys_; }
  const std::vector<Type>& totals() const { return totals_; }
  GroupTotals NewTotals() const { return {keys_.size(), measures_}; }

  /// Computes the expressions, on one thread.
  class Evaluator {
   public:
    Evaluator(duckdb::ClientContext& context, const TotalsShape& shape);
    std::vector<ColumnView> Evaluate(duckdb::DataChunk& input);
    std::vector<ColumnView> Views() const;
    duckdb::DataChunk& values() { return values_; }

   private:
    const TotalsShape& shape_;
    duckdb::ExpressionExecutor executor_;
    duckdb::DataChunk values_;
  };

 private:
  Expressions expressions_;
  std::vector<Measure> measures_;
  std::vector<Type> inputs_;
  std::vector<Type> keys_;
  std::vector<Type> totals_;
};

Type TotalType(Measure measure, const duckdb::Expression& arg);
/// Writers for the columns of `chunk` from `first` on.
std::vector<ColumnWriter> WritersOf(duckdb::DataChunk& chunk, size_t first, std::span<const Type> types);

/// Each changes `node` if it is of its kind and would run faster, or not otherwise fit in memory.
void AddSubtotals(duckdb::OptimizerExtensionInput& input, duckdb::unique_ptr<duckdb::LogicalOperator>& root,
                  duckdb::unique_ptr<duckdb::LogicalOperator>& node);
void UseWindowTotals(duckdb::ClientContext& context, duckdb::unique_ptr<duckdb::LogicalOperator>& node);
void SliceAggregate(duckdb::ClientContext& context, duckdb::unique_ptr<duckdb::LogicalOperator>& node);

}  // namespace skep::engine
