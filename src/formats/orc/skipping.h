#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/column_condition.h"
#include "formats/orc/tail.h"

namespace skep::formats::orc {

/// Rows counted from the start of a file.
struct RowRange {
  uint64_t begin = 0;
  uint64_t end = 0;
};

struct StoredCondition {
  const ColumnCondition& condition;
  const StoredColumn& stored;
  const Type& wanted;
};

/// The parts of `rows`, in order, that lie in stripes and row groups whose statistics do not rule out a match.
std::vector<RowRange> RowsThatMayMatch(const Tail& file, RowRange rows, std::span<const StoredCondition> conditions);

/// By column id, over all stripes. A column that is not an integer has no ends.
std::vector<ValueRange> IntegerRangesOf(const Tail& file);

}  // namespace skep::formats::orc
