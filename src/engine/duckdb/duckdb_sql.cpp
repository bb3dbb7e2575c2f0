#include "engine/duckdb/duckdb_sql.h"

#include <algorithm>

#include "engine/duckdb/shared_aggregates.h"
#include "engine/sql/printer.h"
#include "functions/collection/sort_key.h"
#include "plan/traverse.h"

namespace skep::engine {
namespace {

using namespace plan;

class DuckDbPrinter final : public SqlPrinter {
 public:
  explicit DuckDbPrinter(Bindings& bindings)
      : SqlPrinter({.type = "HUGEINT", .far = "150000000000000000000000000000000000000"}), bindings_(bindings) {}

  std::string Statement(const PlanPtr& plan) {
    shared_ = FindSharedAggregates(plan);
    const std::string query = Query(*plan);
    return with_.empty() ? query : fmt::format("WITH {} {}", with_, query);
  }

 private:
  /// A shared table is defined on its first use, and so after those that it reads itself.
  Select LowerAggregate(const Aggregate& aggregate) override {
    const auto use = shared_.uses.find(&aggregate);
    if (use == shared_.uses.end()) return SqlPrinter::LowerAggregate(aggregate);
    const auto& [table, outputs] = use->second;
    if (defined_.insert(table).second) {
      const std::string query = Query(*shared_.tables[table]);
      AddItem(with_, fmt::format("shared{} AS MATERIALIZED ({})", table, query));
    }
    return {.list = outputs.empty() ? std::string(kNoColumns) : Assignments(outputs),
            .from = fmt::format("shared{}", table)};
  }

  Select LowerLeaf(const Plan& leaf) override {
    return {.from = fmt::format("skep_rows({0}) AS t{0}", bindings_.AddLeaf(leaf))};
  }

  /// UNNEST in the select list streams, where a lateral one would become a join. Several of them advance together, and
  /// the shorter are padded with NULL.
  Select LowerGenerate(const Generate& generate) override {
    const auto& [input, rows, produced, outer, position] = generate;
    const bool is_wrapped = rows->Is(Operator::kWrapElements);
    Select unnested = Open(*input);
    const std::string list = Print(is_wrapped ? rows->args[0] : rows);
    unnested.list = Assignments(PassOn(input->columns));
    Select select{.list = unnested.list};
    AddItem(unnested.list, fmt::format("UNNEST({}) AS element", list));
    if (outer) AddItem(unnested.list, "UNNEST([true]) AS padding");
    for (size_t i = 0; i < produced.size(); ++i) {
      const std::string field = is_wrapped ? "element" : PrintField(rows->type.element(), i, "element");
      AddItem(select.list, fmt::format("{} AS {}", field, Name(produced[i].id)));
    }
    if (position) {
      AddItem(unnested.list, fmt::format("UNNEST(range(len({}))) AS {}", list, Name(position->id)));
      AddItem(select.list, Name(position->id));
    }
    select.from = fmt::format("({})", Close(std::move(unnested), {}));
    return select;
  }

  std::string PrintLimit(const Limit& limit) override {
    constexpr uint64_t kMost = uint64_t{1} << 61;
    return fmt::format("{} OFFSET {}", std::min(limit.count, kMost), std::min(limit.offset, kMost));
  }

  std::string PrintConstant(const ExprPtr& expr) override {
    return fmt::format("skep_value({})", bindings_.AddExpr(expr));
  }

  std::string PrintField(const Type& /*type*/, size_t index, const std::string& record) override {
    return fmt::format("struct_extract_at({}, {})", record, index + 1);
  }

  std::string PrintCall(const ExprPtr& expr) override {
    std::string text = fmt::format("skep_call({}", bindings_.AddExpr(expr));
    // The adapter supplies the constant arguments itself.
    for (const ExprPtr& arg : expr->args) {
      if (arg->constant() == nullptr) text += ", " + Print(arg);
    }
    return text + ')';
  }

  std::string PrintReinterpret(const Expr& expr) override {
    const ExprPtr& value = expr.args[0];
    const bool widens =
        IsNarrowDecimal(value->type) && expr.type.kind() == TypeKind::kDecimal && !IsNarrowDecimal(expr.type);
    return widens ? PrintMeasure(value) : Print(value);
  }

  /// To DuckDB, a NULL inside a nested value is the greatest.
  std::string PrintForSorting(const ExprPtr& expr) override {
    return Print(expr->type.IsNested() ? functions::SortKeyOf(expr) : expr);
  }

  std::string PrintAggregate(const ExprPtr& expr, std::span<const SortKey> row_order, std::string_view over) override {
    const auto& [kind, name, aggregator, is_distinct, skips_nulls] = *expr->As<AggregateCall>();
    std::string args = Print(expr->args);
    // Hive's `min` avoids a NULL inside a value too, as DuckDB's does.
    if (kind == AggregateKind::kMax && expr->type.IsNested())
      return fmt::format("arg_max({}, {}){}", args, PrintForSorting(expr->args[0]), over);
    if (aggregator) args = fmt::format("{}{}{}", bindings_.AddExpr(expr), args.empty() ? "" : ", ", args);
    if (kind == AggregateKind::kCount && args.empty()) args = "*";
    if (kind == AggregateKind::kCollect && !row_order.empty() && !is_distinct) {
      args += ", create_sort_key(";
      for (const SortKey& key : row_order)
        args += fmt::format("{}, '{}', ", PrintForSorting(key.expr), Direction(key).substr(1));
      args += "''::BLOB, 'ASC NULLS FIRST')";  // Without a part of varying size, short keys would come as a BIGINT.
    }
    return fmt::format("{}({}{}{}){}", aggregator ? "skep_aggregate" : AggregateName(kind),
                       is_distinct ? "DISTINCT " : "", args, skips_nulls ? " IGNORE NULLS" : "", over);
  }

  std::string PrintMeasure(const ExprPtr& expr) override {
    return fmt::format("CAST({} AS {})", Print(expr), expr->type.IsFloating() ? "DOUBLE" : "HUGEINT");
  }

  Bindings& bindings_;
  SharedAggregates shared_;
  std::set<size_t> defined_;
  std::string with_;
};

}  // namespace

std::string DuckDbSql(const PlanPtr& plan, Bindings& bindings) { return DuckDbPrinter(bindings).Statement(plan); }

}  // namespace skep::engine
