// Dates and times. Spark's session is in UTC, and reads patterns with Java's SimpleDateFormat, as Hive does.

#include <array>

#include "base/strings.h"
#include "spark/calls.h"
#include "spark/casts.h"
#include "spark/declined.h"
#include "types/time_zone.h"

namespace skep::spark {
namespace {

using enum TypeKind;

constexpr auto kPatterns = std::to_array<Entry>({
    {"date_add", "date_add(#0, #1)"},
    {"date_sub", "date_sub(#0, #1)"},
    {"datediff", "datediff(#0, #1)"},
    {"dayofweek", "dayofweek(#0)"},
    {"floor_day", "date_trunc('day', #0)"},
    {"floor_hour", "date_trunc('hour', #0)"},
    {"floor_minute", "date_trunc('minute', #0)"},
    {"floor_month", "date_trunc('month', #0)"},
    {"floor_quarter", "date_trunc('quarter', #0)"},
    {"floor_second", "date_trunc('second', #0)"},
    {"floor_week", "date_trunc('week', #0)"},
    {"floor_year", "date_trunc('year', #0)"},
    {"hour", "hour(#0)"},
    {"last_day", "last_day(#0)"},
    {"minute", "minute(#0)"},
    {"next_day", "next_day(#0, #1)"},
    {"quarter", "quarter(#0)"},
    {"second", "second(#0)"},
    {"trunc",
     "IF(#1 IN ('MM', 'MON', 'MONTH', 'QUARTER', 'YY', 'YYYY', 'YEAR'), trunc(#0, #1), "
     "IF(#1 = 'Q', trunc(#0, 'QUARTER'), NULL))"},
});

/// In these Hive counts by the Julian calendar before 1582, and Spark does not.
constexpr auto kModernPatterns = std::to_array<Entry>({
    {"add_months",
     "date_format(timestampadd(DAY, datediff(IF(last_day(#0) = date(#0), last_day(add_months(#0, #1)), "
     "add_months(#0, #1)), #0), #0), #2)"},
    {"date_format", "date_format(#0, #1)"},
    {"day dayofmonth", "day(#0)"},
    {"month", "month(#0)"},
    {"months_between", "IF(year(#1) < 1583, #!{a date lies before 1583}, months_between(#0, #1, #2 <=> true))"},
    {"weekofyear", "weekofyear(#0)"},
    {"year", "year(#0)"},
});

bool IsMoment(const Type& type) { return type.kind() == kDate || type.kind() == kTimestamp; }

/// Intervals alone are plain numbers.
std::string Arithmetic(const PrintedCall& call) {
  const std::string_view sign = call.name;
  if (call.type(1).kind() == kIntervalYearMonth) {
    return call.Fill(fmt::format("(#0 {} make_ym_interval(0, #1))", sign));
  }
  if (IsMoment(call.type(1))) return call.Fill("(unix_micros(#0) - unix_micros(#1))");
  return call.Fill(fmt::format("timestamp_micros(unix_micros(#0) {} #1)", sign));
}

std::string UnixTime(const PrintedCall& call) {
  const std::string_view zone = GetText(call.composer.settings(), "hive.local.time.zone");
  if (!zone.empty() && !EqualsIgnoreCase(zone, "LOCAL")) throw Declined("hive.local.time.zone is set");
  if (call.type(0).kind() == kTimestamp) return call.Fill("unix_seconds(#0)");
  if (call.ConstantText(1).empty()) throw Declined("a date pattern is empty");
  if (call.name == "from_unixtime") {
    return call.Fill("IF(#0 NOT BETWEEN -12e9 AND 25e10, #!{a year lies outside 1590 to 9890}, from_unixtime(#0, #1))");
  }
  // Hive carries a field that is too large into the next, and rounds the milliseconds before 1970 upwards.
  return call.Fill(
      "CASE WHEN unix_timestamp(#0, #1) >= 0 THEN unix_timestamp(#0, #1) WHEN #0 RLIKE '[0-9]' "
      "THEN #!{text for unix_timestamp is no plain time since 1970} END");
}

std::string ZoneChange(const PrintedCall& call) {
  const std::string& zone = call.ConstantText(1);
  const bool is_region = zone.find('/') != std::string::npos && TimeZone::Find(zone);
  if (!is_region && zone != "UTC" && zone != "GMT" && zone != "PRC" && zone != "PST") {
    throw Declined("Spark may take the time zone '{}' for another", zone);
  }
  return call.Fill(
      fmt::format("IF(year(#0) < 1970, #!{{a time before 1970 changes its zone}}, {}(#0, #1))", call.name));
}

}  // namespace

std::optional<std::string> TranslateTime(const PrintedCall& call) {
  const std::string_view name = call.name;
  if (name == "to_date") return Cast(call.args[0], kString, kDate, call.composer);
  if (name == "from_unixtime" || name == "to_unix_timestamp") return UnixTime(call);
  if (name == "from_utc_timestamp" || name == "to_utc_timestamp") return ZoneChange(call);
  if (call.args.empty() || !IsMoment(call.type(0))) return std::nullopt;
  if (name == "+" || name == "-") return Arithmetic(call);
  if (const std::string_view pattern = Lookup(kPatterns, name); !pattern.empty()) return call.Fill(pattern);
  const std::string_view pattern = Lookup(kModernPatterns, name);
  if (pattern.empty()) return std::nullopt;
  return call.Fill(fmt::format("IF(year(#0) < 1583, #!{{a date lies before 1583}}, {})", pattern));
}

}  // namespace skep::spark
