#include "formats/column_condition.h"

#include <algorithm>

namespace skep::formats {
namespace {

bool MayPrecede(const Value& low, const Value& high, bool must_differ) {
  return low.is_null() || high.is_null() || (must_differ ? low < high : low <= high);
}

}  // namespace

void ValueRange::Include(const Value& least, const Value& greatest) {
  if (least.is_null() || greatest.is_null()) return;
  if (low.is_null() || least < low) low = least;
  if (high.is_null() || greatest > high) high = greatest;
}

bool ColumnCondition::MayMatch(const ColumnSummary& summary) const {
  if (allows_null && summary.may_have_null) return true;
  const bool has_ends = !summary.minimum.is_null() && !summary.maximum.is_null();
  if (may_want && has_ends && summary.minimum <= summary.maximum && !may_want(summary.minimum, summary.maximum)) {
    return false;
  }
  return summary.may_have_value && std::ranges::any_of(ranges, [&](const ValueRange& range) {
           return MayPrecede(range.low, summary.maximum, range.excludes_low) &&
                  MayPrecede(summary.minimum, range.high, range.excludes_high);
         });
}

}  // namespace skep::formats
