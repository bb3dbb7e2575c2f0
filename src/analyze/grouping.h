#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "analyze/analysis.h"

namespace skep::analyze {

inline constexpr std::string_view kGroupingId = "grouping__id";

struct GroupKeys {
  /// The position of `key` among `exprs`, which gets it if it is new.
  size_t Add(const ExprPtr& key);
  std::optional<size_t> Find(const plan::Expr& key) const;

  std::vector<ExprPtr> exprs;
  std::vector<std::vector<size_t>> sets;  ///< Empty for a plain GROUP BY.
};

/// Collects the Aggregate node of one SELECT while the clauses that read its groups are bound.
class Grouping {
 public:
  Grouping(PlanPtr input, GroupKeys keys, const Analysis& analysis);

  /// The column that holds `aggregate`, an AggregateCall over the input's rows.
  ExprPtr Add(const ExprPtr& aggregate);
  /// `argument`, or a column for it if it has another value each time. A mean, for one, is a sum and a count.
  ExprPtr OncePerRow(const ExprPtr& argument);
  /// Notes a call of `function`, and tells whether a `sum` of the same argument came before.
  bool FollowsSum(std::string_view function, const ExprPtr& argument);

  bool IsKey(const plan::Expr& expr) const { return keys_.Find(expr).has_value(); }
  /// Replaces the parts of `expr` that are keys by the keys' columns. Throws if it needs any other input column.
  ExprPtr ReplaceKeys(const ExprPtr& expr) const;
  /// Remembers where `column` was last written, for that error.
  void NoteMention(const plan::Expr& column, SourceSpan span);

  /// Null for a plain GROUP BY.
  ExprPtr GroupingId() const;
  /// 1 in the rows whose grouping set leaves `key` out, and otherwise 0.
  ExprPtr LeavesOut(const plan::Expr& key, SourceSpan span) const;

  PlanPtr Finish() const { return plan::MakePlan(node_); }

 private:
  /// A new column of the input.
  ExprPtr Compute(const ExprPtr& expr);

  const Analysis& analysis_;
  GroupKeys keys_;
  plan::Aggregate node_;
  std::vector<plan::Assignment> computed_;
  std::vector<ExprPtr> summed_;
  std::map<plan::ColumnId, SourceSpan> mentions_;
};

}  // namespace skep::analyze
