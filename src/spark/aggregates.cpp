#include "spark/aggregates.h"

#include <fmt/ranges.h>

#include <array>

#include "spark/declined.h"
#include "spark/java_calls.h"
#include "spark/literals.h"

namespace skep::spark {
namespace {

using plan::AggregateKind;

/// Spark's aggregate of the same name does the same.
constexpr std::string_view kSameInSpark =
    "corr covar_pop covar_samp percentile regr_intercept regr_slope regr_sxx regr_sxy regr_syy";

/// Of the sum of squared deviations, and the number of rows.
constexpr auto kSpreads = std::to_array<Entry>({{"variance var_pop", "(#0 / #1)"},
                                                {"var_samp", "(#0 / (#1 - 1))"},
                                                {"stddev std stddev_pop", "sqrt(#0 / #1)"},
                                                {"stddev_samp", "sqrt(#0 / (#1 - 1))"}});

const plan::AggregateCall& NodeOf(const PrintedAggregate& aggregate) {
  return *aggregate.call.expr.As<plan::AggregateCall>();
}

std::string Apply(const PrintedAggregate& aggregate, std::string_view function, std::string_view args) {
  return fmt::format("{}({}{}){}", function, NodeOf(aggregate).is_distinct ? "DISTINCT " : "", args, aggregate.over);
}

/// As functions/aggregate/statistics.cpp, with the last digits of Hive's formula unless that has cancelled.
std::string Spread(const PrintedAggregate& aggregate, std::string_view pattern) {
  Composer& composer = aggregate.call.composer;
  const std::string& x = aggregate.call.args[0];
  const std::string rows = Apply(aggregate, "count", x);
  std::string spread = fmt::format("({} * {})", Apply(aggregate, "var_pop", x), rows);
  if (!NodeOf(aggregate).is_distinct && IsDeterministic(aggregate.call.expr)) {
    const std::string as_in_hive = fmt::format("({0} - {1} * {1} / {2})", Apply(aggregate, "sum", x + " * " + x),
                                               Apply(aggregate, "sum", x), rows);
    spread = fmt::format("IF(abs({0} - {1}) <= 1e-12 * {1}, {0}, {1})", as_in_hive, spread);
  }
  return composer.Fill(pattern, {spread, rows});
}

/// Spark keeps no order on the way into a group, so each item takes its keys along and the list is sorted by them.
std::string Collect(const PrintedAggregate& aggregate) {
  const std::string& value = aggregate.call.args[0];
  const bool is_set = aggregate.call.name == "collect_set";
  std::string list = Apply(aggregate, "collect_list", value);
  if (!aggregate.row_order.empty() && !NodeOf(aggregate).is_distinct) {
    std::string item = "named_struct('value', " + value;
    std::string order;
    for (size_t i = 0; i < aggregate.row_order.size(); ++i) {
      const plan::SortKey& key = aggregate.row_order[i];
      item += fmt::format(", 'key{}', {}", i, aggregate.row_order_keys[i]);
      order += fmt::format(
          " WHEN NOT a.key{0} <=> b.key{0} THEN IF(coalesce(a.key{0} {1} b.key{0}, {2}.key{0} IS NULL), -1, 1)", i,
          key.descending ? '>' : '<', key.nulls_first ? 'a' : 'b');
    }
    list = fmt::format("filter(array_sort({}, (a, b) -> CASE{} ELSE 0 END).value, a -> a IS NOT NULL)",
                       Apply(aggregate, "collect_list", item + ')'), order);
  }
  return is_set ? "array_distinct(" + list + ')' : list;
}

std::string Custom(const PrintedAggregate& aggregate) {
  const PrintedCall& call = aggregate.call;
  if (IsJavaClass(call.name)) {
    if (NodeOf(aggregate).kind == AggregateKind::kCollect || NodeOf(aggregate).is_distinct) {
      throw Declined("Spark would not give `{}` sorted or distinct rows", call.name);
    }
    return fmt::format("CAST({}{} AS {})", CallJava(call), aggregate.over, TypeText(call.expr.type));
  }
  if (NodeOf(aggregate).kind == AggregateKind::kCollect) return Collect(aggregate);
  if (const std::string_view pattern = Lookup(kSpreads, call.name); !pattern.empty()) return Spread(aggregate, pattern);
  const auto apply = [&](std::string_view function) { return Apply(aggregate, function, call.Fill("#*")); };
  if (call.name == "regr_r2") {  // Spark's mistakes x for y where one of them never varies.
    return fmt::format("IF({0} = 0, NULL, IF({1} = 0, 1, {2} * {2} / {0} / {1}))", apply("regr_sxx"), apply("regr_syy"),
                       apply("regr_sxy"));
  }
  if (call.name == "sum" || call.name == "avg") return apply("sum");  // The total of long decimals.
  if (!IsAmong(call.name, kSameInSpark)) throw Declined("Spark lacks Hive's `{}`", call.name);
  return apply(call.name);
}

}  // namespace

std::string Translate(const PrintedAggregate& aggregate) {
  const PrintedCall& call = aggregate.call;
  const auto apply = [&](std::string_view pattern) {
    return Apply(aggregate, aggregate.standard_name, call.Fill(pattern));
  };
  switch (NodeOf(aggregate).kind) {
    case AggregateKind::kCollect:
    case AggregateKind::kCustom:
      return Custom(aggregate);
    case AggregateKind::kCount:
      if (call.args.empty()) return apply("*");
      // A window of Spark's has no DISTINCT.
      if (!NodeOf(aggregate).is_distinct || aggregate.over.empty()) return apply("#0");
      return fmt::format("CAST(size(collect_set({}){}) AS bigint)", call.args[0], aggregate.over);
    case AggregateKind::kSum:
      return fmt::format("CAST({} AS {})",
                         apply(call.type(0) == TypeKind::kBigint ? "CAST(#0 AS decimal(19,0))" : "#0"),
                         TypeText(call.expr.type));
    case AggregateKind::kMin:
      if (call.expr.type.IsNested()) throw Declined("Spark's `min` prefers a value with a NULL inside");
      return apply("#0");
    case AggregateKind::kNtile:
      return apply("CAST(#0 AS int)");
    case AggregateKind::kLead:
    case AggregateKind::kLag:
      return apply("#0, CAST(#1 AS int), #2");
    default:
      return apply(NodeOf(aggregate).skips_nulls ? "#0, true" : "#*");
  }
}

}  // namespace skep::spark
