#pragma once

#include <span>
#include <string>
#include <string_view>

#include "plan/plan.h"

namespace skep::engine {

/// Prints a prepared plan as SQL over column ids. What standard SQL can say is here, and each engine's dialect supplies
/// the rest.
class SqlPrinter {
 public:
  virtual ~SqlPrinter() = default;

  /// A query with the plan's columns in order. SQL has no empty rows, so for none it has one that means nothing.
  std::string Query(const plan::Plan& plan);

 protected:
  /// A SELECT that later nodes may still add clauses to, which keeps the text shallow.
  struct Select {
    std::string list;  ///< Empty while the node's columns are simply those of `from`.
    std::string from;
    std::string where;
    std::string group_by;
    std::string order_by;
    std::string limit;

    bool IsOpen() const { return list.empty() && order_by.empty() && limit.empty(); }
  };

  static constexpr std::string_view kNoColumns = "true AS nothing";

  /// The engine's longest integers.
  struct WideInteger {
    std::string_view type;
    std::string_view far;  ///< Beyond any value that is measured with them, even after a distance is added.
  };

  explicit SqlPrinter(WideInteger wide) : wide_(wide) {}

  /// `leaf` is a Scan, Values or Transform node.
  virtual Select LowerLeaf(const plan::Plan& leaf) = 0;
  virtual Select LowerGenerate(const plan::Generate& generate) = 0;
  /// What follows LIMIT; empty for no such clause.
  virtual std::string PrintLimit(const plan::Limit& limit) = 0;
  virtual std::string PrintConstant(const plan::ExprPtr& expr) = 0;
  virtual std::string PrintField(const Type& type, size_t index, const std::string& record) = 0;
  virtual std::string PrintCall(const plan::ExprPtr& expr) = 0;
  virtual std::string PrintReinterpret(const plan::Expr& expr) = 0;
  /// `over` is a whole OVER clause, or empty.
  virtual std::string PrintAggregate(const plan::ExprPtr& expr, std::span<const plan::SortKey> row_order,
                                     std::string_view over) = 0;
  /// A DOUBLE, or a wide integer that counts days, nanoseconds or a decimal's last digits.
  virtual std::string PrintMeasure(const plan::ExprPtr& expr) = 0;

  // Standard SQL, which a dialect may have to help.
  virtual Select LowerAggregate(const plan::Aggregate& aggregate);
  virtual Select LowerGroupingSets(const plan::Aggregate& aggregate);
  /// Something that the engine sorts as Hive sorts `expr`.
  virtual std::string PrintForSorting(const plan::ExprPtr& expr) { return Print(expr); }
  virtual std::string PrintCondition(const plan::ExprPtr& condition) { return Print(condition); }
  virtual std::string PrintSubquery(const plan::Subquery& subquery, const plan::Expr& expr);
  virtual std::string PrintWindowCall(const plan::WindowCall& window);

  // In plans.cpp.
  static std::string Name(plan::ColumnId id);
  static void AddItem(std::string& list, std::string_view item);
  static std::string Close(Select select, std::span<const plan::Column> columns);
  Select Open(const plan::Plan& plan);
  std::string Assignments(std::span<const plan::Assignment> outputs);

  // In exprs.cpp.
  static std::string_view Direction(const plan::SortKey& key);
  /// The name in standard SQL; empty for kCollect and kCustom.
  static std::string_view AggregateName(plan::AggregateKind kind);
  std::string Print(const plan::ExprPtr& expr);
  std::string Print(std::span<const plan::ExprPtr> exprs, std::string_view separator = ", ");

 private:
  Select Lower(const plan::Plan& plan);
  std::string Table(const plan::Plan& plan);
  Select LowerJoin(const plan::Join& join);
  Select LowerWindow(const plan::Window& window);
  Select LowerSetOperation(const plan::SetOperation& operation);

  std::string Print(std::span<const plan::SortKey> keys);
  std::string PrintOperator(plan::Operator op, const plan::Expr& expr);

  WideInteger wide_;
};

}  // namespace skep::engine
