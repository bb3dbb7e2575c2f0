#include <array>

#include "base/overloaded.h"
#include "engine/sql/printer.h"

namespace skep::engine {

using namespace plan;

namespace {

std::string_view InfixText(Operator op) {
  switch (op) {
    case Operator::kAnd:
      return " AND ";
    case Operator::kOr:
      return " OR ";
    case Operator::kEqual:
      return " = ";
    case Operator::kNotEqual:
      return " <> ";
    case Operator::kLess:
      return " < ";
    case Operator::kLessOrEqual:
      return " <= ";
    case Operator::kGreater:
      return " > ";
    case Operator::kGreaterOrEqual:
      return " >= ";
    case Operator::kNullSafeEqual:
      return " IS NOT DISTINCT FROM ";
    default:
      throw InternalError("operator {} is out of place", static_cast<int>(op));
  }
}

/// Ranks and neighbours are the same in any frame.
bool HasFrame(AggregateKind kind) { return kind < AggregateKind::kRowNumber || kind >= AggregateKind::kFirstValue; }

/// What to multiply a RANGE distance by, for the integers that carry `key`.
std::string RangeUnit(const Type& key) {
  if (key.kind() == TypeKind::kDecimal) return std::string(key.scale(), '0');
  if (key.kind() == TypeKind::kTimestamp || key.kind() == TypeKind::kTimestampLocalZone) return "000000000";
  if (key.IsNumeric() || key.kind() == TypeKind::kDate) return "";
  throw NotSupported(fmt::format("a RANGE frame with a distance over {}", key.ToString()));
}

std::string FrameBound(std::optional<int64_t> distance, std::string_view unbounded, const std::string& amount) {
  if (!distance) return fmt::format("UNBOUNDED {}", unbounded);
  if (*distance == 0) return "CURRENT ROW";
  return fmt::format("{} {}", amount, *distance < 0 ? "PRECEDING" : "FOLLOWING");
}

/// A RANGE frame with a distance, by Hive's rules: one that starts after the row, or ends before it, leaves out the
/// rows at exactly that distance, and NULL is a value far beyond all the others.
struct MeasuredRange {
  MeasuredRange(const SortKey& sort_key, std::string measure, const WindowFrame& frame, std::string_view far_integer)
      : type(sort_key.expr->type), key(std::move(measure)) {
    const bool descending = sort_key.descending;
    // Looking back from a NULL that sorts last, Hive finds the NULLs themselves, as SQL does.
    if (descending && frame.end.value_or(0) < 0) return;
    const std::string_view far = type.IsFloating() ? "1e300" : far_integer;
    key = fmt::format("coalesce({}, {}{})", key, sort_key.nulls_first == descending ? "" : "-", far);
  }

  std::string Amount(int64_t distance, bool is_exclusive) const {
    const uint64_t whole = std::abs(distance);
    const std::string zeros = RangeUnit(type);
    // Hive drops the fraction of a distance between decimals.
    if (type.kind() == TypeKind::kDecimal) return fmt::format("({}{} - {:d})", whole + 1, zeros, !is_exclusive);
    if (!is_exclusive) return fmt::format("{}{}", whole, zeros);
    if (!type.IsFloating()) return fmt::format("({}{} + 1)", whole, zeros);
    return fmt::format("(nextafter(abs({0}) + {1}, 'inf'::DOUBLE) - abs({0}))", key, whole);
  }

  Type type;
  std::string key;
};

}  // namespace

std::string_view SqlPrinter::Direction(const SortKey& key) {
  if (key.descending) return key.nulls_first ? " DESC NULLS FIRST" : " DESC NULLS LAST";
  return key.nulls_first ? " ASC NULLS FIRST" : " ASC NULLS LAST";
}

std::string_view SqlPrinter::AggregateName(AggregateKind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"count", "sum", "min", "max", "", "", "row_number", "rank",
                                                           "dense_rank", "ntile", "percent_rank", "cume_dist", "lead",
                                                           "lag", "first_value", "last_value"});
  static_assert(kNames.size() == static_cast<size_t>(AggregateKind::kLastValue) + 1);
  return kNames[static_cast<size_t>(kind)];
}

