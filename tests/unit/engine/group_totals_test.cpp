#include "engine/group_totals.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "batch/column.h"

namespace skep::engine {
namespace {

using Row = std::vector<Value>;
/// For each key, a count and a sum.
using Totals = std::map<Row, Row>;

const std::vector<Measure> kMeasures = {Measure::kCount, Measure::kSum};

/// Adds random batches to `totals` and, a row at a time, to `expected`. The sums overflow 64 bits again and again.
void AddRandomRows(const std::vector<Type>& keys, uint64_t seed, GroupTotals& totals, Totals& expected) {
  std::mt19937_64 engine(seed);
  for (uint64_t distinct = 1; distinct < 2000; distinct *= 3) {
    const size_t rows = 1 + (engine() % kBatchRows);
    const bool has_nulls = distinct > 3 && engine() % 2 == 0;
    std::vector<Row> columns(keys.size() + 1);
    for (size_t row = 0; row < rows; ++row) {
      Row key;
      for (const Type& type : keys) {
        const auto number = static_cast<int64_t>(engine() % (distinct + 1));
        key.push_back(number == 1     ? Value()
                      : type.IsText() ? Value(std::string(number % 20, 'k') + std::to_string(number))
                                      : Value(-number));
        columns[key.size() - 1].push_back(key.back());
      }
      const bool is_null = has_nulls && engine() % 3 == 0;
      const Value value = columns.back().emplace_back(is_null ? Value() : Value(static_cast<int64_t>(engine())));
      Row& total = expected.try_emplace(key, Row{Value(0), Value()}).first->second;
      if (!value.is_null())
        total = {Value(total[0].integer() + 1), Value((total[1].is_null() ? 0 : total[1].wide()) + value.integer())};
    }
    std::vector<Column> batch;
    std::vector<ColumnView> views;
    for (size_t i = 0; i < columns.size(); ++i) {
      views.push_back(batch.emplace_back(i < keys.size() ? keys[i] : TypeKind::kBigint, columns[i]).View(rows));
    }
    views.push_back(views.back());
    std::vector<uint32_t> numbers(rows);
    ASSERT_TRUE(totals.Add(views, rows, numbers.data()));
  }
}

Totals Read(const GroupTotals& totals, std::vector<Type> types) {
  const size_t keys = types.size();
  types.insert(types.end(), {TypeKind::kBigint, Type::Decimal(38, 0)});
  Totals result;
  for (size_t next = 0; next < totals.size();) {
    const std::vector<uint32_t> numbers = totals.NextGroups(next);
    std::vector<Column> columns(types.begin(), types.end());
    std::vector<ColumnWriter> writers;
    for (Column& column : columns) writers.push_back(column.Writer());
    totals.WriteKeys(numbers, std::span(writers).first(keys));
    totals.WriteTotals(numbers, std::span(writers).subspan(keys));
    for (size_t i = 0; i < numbers.size(); ++i) {
      Row row;
      for (Column& column : columns) row.push_back(column.View(numbers.size()).GetValue(i));
      EXPECT_TRUE(result.try_emplace({row.begin(), row.begin() + keys}, row.begin() + keys, row.end()).second);
    }
  }
  return result;
}

TEST(GroupTotals, MatchARowByRowCountAndSum) {
  using enum TypeKind;
  for (const std::vector<Type>& keys : std::vector<std::vector<Type>>{
           {kString}, {kSmallint}, {kString, kBigint}, {kInt, kString, kString, kInt, kString}}) {
    GroupTotals totals(keys.size(), kMeasures);
    Totals expected;
    AddRandomRows(keys, 1, totals, expected);
    EXPECT_TRUE(Read(totals, keys) == expected) << keys.size() << " keys";
  }
}

TEST(GroupTotals, RefuseKeysThatDoNotFitOneWord) {
  std::vector<Value> values;
  for (int i = 0; i < 1000; ++i) values.emplace_back(i);
  Column column(TypeKind::kInt, values);
  GroupTotals totals(7, {});
  std::vector<uint32_t> numbers(values.size());
  EXPECT_FALSE(totals.Add(std::vector(7, column.View(values.size())), values.size(), numbers.data()));
  size_t next = 0;
  EXPECT_TRUE(totals.NextGroups(next).empty());
}

}  // namespace
}  // namespace skep::engine
