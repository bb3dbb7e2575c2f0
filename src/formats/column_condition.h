#pragma once

// What a query wants of a column, in a form that can be held against the statistics of any format.

#include <functional>
#include <vector>

#include "types/value.h"

namespace skep::formats {

/// Values in the order of Value, where NaN is the greatest. A NULL end is no limit.
struct ValueRange {
  Value low;
  Value high;
  bool excludes_low = false;
  bool excludes_high = false;

  /// For gathering a range, which starts with no ends. Does nothing unless both values are known.
  void Include(const Value& least, const Value& greatest);
};

/// What is known of one column in some rows. The defaults say nothing, so set only what the file can be trusted on.
struct ColumnSummary {
  Value minimum;  ///< No value, as it will be read, is less. NULL if unknown.
  Value maximum;  ///< No value is greater, not even a NaN.
  bool may_have_null = true;
  bool may_have_value = true;

  static ColumnSummary OfOne(const Value& value) { return {value, value, value.is_null(), !value.is_null()}; }
};

/// The query has no use for a row unless its value is in one of the ranges, or is a NULL that is allowed.
struct ColumnCondition {
  size_t column = 0;  ///< Among the columns being read. It is not nested, and the values have its type.
  std::vector<ValueRange> ranges;
  bool allows_null = false;
  /// If set, a further test: whether any value from the first to the second may be of use.
  std::function<bool(const Value&, const Value&)> may_want;

  bool MayMatch(const ColumnSummary& summary) const;
};

}  // namespace skep::formats
