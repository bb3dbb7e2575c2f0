// Moving dates, and the distances between them.

#include <algorithm>

#include "base/strings.h"
#include "functions/arguments.h"
#include "functions/time/time_arguments.h"
#include "text/date_pattern.h"
#include "types/decimal.h"
#include "types/legacy_calendar.h"

namespace skep::functions {
namespace {

ExprPtr ResolveShift(Call& call, int32_t direction) {
  TakeDate(call.Expect(2, 2), 0);
  TakeInt(call, 1);
  return call.Returns(kDate, [direction](int32_t date, int32_t days) { return date + (direction * days); });
}

SKEP_FUNCTION(DateAdd, .names = {"date_add"}, .usage = "date_add(date, days)",
              .summary = "The date that many days later.", .examples = {{"date_add('2022-08-31', 1)", "2022-09-01"}}) {
  return ResolveShift(call, 1);
}

SKEP_FUNCTION(DateSub, .names = {"date_sub"}, .usage = "date_sub(date, days)",
              .summary = "The date that many days earlier.",
              .examples = {{"date_sub('2024-03-01', 1)", "2024-02-29"}}) {
  return ResolveShift(call, -1);
}

SKEP_FUNCTION(Datediff, .names = {"datediff"}, .usage = "datediff(end, start)",
              .summary = "The days from start to end. The time of day is ignored.",
              .examples = {{"datediff('2022-08-10 01:00:00', '2022-08-08 23:00:00')", "2"}}) {
  call.Expect(2, 2);
  for (size_t i = 0; i < 2; ++i) {
    // Unlike `date_add`, this reads text as CAST does.
    if (call.type(i).IsText()) call.Convert(i, kDate);
    TakeDate(call, i);
  }
  return call.Returns(kInt, [](int32_t end, int32_t start) { return end - start; });
}

bool EndsMonth(CivilDate date) { return date.day == DaysInLegacyMonth(date.year, date.month); }

SKEP_FUNCTION(AddMonths, .names = {"add_months"}, .usage = "add_months(date, months[, pattern])",
              .summary =
                  "The date that many months later, as text in pattern, by default `yyyy-MM-dd`. The last day "
                  "of a month stays the last day.",
              .examples = {{"add_months('2022-02-28', 1)", "2022-03-31"},
                           {"add_months('2022-01-30 10:00:00', 1, 'MM/dd HH')", "02/28 10"}}) {
  // A DATE stays one, so that the engine can work once a day.
  const bool is_date = call.Expect(2, 3).type(0).kind() == kDate;
  if (!is_date) TakeTimestamp(call, 0);
  TakeInt(call, 1);
  const Value fallback("yyyy-MM-dd");
  TakeText(call.Default(2, kString, fallback), 2);
  if (RequireConstant(call, 2).is_null()) call.Replace(2, plan::MakeConstant(kString, fallback));
  auto add = [pattern = *Prepared<DatePattern>(call, 2).constant(), out = TextBuffer()](Int128 timestamp,
                                                                                        int32_t months) mutable {
    const SplitTime time = SplitTimestamp(timestamp);
    const CivilDate date = LegacyFromDays(time.days());
    const int64_t month = int64_t{date.month} + months;
    const int32_t last = DaysInLegacyMonth(date.year, month);
    const int32_t days = DaysFromLegacy(date.year, month, EndsMonth(date) ? last : std::min(date.day, last));
    return pattern.Format({(days * kSecondsPerDay) + time.second_of_day(), time.nanos}, std::nullopt, out);
  };
  if (!is_date) return call.Returns(kString, add);
  return call.Returns(kString, [add](int32_t days, int32_t months) mutable { return add(StartOfDay(days), months); });
}

double MonthsBetween(Int128 end, Int128 start, std::optional<bool> rounds) {
  const SplitTime to = SplitTimestamp(end);
  const SplitTime from = SplitTimestamp(start);
  const CivilDate to_date = LegacyFromDays(to.days());
  const CivilDate from_date = LegacyFromDays(from.days());
  const double months = ((to_date.year - from_date.year) * 12) + to_date.month - from_date.month;
  if (to_date.day == from_date.day || (EndsMonth(to_date) && EndsMonth(from_date))) return months;
  const int64_t seconds = ((to_date.day - from_date.day) * kSecondsPerDay) + to.second_of_day() - from.second_of_day();
  const double exact = months + (static_cast<double>(seconds) / (31 * kSecondsPerDay));
  if (rounds != true) return exact;
  static const Type kRounded = Type::Decimal(Type::kMaxPrecision, 8);
  return DecimalToDouble({*DoubleToDecimal(exact, kRounded), kRounded.scale()});
}

SKEP_FUNCTION(MonthsBetween, .names = {"months_between"}, .usage = "months_between(end, start[, round])",
              .summary =
                  "The months from start to end: whole if both have the same day or end their months, otherwise "
                  "with a fraction of 31 days, rounded to 8 places unless round is false.",
              .examples = {{"months_between('2022-03-31', '2022-02-28')", "1.0"},
                           {"months_between('2022-03-15', '2022-01-01')", "2.4516129"}}) {
  TakeTimestamp(call.Expect(2, 3), 0);
  TakeTimestamp(call, 1);
  return call.Default(2, kBoolean, Value(true))
      .Takes({kTimestamp, kTimestamp, kBoolean})
      .Returns(kDouble, MonthsBetween);
}

SKEP_FUNCTION(LastDay, .names = {"last_day"}, .usage = "last_day(date)",
              .summary = "The last day of that month, as text.",
              .examples = {{"last_day('2024-02-10')", "2024-02-29"}}) {
  TakeDate(call.Expect(1, 1), 0);
  const auto last_day = [](int32_t days) {
    const CivilDate date = CivilFromDays(days);
    return days - date.day + DaysInMonth(date.year, date.month);
  };
  return call.Cast(call.Returns(kDate, last_day), kString);
}

std::optional<int32_t> NextDay(int32_t days, std::string_view weekday) {
  for (size_t i = 0; i < kWeekdayNames.size(); ++i) {
    const std::string_view name = kWeekdayNames[i];
    if (EqualsIgnoreCase(weekday, weekday.size() == 2 || weekday.size() == 3 ? name.substr(0, weekday.size()) : name)) {
      return static_cast<int32_t>(days + FloorMod(static_cast<int64_t>(i) - IsoWeekday(days), 7) + 1);
    }
  }
  return std::nullopt;
}

SKEP_FUNCTION(NextDay, .names = {"next_day"}, .usage = "next_day(date, weekday)",
              .summary =
                  "The first such weekday after date, as text. weekday is an English name, or its first two or "
                  "three letters.",
              .examples = {{"next_day('2022-08-08', 'MO')", "2022-08-15"}}) {
  TakeDate(call.Expect(2, 2), 0);
  TakeText(call, 1);
  return call.Cast(call.Returns(kDate, NextDay), kString);
}

int32_t AsLegacyDate(int32_t days) {
  CivilDate date = LegacyFromDays(days);
  date.year = YearOfEra(date.year);
  return DaysFromCivil(date);
}

SKEP_FUNCTION(LegacyHybridCalendar, .names = {"datetime_legacy_hybrid_calendar"},
              .usage = "datetime_legacy_hybrid_calendar(date or timestamp)",
              .summary = "The same day as Hive 2 wrote it: in the Julian calendar if it is before 15 October 1582.",
              .examples = {{"datetime_legacy_hybrid_calendar(DATE '0601-03-07')", "0601-03-04"}}) {
  if (call.Expect(1, 1).type(0).kind() == kDate) return call.Returns(kDate, AsLegacyDate);
  if (call.type(0).kind() != kTimestamp) throw call.WrongType(0, "a date or a timestamp");
  return call.Returns(kTimestamp, [](Int128 timestamp) {
    const int32_t days = SplitTimestamp(timestamp).days();
    return timestamp + StartOfDay(AsLegacyDate(days) - days);
  });
}

}  // namespace
}  // namespace skep::functions
