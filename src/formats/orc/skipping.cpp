#include "formats/orc/skipping.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "batch/column_view.h"
#include "formats/orc/protobuf.h"
#include "formats/orc/stripe_reader.h"
#include "types/cast.h"
#include "types/legacy_calendar.h"

namespace skep::formats::orc {
namespace {

/// Whether reading keeps each value as it is.
bool IsLossless(const Type& stored, const Type& wanted) {
  return stored == wanted || (stored.IsIntegral() && wanted.kind() == TypeKind::kBigint) ||
         (stored.kind() == TypeKind::kVarchar && wanted.kind() == TypeKind::kString);
}

/// The fields of the statistics of one type of values.
struct Bounds {
  std::string_view message;
  WireField low;
  WireField high;
};

std::optional<Bounds> BoundsOf(std::string_view statistics, uint64_t id, uint64_t low_id = RangeField::kMinimum) {
  const std::string_view message = FieldOf(statistics, id).value_or(WireField()).bytes;
  const std::optional<WireField> low = FieldOf(message, low_id);
  const std::optional<WireField> high = FieldOf(message, low_id + 1);
  return low && high ? std::optional(Bounds{message, *low, *high}) : std::nullopt;
}

ValueRange IntegerRange(const std::optional<Bounds>& bounds) {
  if (!bounds) return {};
  return {Value(FromZigZag(bounds->low.number)), Value(FromZigZag(bounds->high.number))};
}

/// Writers leave NaN out of the range unless it comes first, and then the range is NaN. Only the sum shows its absence.
ValueRange RealRange(const std::optional<Bounds>& bounds) {
  const auto real = [](const WireField& field) { return std::bit_cast<double>(field.number); };
  if (!bounds || std::isnan(real(bounds->low)) || std::isnan(real(bounds->high))) return {};
  const std::optional<WireField> sum = FieldOf(bounds->message, RangeField::kSum);
  return {Value(real(bounds->low)), sum && !std::isnan(real(*sum)) ? Value(real(bounds->high)) : Value()};
}

/// Java writes a bound with U+FFFD in place of the bytes that are not UTF-8, which changes its place in the order.
ValueRange StringRange(const std::optional<Bounds>& bounds) {
  if (!bounds) return {};
  const auto bound = [](std::string_view text) { return text.find("\uFFFD") == text.npos ? Value(text) : Value(); };
  return {bound(bounds->low.bytes), bound(bounds->high.bytes)};
}

/// Writers disagree on the zone of these bounds, so allow for any. Before 1900 they disagree on the calendar too.
ValueRange TimeRange(std::string_view statistics) {
  constexpr int64_t kSlackMillis = int64_t{2} * 24 * 3600 * 1000;
  constexpr int64_t kMillisAt1900 = -2'208'988'800'000;
  constexpr Int128 kNanosPerMilli = 1'000'000;
  const ValueRange millis = IntegerRange(BoundsOf(statistics, StatisticsField::kTimestamps, RangeField::kMinimumUtc));
  if (millis.low.is_null() || millis.low.integer() < kMillisAt1900) return {};
  return {Value((Int128{millis.low.integer()} - kSlackMillis) * kNanosPerMilli),
          Value((Int128{millis.high.integer()} + kSlackMillis) * kNanosPerMilli)};
}

ValueRange DateRange(const std::optional<Bounds>& bounds, const Tail& file) {
  ValueRange days = IntegerRange(bounds);
  return bounds && file.has_legacy_calendar && days.low.integer() < kFirstGregorianDay ? ValueRange() : days;
}

ValueRange DecimalRange(const std::optional<Bounds>& bounds, const Type& type, const Tail& file) {
  // Java's ORC 1.5.0 to 1.5.4 got the range of short decimals wrong.
  constexpr uint64_t kFaultyWriter = 6;
  if (!bounds || (file.is_from_java && file.writer_version == kFaultyWriter && IsNarrowDecimal(type))) return {};
  const auto bound = [&](const WireField& field) { return CastValue(Value(field.bytes), TypeKind::kString, type); };
  return {bound(bounds->low), bound(bounds->high)};
}

ValueRange RangeOf(std::string_view statistics, const Type& type, const Tail& file) {
  if (type.IsIntegral()) return IntegerRange(BoundsOf(statistics, StatisticsField::kIntegers));
  if (type.IsFloating()) return RealRange(BoundsOf(statistics, StatisticsField::kDoubles));
  if (file.writer_version == 0) return {};  // Before Hive 0.14, the other ranges may be wrong.
  switch (type.kind()) {
    case TypeKind::kString:
    case TypeKind::kVarchar:  // The bounds of a CHAR are padded, and its values are not.
      return StringRange(BoundsOf(statistics, StatisticsField::kStrings));
    case TypeKind::kDate:
      return DateRange(BoundsOf(statistics, StatisticsField::kDates), file);
    case TypeKind::kTimestamp:
      return TimeRange(statistics);
    case TypeKind::kDecimal:
      return DecimalRange(BoundsOf(statistics, StatisticsField::kDecimals), type, file);
    default:
      return {};
  }
}

/// `statistics_of` gives the message for a column id in these `rows`, which may be empty.
bool MayMatch(const Tail& file, std::span<const StoredCondition> conditions, uint64_t rows, auto statistics_of) {
  const std::optional<WireField> all = FieldOf(statistics_of(0), StatisticsField::kNumberOfValues);
  if (!all || all->number != rows) return true;
  return std::ranges::all_of(conditions, [&](const StoredCondition& test) {
    const std::string_view statistics = statistics_of(test.stored.id);
    const std::optional<WireField> values = FieldOf(statistics, StatisticsField::kNumberOfValues);
    if (!values || !IsLossless(test.stored.type, test.wanted)) return true;
    const ValueRange range = RangeOf(statistics, test.wanted, file);
    return test.condition.MayMatch({range.low, range.high, values->number != rows, values->number > 0});
  });
}

void Add(RowRange range, RowRange within, std::vector<RowRange>& ranges) {
  range = {std::max(range.begin, within.begin), std::min(range.end, within.end)};
  if (range.begin >= range.end) return;
  if (ranges.empty() || ranges.back().end != range.begin) ranges.push_back(range);
  ranges.back().end = range.end;
}

void AddGroups(const Tail& file, const StripeInfo& info, RowRange stripe, RowRange within,
               std::span<const StoredCondition> conditions, std::vector<RowRange>& ranges) {
  const uint64_t stride = file.rows_per_group;
  if (stride == 0 || info.rows <= stride) return Add(stripe, within, ranges);
  StripeReader reader(file, info);
  for (uint64_t begin = std::max(stripe.begin, within.begin); begin < std::min(stripe.end, within.end);
       begin += stride) {
    const size_t group = (begin - stripe.begin) / stride;
    if (reader.IndexEntry(0, group).empty()) return Add({begin, stripe.end}, within, ranges);
    const RowRange range{begin, std::min(stripe.end, begin + stride)};
    const auto statistics_of = [&](uint64_t column) {
      return FieldOf(reader.IndexEntry(column, group), IndexField::kStatisticsOfEntry).value_or(WireField()).bytes;
    };
    if (MayMatch(file, conditions, range.end - range.begin, statistics_of)) Add(range, within, ranges);
  }
}

}  // namespace

std::vector<RowRange> RowsThatMayMatch(const Tail& file, RowRange rows, std::span<const StoredCondition> conditions) {
  const std::string metadata = ReadStream(file.storage, file.stripe_statistics);
  std::vector<std::string_view> by_stripe = FieldsOf(metadata, MetadataField::kStripes);
  by_stripe.resize(file.stripes.size());
  std::vector<RowRange> ranges;
  RowRange stripe;
  for (size_t number = 0; number < file.stripes.size() && stripe.end < rows.end; ++number) {
    const StripeInfo& info = file.stripes[number];
    stripe = {stripe.end, stripe.end + info.rows};
    if (stripe.end <= rows.begin) continue;
    std::vector<std::string_view> by_column = FieldsOf(by_stripe[number], MetadataField::kColumnsOfStripe);
    by_column.resize(file.column_count);
    if (MayMatch(file, conditions, info.rows, [&](uint64_t column) { return by_column[column]; })) {
      AddGroups(file, info, stripe, rows, conditions, ranges);
    }
  }
  return ranges;
}

std::vector<ValueRange> IntegerRangesOf(const Tail& file) {
  const std::string metadata = ReadStream(file.storage, file.stripe_statistics);
  std::vector<ValueRange> ranges(file.column_count);
  for (const std::string_view stripe : FieldsOf(metadata, MetadataField::kStripes)) {
    const std::vector<std::string_view> by_column = FieldsOf(stripe, MetadataField::kColumnsOfStripe);
    for (size_t id = 0; id < std::min(by_column.size(), ranges.size()); ++id) {
      const ValueRange range = IntegerRange(BoundsOf(by_column[id], StatisticsField::kIntegers));
      ranges[id].Include(range.low, range.high);
    }
  }
  return ranges;
}

}  // namespace skep::formats::orc
