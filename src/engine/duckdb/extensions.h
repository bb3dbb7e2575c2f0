#pragma once

// What Skep adds to DuckDB. Each of these finds the running statement's Bindings through its client context.

#include <duckdb/function/aggregate_function.hpp>
#include <duckdb/function/scalar_function.hpp>
#include <duckdb/function/table_function.hpp>
#include <duckdb/optimizer/optimizer_extension.hpp>

#include "engine/duckdb/bindings.h"

namespace skep::engine {

Bindings& BindingsOf(duckdb::ClientContext& context);

/// The bind data of all our functions: the number that is their first argument.
struct Bound : duckdb::FunctionData {
  Bound(duckdb::ClientContext& context, const duckdb::Value& number)
      : bindings(BindingsOf(context)), number(number.GetValue<uint64_t>()) {}

  duckdb::unique_ptr<FunctionData> Copy() const override { return duckdb::make_uniq<Bound>(*this); }
  bool Equals(const FunctionData& other) const override { return number == other.Cast<Bound>().number; }
  const plan::Expr& expr() const { return bindings.expr(number); }

  Bindings& bindings;
  size_t number;
};

/// Our code reads vectors by the plan's types, so a DuckDB that disagrees must be an error and not a misread.
void RequireStorage(const duckdb::LogicalType& actual, const Type& expected);

duckdb::Value ToDuckDb(const Value& value, const Type& type);

/// `skep_rows(n)`: the rows of a leaf of the plan.
duckdb::TableFunction RowsFunction();
/// `skep_value(n)`: becomes a constant while it is bound.
duckdb::ScalarFunction ValueFunction();
/// `skep_call(n, varying arguments...)`: runs a Kernel.
duckdb::ScalarFunction CallFunction();
/// `skep_aggregate(n, arguments...)`: runs an Aggregator.
duckdb::AggregateFunction AggregatorFunction();
/// Lets DuckDB see which scans give the same rows, so that it computes a repeated subquery, view or WITH table once.
duckdb::OptimizerExtension EqualScansExtension();
/// Stops at the first partner in joins whose repeated rows nothing would notice.
duckdb::OptimizerExtension SemiJoinsExtension();
/// Counts and sums large inputs by group with GroupTotals, in aggregations and in windows, and slices those of
/// `collect_list`.
duckdb::OptimizerExtension TotalsExtension();
/// Puts our own parallel sink on top of a plan whose Bindings have a writer. COPY would flatten its dictionaries.
duckdb::OptimizerExtension WriteExtension();

}  // namespace skep::engine
