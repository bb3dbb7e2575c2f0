#include <algorithm>
#include <charconv>
#include <span>

#include "base/strings.h"
#include "text/characters.h"
#include "text/date_pattern.h"
#include "types/legacy_calendar.h"
#include "types/text_cursor.h"

namespace skep {
namespace {

/// A field of the calendar. Where fields disagree, the one read last wins.
struct Setting {
  int64_t value = 0;
  int order = 0;  ///< 0 if the text did not give it.

  explicit operator bool() const { return order != 0; }
};

struct Fields {
  Setting era{1}, year{1970}, week_year, month{1}, day{1}, day_of_year, week_of_year{1}, week_of_month;
  Setting weekday{kAmericanWeeks.first_weekday}, weekday_in_month{1};
  Setting hour, hour_of_half_day, half_day, minute, second, millisecond, offset;
  bool has_short_year = false;

  int32_t Days() const {
    const int64_t days_into_week = FloorMod(weekday.value - kAmericanWeeks.first_weekday, 7);
    const auto in_week = [&](int32_t first_day, const Setting& week) {
      return static_cast<int32_t>(kAmericanWeeks.StartOfWeekOne(first_day) + (7 * (week.value - 1)) + days_into_week);
    };
    if (week_year.order > year.order) return in_week(DaysFromLegacy(week_year.value, 1, 1), week_of_year);
    const int64_t full_year = era.value == 1 ? year.value : 1 - year.value;
    // A week counts only together with a weekday, unless nothing else names a day.
    const auto rank = [&](const Setting& week) {
      if (!week || (!weekday && (day || day_of_year))) return 0;
      return std::max(week.order, weekday.order);
    };
    const int best =
        std::max({day.order, day_of_year.order, rank(week_of_year), rank(week_of_month), rank(weekday_in_month)});
    if (best == day.order && (day || !weekday)) return DaysFromLegacy(full_year, month.value, day.value);
    if (day_of_year && best == day_of_year.order) return DaysFromLegacy(full_year, 1, day_of_year.value);
    if (week_of_year && best == rank(week_of_year)) return in_week(DaysFromLegacy(full_year, 1, 1), week_of_year);
    const int32_t first_day = DaysFromLegacy(full_year, month.value, 1);
    if (week_of_month && best == rank(week_of_month)) return in_week(first_day, week_of_month);
    return static_cast<int32_t>(first_day + FloorMod(weekday.value - IsoWeekday(first_day), 7) +
                                (7 * (weekday_in_month.value - 1)));
  }

  bool IsInRange() const {
    const auto is = [](const Setting& field, int64_t least, int64_t most) {
      return !field || (field.value >= least && field.value <= most);
    };
    const auto full_year = static_cast<int32_t>(year.value);
    return is(year, 0, 9999) && is(month, 1, 12) &&
           is(day, 1, DaysInMonth(full_year, static_cast<int32_t>(month.value))) &&
           is(day_of_year, 1, IsLeapYear(full_year) ? 366 : 365) && is(hour, 0, 23) && is(hour_of_half_day, 0, 11) &&
           is(minute, 0, 59) && is(second, 0, 59);
  }

  int64_t WallClockMillis() const {
    const int half_day_order = std::max(hour_of_half_day.order, half_day.order);
    const bool uses_halves = !hour || (hour_of_half_day && half_day && half_day_order > hour.order);
    const int64_t hours = uses_halves ? hour_of_half_day.value + (12 * half_day.value) : hour.value;
    return (((Days() * kSecondsPerDay) + (hours * 3600) + (minute.value * 60) + second.value) * 1000) +
           millisecond.value;
  }
};

enum class Dialect : uint8_t { kJava, kJoda };

class FieldReader {
 public:
  FieldReader(std::string_view text, Dialect dialect) : rest_(text), dialect_(dialect) {}

  const Fields& fields() const { return fields_; }
  bool AtEnd() const { return rest_.empty(); }

  bool ReadAll(std::span<const DatePattern::Part> parts) {
    for (size_t i = 0; i < parts.size(); ++i) {
      const DatePattern::Part& part = parts[i];
      const bool is_followed = i + 1 < parts.size() && parts[i + 1].letter != 0;
      if (part.letter == 0) {
        if (!Take(part.text)) return false;
      } else if (!(dialect_ == Dialect::kJoda ? ReadAsJoda(part, is_followed) : Read(part, is_followed))) {
        return false;
      }
    }
    return true;
  }

 private:
  bool Take(std::string_view text) { return TakePrefix(rest_, text); }

  bool ReadAsJoda(const DatePattern::Part& part, bool is_followed) {
    switch (part.letter) {
      case 'S': {
        std::string digits(TextCursor(rest_).TakeDigits(part.count));
        if (digits.empty() || !Take(digits)) return false;
        digits.resize(3, '0');
        return Set(fields_.millisecond, std::stoi(digits));
      }
      case 'Y':
        return Read({.letter = 'y', .count = part.count}, is_followed);
      case 'Z':
        return Read({.letter = 'X', .count = rest_.find(':') == 3 ? 3U : rest_.size() == 3 ? 1U : 2U}, is_followed);
      default:
        return Read(part, is_followed);
    }
  }

