// Compares two tables in one aggregation: each distinct row is counted on either side.

#include "session/compare.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analyze/analyzer.h"
#include "analyze/lookup.h"
#include "base/strings.h"
#include "functions/expressions.h"
#include "plan/traverse.h"
#include "session/results.h"
#include "session/tables.h"
#include "syntax/parser.h"
#include "types/decimal.h"
#include "types/partition_name.h"
#include "types/text.h"

namespace skep::session {
namespace {

using plan::PlanPtr;

struct Side {
  std::string name;
  PlanPtr rows;
  std::vector<plan::Column> columns;  ///< Without the partition keys that the name fixes.
  std::set<analyze::TableName> reads;

  const plan::Column* Find(const std::string& column) const {
    const auto found = std::ranges::find(columns, column, &plan::Column::name);
    return found != columns.end() ? &*found : nullptr;
  }
};

Side AnalyzeSide(std::string_view text, Execution& execution) {
  const std::vector<std::string_view> parts = SplitAt(text, '/');
  const std::string name = ToLower(parts[0]);
  const size_t dot = name.find('.');
  const catalog::Table table = analyze::RequireTable(
      {.database = {.text = dot == name.npos ? "" : name.substr(0, dot)}, .name = {.text = name.substr(dot + 1)}},
      execution.analysis());
  Side side{.name = FullName(table) + std::string(text.substr(parts[0].size()))};

  std::string sql = fmt::format("SELECT * FROM {}.{} WHERE true", syntax::QuoteIdentifier(table.database),
                                syntax::QuoteIdentifier(table.name));
  const std::vector<std::string> keys = NamesOf(table.partition_keys);
  std::vector<catalog::Partition> partitions;
  if (parts.size() > 1) partitions = execution.session().catalog->Partitions(table);
  std::set<std::string> fixed;
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const size_t equals = part.find('=');
    const size_t key = std::ranges::find(keys, ToLower(part.substr(0, equals))) - keys.begin();
    if (equals == part.npos || key == keys.size()) {
      throw UserError(ErrorCode::kUnknownPartition, "`{}` is not KEY=VALUE for a partition key of {}", part,
                      FullName(table));
    }
    const std::string value = UnescapePathName(part.substr(equals + 1));
    std::erase_if(partitions, [&](const catalog::Partition& partition) { return partition.values[key] != value; });
    if (partitions.empty()) throw UserError(ErrorCode::kUnknownPartition, "there is no partition {}", side.name);
    const Type& type = table.partition_keys[key].type;
    sql +=
        fmt::format(" AND {} <=> CAST({} AS {})", syntax::QuoteIdentifier(keys[key]),
                    ParsePartitionValue(value, type).is_null() ? "NULL" : syntax::QuoteString(value), type.ToString());
    fixed.insert(keys[key]);
  }
  analyze::AnalyzedQuery query = analyze::AnalyzeQuery(*syntax::ParseQuery(sql), execution.analysis());
  side.rows = query.plan;
  side.reads = std::move(query.reads);
  side.columns = query.plan->columns;
  std::erase_if(side.columns, [&](const plan::Column& column) { return fixed.contains(column.name); });
  return side;
}

/// Equal for equal values of different types, and for maps whose entries are in another order.
std::string CommonText(const Value& value, const Type& type, std::optional<int> digits, bool quotes) {
  if (value.is_null()) return "NULL";
  if (type.HoldsBytes()) return quotes ? fmt::format("{:?}", value.bytes()) : value.bytes();
  if (type.IsFloating()) {
    if (std::isnan(value.real())) return "NaN";  // Whatever its sign.
    const double number = value.real() + 0.0;    // Makes a zero positive.
    if (digits) return fmt::format("{}", std::strtod(fmt::format("{:.{}g}", number, *digits).c_str(), nullptr));
    return type == TypeKind::kFloat ? fmt::format("{}", static_cast<float>(number)) : fmt::format("{}", number);
  }
  if (type.kind() == TypeKind::kDecimal) {
    const auto [unscaled, scale] = Normalize({value.wide(), type.scale()});
    return ToText(Value(unscaled), Type::Decimal(Type::kMaxPrecision, scale));
  }
  if (!type.IsNested()) return ToText(value, type);
  std::vector<std::string> items;
  for (const Value& item : value.items()) {
    items.push_back(CommonText(item, type.fields()[type.IsList() ? 0 : items.size()].type, digits, true));
  }
  if (type.kind() == TypeKind::kMap) std::ranges::sort(items);
  return fmt::format(fmt::runtime(type.IsList() ? "[{}]" : "({})"), fmt::join(items, ", "));
}

/// A column that both sides have.
struct Pair {
  plan::Column left;
  plan::Column right;
  bool as_text = false;
};

std::vector<Pair> MatchColumns(const Side& left, const Side& right, bool rounds,
                               std::vector<std::string>& differences) {
  std::vector<Pair> pairs;
  for (const plan::Column& column : left.columns) {
    const plan::Column* other = right.Find(column.name);
    if (other == nullptr) {
      differences.push_back(fmt::format("`{}` is only in {}", column.name, left.name));
      continue;
    }
    const Type& type = column.type;
    if (other->type != type) {
      differences.push_back(fmt::format("`{}` is {} in {}, and {} in {}", column.name, type.ToString(), left.name,
                                        other->type.ToString(), right.name));
    }
    pairs.push_back({column, *other, other->type != type || type.IsNested() || (rounds && type.IsFloating())});
  }
  for (const plan::Column& column : right.columns) {
    if (left.Find(column.name) == nullptr)
      differences.push_back(fmt::format("`{}` is only in {}", column.name, right.name));
  }
  if (!std::ranges::is_sorted(pairs, {}, [&](const Pair& pair) { return right.Find(pair.right.name); })) {
    differences.emplace_back("the columns are in another order");
  }
  return pairs;
}

plan::Assignment Count(std::vector<plan::ExprPtr> args, plan::ColumnFactory& columns) {
  return {
      columns.New("count", TypeKind::kBigint),
      plan::MakeExpr(TypeKind::kBigint, plan::AggregateCall{plan::AggregateKind::kCount, "count"}, std::move(args))};
}

/// The compared columns of one side, then a column for each side that is NULL on the other.
PlanPtr Marked(const PlanPtr& rows, bool is_left, const std::vector<Pair>& pairs, std::optional<int> digits,
               plan::ColumnFactory& columns) {
  plan::Project project{rows};
  const auto add = [&](const plan::ExprPtr& expr) { project.outputs.push_back({columns.New("", expr->type), expr}); };
  for (const Pair& pair : pairs) {
    const plan::Column& column = is_left ? pair.left : pair.right;
    const auto text = [type = column.type, digits](const Value& value) {
      return CommonText(value, type, digits, false);
    };
    add(pair.as_text ? functions::MakeCall("common_text", TypeKind::kString, {plan::Ref(column)}, MakeKernel(text))
                     : plan::Ref(column));
  }
  for (const bool is_ours : {is_left, !is_left})
    add(plan::MakeConstant(TypeKind::kBoolean, is_ours ? Value(true) : Value()));
  return plan::MakePlan(std::move(project));
}

/// The distinct rows that the sides have in different numbers, each followed by those two numbers.
PlanPtr UnmatchedRows(const PlanPtr& left, const PlanPtr& right, plan::ColumnFactory& columns) {
  plan::SetOperation both{plan::SetOperation::Kind::kUnion, true, {left, right}};
  for (const plan::Column& column : left->columns) both.columns.push_back(columns.New("", column.type));
  plan::Aggregate groups{plan::MakePlan(both)};
  for (const plan::Column& column : std::span(both.columns).first(both.columns.size() - 2)) {
    groups.keys.push_back({columns.New("", column.type), plan::Ref(column)});
  }
  for (const plan::Column& mark : std::span(both.columns).last(2))
    groups.aggregates.push_back(Count({plan::Ref(mark)}, columns));
  const plan::ExprPtr differ =
      plan::MakeExpr(TypeKind::kBoolean, plan::Operator::kNotEqual,
                     {plan::Ref(groups.aggregates[0].column), plan::Ref(groups.aggregates[1].column)});
  return plan::MakePlan(plan::Filter{plan::MakePlan(std::move(groups)), differ});
}

class UnmatchedSink final : public RowSink {
 public:
  UnmatchedSink(const std::vector<Pair>& pairs, size_t samples, Difference& difference)
      : pairs_(pairs), samples_(samples), difference_(difference) {}