std::string SqlPrinter::Print(const ExprPtr& expr) {
  const Overloaded print{
      [&](const Constant&) { return PrintConstant(expr); },
      [&](const ColumnRef& column) { return Name(column.id); },
      [&](Operator op) { return PrintOperator(op, *expr); },
      [&](const GetField& field) { return PrintField(expr->args[0]->type, field.index, Print(expr->args[0])); },
      [&](const Call&) { return PrintCall(expr); },
      [&](const AggregateCall&) { return PrintAggregate(expr, {}, ""); },
      [&](const Subquery& subquery) { return PrintSubquery(subquery, *expr); }};
  return std::visit(print, expr->node);
}

std::string SqlPrinter::Print(std::span<const ExprPtr> exprs, std::string_view separator) {
  std::string text;
  for (const ExprPtr& expr : exprs) {
    if (!text.empty()) text += separator;
    text += Print(expr);
  }
  return text;
}

std::string SqlPrinter::Print(std::span<const SortKey> keys) {
  std::string text;
  for (const SortKey& key : keys)
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", PrintForSorting(key.expr), Direction(key));
  return text;
}

std::string SqlPrinter::PrintOperator(Operator op, const Expr& expr) {
  const std::span<const ExprPtr> args = expr.args;
  switch (op) {
    case Operator::kNot:
      return fmt::format("(NOT {})", Print(args));
    case Operator::kIsNull:
      return fmt::format("({} IS NULL)", Print(args));
    case Operator::kIn:
      return fmt::format("({} IN ({}))", Print(args[0]), Print(args.subspan(1)));
    case Operator::kCoalesce:
      return fmt::format("COALESCE({})", Print(args));
    case Operator::kWiden:  // Hive and the engines have the same names for these types.
      return fmt::format("CAST({} AS {})", Print(args), expr.type.ToString());
    case Operator::kReinterpret:
      return PrintReinterpret(expr);
    case Operator::kCase: {
      std::string text = "CASE";
      for (size_t i = 0; i + 1 < args.size(); i += 2)
        text += fmt::format(" WHEN {} THEN {}", Print(args[i]), Print(args[i + 1]));
      return fmt::format("{} ELSE {} END", text, Print(args.back()));
    }
    default:
      return fmt::format("({})", Print(args, InfixText(op)));
  }
}

std::string SqlPrinter::PrintSubquery(const Subquery& subquery, const Expr& expr) {
  const std::string query = Query(*subquery.plan);
  if (subquery.kind == Subquery::Kind::kIn) return fmt::format("({} IN ({}))", Print(expr.args), query);
  return fmt::format("{}({})", subquery.kind == Subquery::Kind::kExists ? "EXISTS " : "", query);
}

std::string SqlPrinter::PrintWindowCall(const WindowCall& window) {
  const auto& [column, call, partition_by, order_by, frame] = window;
  const bool is_range = frame.unit == WindowFrame::Unit::kRange;
  std::string over = partition_by.empty() ? "" : "PARTITION BY " + Print(partition_by);
  const int64_t start = frame.start.value_or(0);
  const int64_t end = frame.end.value_or(0);
  std::string start_amount = std::to_string(std::abs(start));
  std::string end_amount = std::to_string(std::abs(end));
  if (is_range && (start != 0 || end != 0)) {
    const SortKey& key = order_by.at(0);
    const MeasuredRange range(key, PrintMeasure(key.expr), frame, wide_.far);
    start_amount = range.Amount(start, start > 0);
    end_amount = range.Amount(end, end < 0);
    over += fmt::format(" ORDER BY {}{}", range.key, Direction(key));
  } else if (!order_by.empty()) {
    over += " ORDER BY " + Print(order_by);
  }
  // Without an order all rows are peers, which is also what no frame means.
  if (HasFrame(call->As<AggregateCall>()->kind) && (!order_by.empty() || (!is_range && (frame.start || frame.end)))) {
    over +=
        fmt::format(" {} BETWEEN {} AND {}", is_range ? "RANGE" : "ROWS",
                    FrameBound(frame.start, "PRECEDING", start_amount), FrameBound(frame.end, "FOLLOWING", end_amount));
  }
  return fmt::format("{} AS {}", PrintAggregate(call, {}, fmt::format(" OVER ({})", over)), Name(column.id));
}

}  // namespace skep::engine