  /// A number that another field follows directly has exactly as many characters as it has letters.
  bool Read(const DatePattern::Part& part, bool is_followed) {
    const size_t before = rest_.size();
    while (Take(" ") || Take("\t")) {
    }
    switch (part.letter) {
      case 'G':
        return ReadName(fields_.era, {{"BC", "AD"}}, 0);
      case 'a':
        return ReadName(fields_.half_day, {{"AM", "PM"}}, 0);
      case 'E':
        return ReadName(fields_.weekday, kWeekdayNames, 1);
      case 'z':
      case 'Z':
        return ReadZone();
      case 'X':
        return Take("Z") ? Set(fields_.offset, 0) : ReadOffset(part.count == 3 ? ":" : "", part.count > 1, 2);
      case 'M':
      case 'L':
        if (part.count >= 3) return ReadName(fields_.month, kMonthNames, 1);
        [[fallthrough]];
      default:
        const size_t skipped = before - rest_.size();
        if (is_followed && (part.count > before || part.count <= skipped)) return false;
        return ReadNumber(part, is_followed ? part.count - skipped : rest_.size());
    }
  }

  bool Set(Setting& setting, int64_t value) {
    setting = {value, ++order_};
    return true;
  }

  bool TakeIgnoringCase(std::string_view word) {
    return EqualsIgnoreCase(rest_.substr(0, word.size()), word) && Take(rest_.substr(0, word.size()));
  }

  bool ReadName(Setting& setting, std::span<const std::string_view> names, int64_t first_value) {
    for (size_t i = 0; i < names.size(); ++i) {
      if (TakeIgnoringCase(names[i]) || TakeIgnoringCase(names[i].substr(0, 3))) return Set(setting, first_value + i);
    }
    return false;
  }

  std::optional<int32_t> TakeNumber(size_t least, size_t most) {
    const auto is_digit = [&](size_t i) {
      return i < std::min(most, rest_.size()) && rest_[i] >= '0' && rest_[i] <= '9';
    };
    if (least <= 2 && is_digit(0) && is_digit(1) && !is_digit(2)) {  // As most fields are.
      const int32_t value = (10 * (rest_[0] - '0')) + (rest_[1] - '0');
      rest_.remove_prefix(2);
      return value;
    }
    int64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + std::min(most, rest_.size()), value);
    if (error != std::errc() || end < rest_.data() + least) return std::nullopt;
    rest_.remove_prefix(end - rest_.data());
    return static_cast<int32_t>(value);
  }

  bool ReadNumber(const DatePattern::Part& part, size_t most) {
    const size_t before = rest_.size();
    const std::optional<int32_t> number = TakeNumber(1, most);
    if (!number) return false;
    const int32_t value = *number;
    switch (part.letter) {
      case 'y':
      case 'Y':
        fields_.has_short_year = part.count <= 2 && before - rest_.size() == 2 && value >= 0;
        return Set(part.letter == 'y' ? fields_.year : fields_.week_year, value);
      case 'M':
      case 'L':
        return Set(fields_.month, value);
      case 'd':
        return Set(fields_.day, value);
      case 'H':
      case 'k':
        return Set(fields_.hour, part.letter == 'k' && value == 24 ? 0 : value);
      case 'K':
      case 'h':
        return Set(fields_.hour_of_half_day, part.letter == 'h' && value == 12 ? 0 : value);
      case 'm':
        return Set(fields_.minute, value);
      case 's':
        return Set(fields_.second, value);
      case 'S':
        return Set(fields_.millisecond, value);
      case 'D':
        return Set(fields_.day_of_year, value);
      case 'w':
        return Set(fields_.week_of_year, value);
      case 'W':
        return Set(fields_.week_of_month, value);
      case 'F':
        return Set(fields_.weekday_in_month, value);
      default:
        return Set(fields_.weekday, value);
    }
  }

  bool ReadOffset(std::string_view separator, bool has_minutes, size_t least_hour_digits) {
    const bool is_west = Take("-");
    if (!is_west && !Take("+")) return false;
    const std::optional<int32_t> hours = TakeNumber(least_hour_digits, 2);
    const std::optional<int32_t> minutes = !has_minutes ? 0 : Take(separator) ? TakeNumber(2, 2) : std::nullopt;
    if (!hours || !minutes || *hours < 0 || *hours > 23 || *minutes < 0 || *minutes > 59) return false;
    return Set(fields_.offset, ((*hours * 3600) + (*minutes * 60)) * (is_west ? -1 : 1));
  }

