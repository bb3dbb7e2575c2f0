#include "spark/spark_sql.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/sql/printer.h"
#include "plan/traverse.h"
#include "spark/aggregates.h"
#include "spark/casts.h"
#include "spark/declined.h"
#include "spark/java_calls.h"
#include "spark/literals.h"

namespace skep::spark {
namespace {

using namespace plan;
using enum TypeKind;

bool IsInSubquery(const Expr& expr) { return expr.As<Subquery>() && expr.As<Subquery>()->kind == Subquery::Kind::kIn; }

/// A TIMESTAMP is written as a time on the clock, so that no reader moves it by a zone.
std::string WrittenType(const Type& type) {
  if (type.kind() == kVoid || type.kind() == kIntervalYearMonth || type.kind() == kIntervalDayTime) {
    throw Declined("Spark cannot write the type {}", type.ToString());
  }
  if (type.kind() == kTimestamp) return "timestamp_ntz";
  if (type.kind() == kArray) return "array<" + WrittenType(type.element()) + '>';
  if (type.kind() == kMap) return fmt::format("map<{},{}>", WrittenType(type.key()), WrittenType(type.value()));
  if (type.kind() != kStruct) return TypeText(type);
  std::vector<std::string> fields;
  for (const Field& field : type.fields()) fields.push_back(Identifier(field.name) + ':' + WrittenType(field.type));
  return fmt::format("struct<{}>", fmt::join(fields, ","));
}

std::string Nanoseconds(const std::string& micros) {
  return fmt::format("CAST(CAST({} AS decimal(19,0)) * 1000 AS decimal(38,0))", micros);
}

class SparkPrinter final : public engine::SqlPrinter {
 public:
  explicit SparkPrinter(const Surroundings& surroundings)
      : SqlPrinter({.type = "decimal(38,0)", .far = "50000000000000000000000000000000000000"}),
        surroundings_(surroundings),
        composer_(surroundings.settings) {}

  spark::Query Finish(const Plan& plan, const std::vector<std::string>& names) && {
    std::string list;
    for (size_t i = 0; i < names.size(); ++i) {
      const Column& column = plan.columns[i];
      if (column.type == kVoid) continue;
      const std::string value = column.type == kIntervalDayTime ? Nanoseconds(Name(column.id)) : Name(column.id);
      AddItem(list, fmt::format("CAST({} AS {}) AS {}", value, WrittenType(ExchangedType(column.type)),
                                Identifier(names[i])));
    }
    query_.sql = Close({.list = list, .from = '(' + Query(plan) + ')'}, {});
    query_.functions = composer_.functions();
    return std::move(query_);
  }

 private:
  static std::vector<std::string> Names(std::span<const Column> columns) {
    std::vector<std::string> names;
    for (const Column& column : columns) names.push_back(Name(column.id));
    return names;
  }

  Select LowerLeaf(const Plan& leaf) override {
    if (const auto* values = leaf.As<Values>()) return LowerValues(*values);
    const auto* scan = leaf.As<Scan>();
    if (scan == nullptr) throw Declined("Spark feeds the script of a TRANSFORM otherwise");
    const bool has_files = std::ranges::any_of(*scan->parts, [](const ScanPart& part) { return !part.files.empty(); });
    const spark::Table table = has_files ? query_.tables.emplace_back(surroundings_.table_of(*scan)) : spark::Table();
    return {.from = '(' + ScanQuery(*scan, table, Names(leaf.columns), composer_) + ')'};
  }

  Select LowerValues(const Values& values) {
    std::vector<std::string> rows;
    for (const std::vector<ExprPtr>& row : values.rows) rows.push_back(row.empty() ? "true" : Print(row));
    std::vector<std::string> nulls;
    for (const Column& column : values.columns) nulls.push_back(Literal({}, column.type));
    if (rows.empty()) rows.push_back(nulls.empty() ? "true" : fmt::to_string(fmt::join(nulls, ", ")));
    const std::vector<std::string> names = nulls.empty() ? std::vector<std::string>{"nothing"} : Names(values.columns);
    return {.from = fmt::format("(SELECT * FROM VALUES ({}) AS rows({}){})", fmt::join(rows, "), ("),
                                fmt::join(names, ", "), values.rows.empty() ? " LIMIT 0" : "")};
  }

  Select LowerGenerate(const Generate& generate) override {
    const auto& [input, rows, produced, outer, position] = generate;
    const std::string from = fmt::format("({}) LATERAL VIEW{}", Query(*input), outer ? " OUTER" : "");
    Select select{.list = Assignments(PassOn(input->columns))};
    if (const auto* call = rows->As<Call>(); call != nullptr && surroundings_.is_table_function(call->name)) {
      if (position) throw Declined("Spark does not number the rows of `{}`", call->name);
      const std::string names = Assignments(PassOn(produced));
      AddItem(select.list, names);
      select.from = fmt::format("{} {} generated AS {}", from, CallJava(Printed(*rows, call->name)), names);
      return select;
    }
    const bool is_wrapped = rows->Is(Operator::kWrapElements);
    for (size_t i = 0; i < produced.size(); ++i) {
      const std::string field = is_wrapped ? "element" : PrintField(rows->type.element(), i, "element");
      AddItem(select.list, fmt::format("{} AS {}", field, Name(produced[i].id)));
    }
    if (position) AddItem(select.list, "place AS " + Name(position->id));
    select.from =
        fmt::format("{} posexplode({}) generated AS place, element", from, Print(is_wrapped ? rows->args[0] : rows));
    return select;
  }