  void Begin(const std::vector<Field>& /*columns*/) override {}

  void Append(std::span<const ColumnView> columns, size_t rows) override {
    for (size_t row = 0; row < rows; ++row) {
      const uint64_t left = columns[pairs_.size()].Get<int64_t>(row);
      const uint64_t right = columns.back().Get<int64_t>(row);
      difference_.left.unmatched_rows += left - std::min(left, right);
      difference_.right.unmatched_rows += right - std::min(left, right);
      if (difference_.samples.size() == samples_) continue;
      Difference::Sample sample{.left_count = left, .right_count = right};
      for (size_t i = 0; i < pairs_.size(); ++i) {
        const bool is_text = (left > right ? pairs_[i].left : pairs_[i].right).type.HoldsBytes();
        sample.values.push_back(CommonText(columns[i].GetValue(row), columns[i].type, std::nullopt, is_text));
      }
      difference_.samples.push_back(std::move(sample));
    }
  }

 private:
  const std::vector<Pair>& pairs_;
  size_t samples_;
  Difference& difference_;
};

uint64_t CountRows(const PlanPtr& rows, Execution& execution) {
  CollectedRows count;
  execution.Query(plan::MakePlan(plan::Aggregate{rows, {}, {Count({}, execution.analysis().columns)}}), count);
  return count.rows.at(0).at(0).integer();
}

}  // namespace

Difference CompareTables(const Comparison& comparison, Execution& execution) {
  Side left;
  Side right;
  execution.LockAndAnalyze({}, [&] {
    left = AnalyzeSide(comparison.left, execution);
    right = AnalyzeSide(comparison.right, execution);
    std::set<analyze::TableName> reads = left.reads;
    reads.merge(right.reads);
    return reads;
  });
  Difference difference{.left = {left.name, CountRows(left.rows, execution)}, .right = {right.name}};
  const std::vector<Pair> pairs = MatchColumns(left, right, comparison.digits.has_value(), difference.schema);
  for (const Pair& pair : pairs) difference.columns.push_back(pair.left.name);

  plan::ColumnFactory& columns = execution.analysis().columns;
  UnmatchedSink sink(pairs, comparison.samples, difference);
  execution.Query(UnmatchedRows(Marked(left.rows, true, pairs, comparison.digits, columns),
                                Marked(right.rows, false, pairs, comparison.digits, columns), columns),
                  sink);
  difference.right.rows = difference.left.rows - difference.left.unmatched_rows + difference.right.unmatched_rows;
  return difference;
}

}  // namespace skep::session