  bool ReadZone() {
    // Where several places share an abbreviation, these are the ones that Java takes.
    static constexpr auto kMinutesEast = std::to_array<std::pair<std::string_view, int>>(
        {{"UTC", 0},    {"EST", -300}, {"EDT", -240},  {"CST", -360},  {"CDT", -300}, {"MST", -420}, {"MDT", -360},
         {"PST", -480}, {"PDT", -420}, {"AKST", -540}, {"AKDT", -480}, {"HST", -600}, {"AST", -240}, {"ADT", -180},
         {"WET", 0},    {"WEST", 60},  {"BST", 60},    {"IST", 120},   {"CET", 60},   {"CEST", 120}, {"EET", 120},
         {"EEST", 180}, {"MSK", 180},  {"HKT", 480},   {"SGT", 480},   {"JST", 540},  {"KST", 540},  {"AEST", 600},
         {"AEDT", 660}, {"NZST", 720}, {"NZDT", 780}});
    const auto has_sign = [&] { return rest_.starts_with('+') || rest_.starts_with('-'); };
    if (has_sign()) return ReadOffset("", true, 2);
    if (TakeIgnoringCase("GMT")) return has_sign() ? ReadOffset(":", true, 1) : Set(fields_.offset, 0);
    return std::ranges::any_of(kMinutesEast, [&](const auto& zone) {
      return TakeIgnoringCase(zone.first) && Set(fields_.offset, zone.second * 60);
    });
  }

  std::string_view rest_;
  Dialect dialect_;
  Fields fields_;
  int order_ = 0;
};

/// The wall clock's seconds, if the pattern has no fields but `yyyy MM dd HH mm ss` and the text has just as many
/// digits for each, as nearly all do. FieldReader would give the same in twice the time.
std::optional<int64_t> ReadFixedWidths(std::span<const DatePattern::Part> parts, std::string_view text) {
  constexpr std::string_view kLetters = "yMdHms";
  std::array<int64_t, kLetters.size()> fields{1970, 1, 1};
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (const DatePattern::Part& part : parts) {
    if (part.letter == 0) {
      if (part.text.size() != 1 || !text.starts_with(part.text[0]) || is_digit(text[0])) return std::nullopt;
      text.remove_prefix(1);
      continue;
    }
    const size_t field = std::ranges::find(kLetters, part.letter) - kLetters.begin();
    if (field == fields.size() || part.count != (field == 0 ? 4 : 2) || text.size() < part.count) return std::nullopt;
    int64_t value = 0;
    for (const char c : text.substr(0, part.count)) {
      if (!is_digit(c)) return std::nullopt;
      value = (10 * value) + (c - '0');
    }
    fields[field] = value;
    text.remove_prefix(part.count);
  }
  if (!text.empty()) return std::nullopt;
  const auto [year, month, day, hour, minute, second] = fields;
  return (DaysFromLegacy(year, month, day) * kSecondsPerDay) + (hour * 3600) + (minute * 60) + second;
}

void WidenShortYear(Fields& fields, int32_t today) {
  const CivilDate now = CivilFromDays(today);
  const int32_t first_year = now.year - 80;
  Setting& year = fields.week_year.order > fields.year.order ? fields.week_year : fields.year;
  year.value = first_year + FloorMod(year.value - first_year, 100);
  if (year.value == first_year && fields.Days() <= DaysFromLegacy(first_year, now.month, now.day)) year.value += 100;
}

/// Unlike java.time, java.util reads a time that the clocks repeat as the later one.
int32_t OffsetOfWallClock(const TimeZone& zone, int64_t seconds) {
  const int32_t later = zone.OffsetAt(seconds + kSecondsPerDay);
  return zone.OffsetAt(seconds - later) == later ? later : zone.OffsetAt(seconds - kSecondsPerDay);
}

}  // namespace

std::optional<int64_t> DatePattern::Parse(std::string_view text, const std::optional<TimeZone>& zone,
                                          int32_t today) const {
  if (const std::optional<int64_t> seconds = ReadFixedWidths(parts_, text))
    return (*seconds - (zone ? OffsetOfWallClock(*zone, *seconds) : 0)) * 1000;
  FieldReader reader(text, Dialect::kJava);
  if (!reader.ReadAll(parts_)) return std::nullopt;
  Fields fields = reader.fields();
  if (fields.has_short_year) WidenShortYear(fields, today);
  const int64_t millis = fields.WallClockMillis();
  const int64_t offset =
      zone && !fields.offset ? OffsetOfWallClock(*zone, FloorDiv(millis, 1000)) : fields.offset.value;
  return millis - (offset * 1000);
}

std::optional<Int128> DatePattern::ParseExactly(std::string_view text, int32_t today) const {
  FieldReader reader(text, Dialect::kJoda);
  if (!reader.ReadAll(parts_) || !reader.AtEnd()) return std::nullopt;
  Fields fields = reader.fields();
  if (fields.has_short_year) WidenShortYear(fields, today);
  if (!fields.IsInRange()) return std::nullopt;
  // The same year, month and day, in the Gregorian calendar even before 1582.
  const int32_t days = DaysFromCivil(LegacyFromDays(fields.Days()));
  const int64_t millis = FloorMod(fields.WallClockMillis(), kSecondsPerDay * 1000);
  return StartOfDay(days) + MakeTimestamp(-fields.offset.value, millis * 1'000'000);
}

}  // namespace skep