  /// Spark gives no rows for no input, where the empty grouping set should give one.
  Select LowerGroupingSets(const Aggregate& aggregate) override {
    const std::vector<Column> columns = MakePlan(aggregate)->columns;
    std::string text = Close(SqlPrinter::LowerGroupingSets(aggregate), columns);
    for (const std::vector<size_t>& set : aggregate.grouping_sets) {
      if (!set.empty()) continue;
      Select total = Open(*MakePlan(Limit{aggregate.input, 1}));
      for (const Assignment& key : aggregate.keys) AddItem(total.list, Literal({}, key.column.type));
      for (const Assignment& call : aggregate.aggregates) AddItem(total.list, Print(call.expr));
      if (aggregate.grouping_id) AddItem(total.list, fmt::format("shiftleft(1L, {}) - 1", aggregate.keys.size()));
      text += fmt::format(" UNION ALL {} HAVING count(*) = 0", Close(std::move(total), {}));
    }
    return {.from = '(' + text + ')'};
  }

  std::string PrintLimit(const Limit& limit) override {
    if (limit.count == UINT64_MAX && limit.offset == 0) return "";
    if (std::max(limit.count, limit.offset) > INT32_MAX / 2) throw Declined("Spark's LIMIT has 32 bits");
    return limit.offset == 0 ? std::to_string(limit.count) : fmt::format("{} OFFSET {}", limit.count, limit.offset);
  }

  std::string PrintConstant(const ExprPtr& expr) override { return Literal(*expr->constant(), expr->type); }

  std::string PrintField(const Type& type, size_t index, const std::string& record) override {
    return record + '.' + Identifier(type.fields()[index].name);
  }

  PrintedCall Printed(const Expr& expr, std::string_view name) {
    query_.calls_users_java |= IsJavaClass(name);
    PrintedCall call{expr, name, {}, composer_};
    for (const ExprPtr& arg : expr.args) call.args.push_back(Print(arg));
    return call;
  }

  std::string PrintCall(const ExprPtr& expr) override { return Translate(Printed(*expr, expr->As<Call>()->name)); }

  std::string PrintReinterpret(const Expr& expr) override {
    const ExprPtr& value = expr.args[0];
    const TypeKind from = value->type.kind();
    if (from == kMap && expr.type.kind() == kArray) return "map_entries(" + Print(value) + ')';
    const bool is_measured = (from == kDate || from == kTimestamp) && expr.type.IsNumeric();
    if (TypeText(value->type) == TypeText(expr.type)) return Print(value);
    return fmt::format("CAST({} AS {})", is_measured ? PrintMeasure(value) : Print(value), TypeText(expr.type));
  }

  std::string PrintAggregate(const ExprPtr& expr, std::span<const SortKey> row_order, std::string_view over) override {
    const AggregateCall& call = *expr->As<AggregateCall>();
    if (surroundings_.is_table_function(call.name)) throw Declined("`{}` may yield rows when it is closed", call.name);
    PrintedAggregate aggregate{Printed(*expr, call.name), AggregateName(call.kind), over, row_order};
    for (const SortKey& key : row_order) aggregate.row_order_keys.push_back(Print(key.expr));
    return Translate(aggregate);
  }

  std::string PrintMeasure(const ExprPtr& expr) override {
    const Type& type = expr->type;
    std::string pattern = type.IsFloating() ? "CAST(#0 AS double)" : "CAST(#0 AS decimal(38,0))";
    if (type.kind() == kDate) pattern = "CAST(unix_date(#0) AS decimal(38,0))";
    if (type.kind() == kTimestamp) pattern = Nanoseconds("unix_micros(#0)");
    if (type.kind() == kDecimal) pattern = "CAST(replace(try_cast(#0 AS string), '.') AS decimal(38,0))";
    return composer_.Fill(pattern, {Print(expr)});
  }

  /// Spark's IN over a subquery is never NULL, which makes no difference to the conditions of a WHERE.
  std::string PrintCondition(const ExprPtr& condition) override {
    std::vector<std::string> parts;
    for (const ExprPtr& part : SplitConjunction(condition)) {
      const Expr& test = part->Is(Operator::kNot) ? *part->args[0] : *part;
      parts.push_back(IsInSubquery(test) ? (&test == part.get() ? "" : "NOT ") + PlainIn(test) : Print(part));
    }
    return fmt::to_string(fmt::join(parts, " AND "));
  }

  std::string PlainIn(const Expr& test) {
    if (test.args[0]->type.IsNested()) throw Declined("Spark compares structs with a subquery otherwise");
    return SqlPrinter::PrintSubquery(*test.As<Subquery>(), test);
  }

  std::string PrintSubquery(const Subquery& subquery, const Expr& expr) override {
    if (!IsInSubquery(expr)) return SqlPrinter::PrintSubquery(subquery, expr);
    return fmt::format("CASE WHEN {0} THEN true WHEN NOT {0} THEN false END", PlainIn(expr));
  }

  /// Spark ranks only rows that are in some order.
  std::string PrintWindowCall(const WindowCall& window) override {
    const AggregateKind kind = window.call->As<AggregateCall>()->kind;
    WindowCall ordered = window;
    if (window.order_by.empty() && kind >= AggregateKind::kRowNumber && kind < AggregateKind::kFirstValue) {
      ordered.order_by.push_back({MakeConstant(kBoolean, Value(true))});
      ordered.frame = {};
    }
    return SqlPrinter::PrintWindowCall(ordered);
  }

  const Surroundings& surroundings_;
  Composer composer_;
  spark::Query query_;
};

}  // namespace

Type ExchangedType(const Type& type) {
  if (type == kIntervalDayTime) return Type::Decimal(Type::kMaxPrecision, 0);
  return type == kIntervalYearMonth ? kInt : type;
}

Query SparkSql(const Plan& plan, const std::vector<std::string>& names, const Surroundings& surroundings) {
  return SparkPrinter(surroundings).Finish(plan, names);
}

}  // namespace skep::spark
