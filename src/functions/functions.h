#pragma once

// What the analyzer and the rewrites need from the built-in functions.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/properties.h"
#include "plan/expr.h"

namespace skep::functions {

/// What a function may know besides its arguments. It is fixed for a statement; kernels copy what they need.
struct Environment {
  const Properties& settings;
  std::string database;
  std::string user;
  Int128 now = 0;  ///< Nanoseconds since 1970 UTC.
};

enum class FunctionKind : uint8_t {
  kScalar,
  kAggregate,  ///< Resolves to an expression over AggregateCalls. Also allowed with OVER.
  kWindow,     ///< The same, but needs OVER.
  kTable,      ///< Resolves to an ARRAY<STRUCT> of the rows it yields; the field names are the default column names.
};

struct Example {
  std::string_view query;   ///< What follows SELECT.
  std::string_view result;  ///< What Hive prints: a tab between columns, a newline between rows.
};

struct FunctionSpec {
  std::vector<std::string_view> names;  ///< Lower case. The first is the name, and the rest are synonyms.
  std::string_view usage;               ///< "substr(text, start[, length])"
  std::string_view summary;
  std::vector<Example> examples;
  FunctionKind kind = FunctionKind::kScalar;
  bool reads_machine = false;  ///< Its files or accounts, which a read-only account must not see.
};

/// Null if there is no such built-in. `name` is lower case.
const FunctionSpec* FindFunction(std::string_view name);
/// Every name and synonym, sorted.
std::vector<std::string> FunctionNames();

/// Picks the overload, adds the implicit casts, and folds the call if its arguments are constant. Throws a UserError
/// at `span` for an unknown name or wrong arguments.
///
/// Operators are functions too, under Hive's names: `+ - * / % div & | ^ ~ negative positive = != < <= > >= <=> and
/// or not like rlike || isnull isnotnull istrue isnottrue isfalse isnotfalse`; `in(value, items...)`;
/// `between(value, low, high)`; `index(collection, key)`; `when(condition, result, ...[, else])`;
/// `case(value, match, result, ...[, else])`. `count(*)` is `count` without arguments. The caller applies DISTINCT to
/// the AggregateCalls in the result.
plan::ExprPtr Resolve(std::string_view name, std::vector<plan::ExprPtr> args, const Environment& environment,
                      SourceSpan span = {});

/// CAST, also for implicit conversions; `expr` itself if it has the type. Throws a UserError at `span` if Hive has no
/// such cast.
plan::ExprPtr Cast(const plan::ExprPtr& expr, const Type& type, const Environment& environment, SourceSpan span = {});

/// `expr.name` on a STRUCT, or on an ARRAY<STRUCT>, where it gives an ARRAY. Throws a UserError at `span`.
plan::ExprPtr SelectField(const plan::ExprPtr& expr, std::string_view name, SourceSpan span = {});

/// Computes an expression without an engine. It has no aggregate or subquery, and `column` supplies its columns.
Value Evaluate(const plan::Expr& expr, const std::function<Value(plan::ColumnId)>& column = {});

}  // namespace skep::functions
