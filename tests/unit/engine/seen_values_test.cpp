#include "engine/seen_values.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "batch/column.h"

namespace skep::engine {
namespace {

using Row = std::vector<Value>;

/// Returns how many pairs of a group and a value were left unknown.
size_t CheckVerdicts(const Type& value_type, size_t most_bytes) {
  const std::vector<Type> types = {TypeKind::kString, TypeKind::kInt, value_type};
  std::mt19937_64 engine(5);
  SeenValues seen(2, most_bytes);
  std::array judges = {SeenValues::Judge(seen, 2), SeenValues::Judge(seen, 2)};
  std::map<Row, SeenValues::Verdict> firsts;
  for (uint64_t batch = 0; batch < 12; ++batch) {
    std::vector<Row> values(types.size());
    std::vector<Column> columns;
    std::vector<ColumnView> views;
    for (size_t i = 0; i < types.size(); ++i) {
      while (values[i].size() < kBatchRows) {
        const auto number = static_cast<int64_t>(engine() % (3 + (batch * (i + 1) * 2)));
        values[i].push_back(number == 1         ? Value()
                            : types[i].IsText() ? Value(std::string(number % 30, 'v') + std::to_string(number))
                                                : Value(-number));
      }
      views.push_back(columns.emplace_back(types[i], values[i]).View(kBatchRows));
    }
    std::vector<SeenValues::Verdict> verdicts(kBatchRows);
    judges[batch % 2].Decide(std::span(views).first(2), views[2], verdicts);
    for (size_t row = 0; row < kBatchRows; ++row) {
      if (values[2][row].is_null()) {
        EXPECT_EQ(verdicts[row], SeenValues::kNotFirst);
        continue;
      }
      const auto [first, is_new] = firsts.emplace(Row{values[0][row], values[1][row], values[2][row]}, verdicts[row]);
      const auto again = first->second == SeenValues::kFirst ? SeenValues::kNotFirst : SeenValues::kUnknown;
      EXPECT_TRUE(is_new ? verdicts[row] != SeenValues::kNotFirst : verdicts[row] == again);
    }
  }
  return std::ranges::count_if(firsts, [](const auto& first) { return first.second == SeenValues::kUnknown; });
}

TEST(SeenValues, CallsEachValueFirstOnceInEachGroup) {
  EXPECT_EQ(CheckVerdicts(TypeKind::kString, SIZE_MAX), 0);
  EXPECT_EQ(CheckVerdicts(TypeKind::kBigint, SIZE_MAX), 0);
}

TEST(SeenValues, NeverChangesItsMindOnceItIsFull) {
  for (const size_t most_bytes : {1'000, 100'000}) {
    EXPECT_GT(CheckVerdicts(TypeKind::kString, most_bytes), 0);
    EXPECT_GT(CheckVerdicts(TypeKind::kBigint, most_bytes), 0);
  }
}

}  // namespace
}  // namespace skep::engine
