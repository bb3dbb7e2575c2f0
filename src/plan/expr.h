#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "types/type.h"
#include "types/value.h"

namespace skep {
class Kernel;
class Aggregator;
}  // namespace skep

namespace skep::plan {

struct Expr;
struct Plan;
using ExprPtr = std::shared_ptr<const Expr>;
using PlanPtr = std::shared_ptr<const Plan>;

/// Names one column within a statement.
enum class ColumnId : uint32_t {};

struct Constant {
  Value value;
};

/// A column of the input, or, inside a Subquery, of an enclosing query.
struct ColumnRef {
  ColumnId id;
};

/// The operations that every engine has with Hive's meaning, and that its optimizer should see through. Operands that
/// are compared or chosen between have exactly the same type.
enum class Operator : uint8_t {
  kAnd,  ///< Two or more operands.
  kOr,   ///< Two or more operands.
  kNot,
  kIsNull,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kNullSafeEqual,
  kIn,    ///< The value, then the list.
  kCase,  ///< Pairs of condition and result, then the ELSE result.
  kCoalesce,
  kWiden,         ///< To a number type that holds the value: a wider one, or INT for a rank.
  kReinterpret,   ///< The same stored value under another type: VARCHAR as STRING, MAP as ARRAY<STRUCT<key, value>>.
  kWrapElements,  ///< ARRAY<T> as ARRAY<STRUCT<T>>. Only as the `rows` of a Generate, where it costs nothing.
};

/// One of `type.fields()` of a STRUCT or UNIONTYPE.
struct GetField {
  size_t index;
};

/// Makes a kernel for one thread.
using KernelFactory = std::function<std::unique_ptr<Kernel>()>;

/// A scalar function of our own. Within a statement, calls with the same name, type and arguments do the same.
struct Call {
  std::string name;
  KernelFactory kernel;
  bool is_deterministic = true;
  /// Known not to be deterministic, like `rand`. Both are false for a Java function that promises nothing.
  bool draws = false;
  bool can_fail = false;  ///< The kernel may throw UserError, so it must see only rows that the query asks about.
};

enum class AggregateKind : uint8_t {
  kCount,  ///< Rows, or rows whose one argument is not NULL.
  kSum,    ///< DOUBLE of DOUBLE; or DECIMAL(38, s), exact, of integers or of a DECIMAL(p <= 28, s).
  kMin,
  kMax,
  kCollect,  ///< As kCustom. Where rows may arrive out of order, a last BINARY argument sorts in their order.
  kCustom,   ///< `AggregateCall::aggregator`.
  // The rest need a window.
  kRowNumber,  ///< BIGINT, as are the next three.
  kRank,
  kDenseRank,
  kNtile,
  kPercentRank,  ///< DOUBLE
  kCumeDist,     ///< DOUBLE
  kLead,         ///< The value, a BIGINT offset, and a default of the value's type.
  kLag,
  kFirstValue,
  kLastValue,
};

/// Function resolution may leave these anywhere in an expression (`avg` is a sum over a count). The analyzer moves
/// each to an Aggregate or Window node, and they occur nowhere else in a finished plan.
struct AggregateCall {
  AggregateKind kind;
  std::string name;
  std::shared_ptr<const Aggregator> aggregator;
  bool is_distinct = false;
  bool skips_nulls = false;  ///< For kFirstValue and kLastValue.
};

/// `plan` has one column, except under kExists, and may refer to columns of the enclosing queries.
struct Subquery {
  enum class Kind : uint8_t {
    kScalar,  ///< NULL without a row; an error with several.
    kExists,
    kIn,  ///< The one argument is the value sought.
  };
  Kind kind;
  PlanPtr plan;
};

/// A typed expression. Immutable, so trees share their parts.
struct Expr {
  using Node = std::variant<Constant, ColumnRef, Operator, GetField, Call, AggregateCall, Subquery>;

  Type type;
  Node node;
  std::vector<ExprPtr> args;

  template <typename T>
  const T* As() const {
    return std::get_if<T>(&node);
  }
  bool Is(Operator op) const { return As<Operator>() != nullptr && *As<Operator>() == op; }
  /// Null unless this is a Constant.
  const Value* constant() const { return As<Constant>() != nullptr ? &As<Constant>()->value : nullptr; }
};

ExprPtr MakeExpr(Type type, Expr::Node node, std::vector<ExprPtr> args = {});
ExprPtr MakeConstant(Type type, Value value);
/// `expr` over other arguments.
ExprPtr WithArgs(const ExprPtr& expr, std::vector<ExprPtr> args);

/// The operands of nested ANDs; none for a null `condition`.
std::vector<ExprPtr> SplitConjunction(const ExprPtr& condition);
/// Null for no conditions.
ExprPtr MakeConjunction(std::vector<ExprPtr> conditions);

/// Whether the two have the same structure. Subqueries are the same only if they share their plan.
bool SameExpr(const Expr& a, const Expr& b);

/// Whether `test` holds for `expr` or anything below it. Does not enter a subquery's plan.
bool AnyPart(const Expr& expr, const std::function<bool(const Expr&)>& test);
bool IsDeterministic(const Expr& expr);
bool Draws(const Expr& expr);

/// Copies `expr` from the top down. Where `replace` returns an expression, that stands for the whole part; where it
/// returns null, the part's arguments are visited. Does not enter a subquery's plan.
ExprPtr ReplaceParts(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& replace);

}  // namespace skep::plan
