// The parts of dates, timestamps and intervals.

#include "base/strings.h"
#include "functions/time/time_arguments.h"
#include "types/legacy_calendar.h"
#include "types/time_text.h"

namespace skep::functions {
namespace {

SKEP_FUNCTION(ToDate, .names = {"to_date"}, .usage = "to_date(time)",
              .summary = "The date of a timestamp, or the date that text starts with; NULL if there is none.",
              .examples = {{"to_date('2022-08-08 10:30:00')", "2022-08-08"}, {"to_date('20220808')", "NULL"}}) {
  if (call.Expect(1, 1).type(0).IsText()) {
    return call.Returns(kDate, [](std::string_view text) { return ParseLeadingDate(Trim(text)); });
  }
  TakeDate(call, 0);
  return call.arg(0);
}

/// Hive's planner casts text, and so takes the `T` of ISO 8601, which `to_date` does not.
ExprPtr ResolveDateField(Call& call, int32_t (*field)(int32_t days)) {
  if (call.Expect(1, 1).type(0).IsText()) call.Convert(0, kDate);
  TakeDate(call, 0);
  return call.Returns(kInt, field);
}

bool HasArgument(Call& call, TypeKind kind) { return call.Expect(1, 1).type(0).kind() == kind; }

/// The whole `unit`s of a day-time interval, without the multiples of `limit` if that is not 0.
ExprPtr ResolveIntervalField(Call& call, int64_t unit_seconds, int32_t limit) {
  return call.Returns(kInt, [=](Int128 nanos) {
    const Int128 units = nanos / kNanosPerSecond / unit_seconds;
    return static_cast<int32_t>(limit == 0 ? units : units % limit);
  });
}

template <int32_t kUnitSeconds, int32_t kLimit>
ExprPtr ResolveClockField(Call& call) {
  if (HasArgument(call, kIntervalDayTime)) return ResolveIntervalField(call, kUnitSeconds, kLimit);
  TakeTimestamp(call, 0);
  return call.Returns(kInt, [](Int128 timestamp) {
    constexpr int64_t kUnit = kUnitSeconds * kNanosPerSecond;
    // Dividing 128 bits is slow, and only the years before 1678 and after 2262 need it.
    const auto narrow = static_cast<int64_t>(timestamp);
    const int64_t nanos = narrow == timestamp ? narrow : static_cast<int64_t>(timestamp % kNanosPerDay);
    return static_cast<int32_t>(static_cast<uint64_t>(FloorMod(nanos, kLimit * kUnit)) / kUnit);
  });
}

SKEP_FUNCTION(Year, .names = {"year"}, .usage = "year(date)",
              .summary = "The year of a date, or the years of a year-month interval.",
              .examples = {{"year('2022-08-09')", "2022"}}) {
  if (HasArgument(call, kIntervalYearMonth)) return call.Returns(kInt, +[](int32_t months) { return months / 12; });
  return ResolveDateField(call, [](int32_t days) { return YearOfEra(LegacyFromDays(days).year); });
}

SKEP_FUNCTION(Quarter, .names = {"quarter"}, .usage = "quarter(date)", .summary = "The quarter of the year, 1 to 4.",
              .examples = {{"quarter('2022-08-09')", "3"}}) {
  return ResolveDateField(call, [](int32_t days) { return (CivilFromDays(days).month + 2) / 3; });
}

SKEP_FUNCTION(Month, .names = {"month"}, .usage = "month(date)",
              .summary = "The month of a date, 1 to 12, or the months of a year-month interval.",
              .examples = {{"month('2022-08-09')", "8"}}) {
  if (HasArgument(call, kIntervalYearMonth)) return call.Returns(kInt, +[](int32_t months) { return months % 12; });
  return ResolveDateField(call, [](int32_t days) { return LegacyFromDays(days).month; });
}

SKEP_FUNCTION(Day, .names = {"day", "dayofmonth"}, .usage = "day(date)",
              .summary = "The day of the month, or the days of a day-time interval.",
              .examples = {{"day('2022-08-09')", "9"}}) {
  if (HasArgument(call, kIntervalDayTime)) return ResolveIntervalField(call, kSecondsPerDay, 0);
  return ResolveDateField(call, [](int32_t days) { return LegacyFromDays(days).day; });
}

SKEP_FUNCTION(DayOfWeek, .names = {"dayofweek"}, .usage = "dayofweek(date)",
              .summary = "The day of the week: 1 for Sunday to 7 for Saturday.",
              .examples = {{"dayofweek('2022-08-08')", "2"}}) {
  if (call.Expect(1, 1).type(0).IsNumeric()) call.Convert(0, kString);
  TakeDate(call, 0);
  return ResolveDateField(call, [](int32_t days) { return (IsoWeekday(days) % 7) + 1; });
}

SKEP_FUNCTION(WeekOfYear, .names = {"weekofyear"}, .usage = "weekofyear(date)",
              .summary = "The ISO week: weeks start on Monday, and week 1 holds the year's first Thursday.",
              .examples = {{"weekofyear('2022-01-01')", "52"}}) {
  if (call.Expect(1, 1).type(0).IsNumeric()) call.Convert(0, kString);
  return ResolveDateField(call, [](int32_t days) { return WeekOf(days, kIsoWeeks).number; });
}

SKEP_FUNCTION(Hour, .names = {"hour"}, .usage = "hour(time)",
              .summary = "The hour of a timestamp or of a day-time interval.",
              .examples = {{"hour('2022-08-08 13:45:20')", "13"}}) {
  return ResolveClockField<3600, 24>(call);
}

SKEP_FUNCTION(Minute, .names = {"minute"}, .usage = "minute(time)",
              .summary = "The minute of a timestamp or of a day-time interval.",
              .examples = {{"minute('2022-08-08 13:45:20')", "45"}}) {
  return ResolveClockField<60, 60>(call);
}

SKEP_FUNCTION(Second, .names = {"second"}, .usage = "second(time)",
              .summary = "The whole second of a timestamp or of a day-time interval.",
              .examples = {{"second('2022-08-08 13:45:20.9')", "20"}}) {
  return ResolveClockField<1, 60>(call);
}

}  // namespace
}  // namespace skep::functions
