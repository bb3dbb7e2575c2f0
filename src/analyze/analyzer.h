#pragma once

// From the syntax tree to a plan in which every Hive rule is explicit. Each function throws a UserError, with its
// place in the statement, for what Hive refuses. See also lookup.h and partition_spec.h.

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analyze/context.h"
#include "syntax/ast_dml.h"

namespace skep::analyze {

struct AnalyzedQuery {
  plan::PlanPtr plan;  ///< Its columns have the names that CREATE TABLE AS gives them: `amount`, `_c1`.
  /// The names above a printed result: `t.amount` for a column of `*`, under hive.resultset.use.unique.column.names.
  std::vector<std::string> headers;
  std::set<TableName> reads;  ///< Tables and views, also those inside views.
  ViewPlans views;
};

AnalyzedQuery AnalyzeQuery(const syntax::Query& query, const Context& context);

struct AnalyzedView {
  std::vector<Field> columns;
  std::string expanded_text;  ///< For catalog::Table::view_expanded_text.
  std::set<TableName> reads;  ///< A view that is among its own reads would be recursive.
};

/// Errors have their place in `query_text`. `column_names`, unless empty, rename the query's columns.
AnalyzedView AnalyzeView(std::string_view query_text, const std::vector<std::string>& column_names,
                         const Context& context);

/// One branch of an INSERT.
struct AnalyzedInsert {
  std::optional<catalog::Table> table;     ///< Empty for a directory, whose plan is the query's.
  std::vector<std::string> static_values;  ///< Of the table's first partition keys.
  std::vector<std::string> dynamic_keys;   ///< The table's other partition keys.
  int32_t bucket_count = 0;
  plan::PlanPtr plan;  ///< Shaped as engine::WriteTarget describes. Dynamic keys are STRINGs.
  std::set<TableName> reads;
  ViewPlans views;
  /// If set, an overwrite replaces only the dynamic partitions with these values, and adds to any others.
  std::optional<std::set<std::vector<std::string>>> replaced;
};

AnalyzedInsert AnalyzeInsert(const syntax::InsertBranch& branch, const Context& context);

/// The rows of CREATE TABLE AS, for a `table` that is not in the catalog yet. All its partition keys are dynamic.
AnalyzedInsert AnalyzeInsertInto(const catalog::Table& table, const syntax::Query& query, const Context& context);

/// A Constant: the value of an expression that reads no column, such as a column's default.
plan::ExprPtr AnalyzeConstant(const syntax::Expr& expr, const Context& context);

/// Checks that a macro's body uses only its parameters, and those in ways that their types allow.
void CheckMacro(const Macro& macro, const Context& context);

}  // namespace skep::analyze
