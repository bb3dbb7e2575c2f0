#include "spark/casts.h"

#include <fmt/ranges.h>

#include "spark/declined.h"
#include "spark/literals.h"

namespace skep::spark {
namespace {

using enum TypeKind;

constexpr std::string_view kPlainCast = "CAST(#0 AS #T)";
constexpr std::string_view kSeconds = "(unix_seconds(#0) + pmod(unix_micros(#0), 1000000) * 1000 / 1e9)";

/// Spark reads more forms of text than Hive, or reads them otherwise. Its cast is trusted with what is `plain`, and
/// what is not even `doubtful` is NULL in both.
std::string FromText(std::string_view plain, std::string_view cast, std::string_view doubtful) {
  return fmt::format("CASE WHEN #0 RLIKE {} THEN {} WHEN {} THEN #!{{text in an unusual form is cast}} END",
                     Quoted(fmt::format("^(?:{})\\z", plain)), cast, doubtful);
}

std::string ToNumber(const Type& from, const Type& to) {
  if (from.kind() == kDate) return "CAST(NULL AS #T)";
  if (from.IsText()) {
    if (to.kind() == kBoolean) return "(lower(#0) NOT IN ('', '0', 'false', 'no', 'off'))";
    if (to.IsIntegral()) return FromText(R"( *[+-]?\d+(\.\d*)? *)", kPlainCast, "CAST(#0 AS #T) IS NOT NULL");
    const std::string_view number = R"( *[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)? *)";
    return FromText(to.IsFloating() ? fmt::format("{}|NaN|-?Infinity", number) : number, kPlainCast,
                    "CAST(#0 AS #T) IS NOT NULL");
  }
  if (from.kind() == kTimestamp) {
    if (to.kind() == kBoolean) return "(unix_micros(#0) <> 0)";
    return to.IsIntegral() ? "try_cast(unix_seconds(#0) AS #T)" : fmt::format("CAST({} AS #T)", kSeconds);
  }
  if (from.kind() == kDecimal && to.IsIntegral()) return "try_cast(#0 AS #T)";
  if (from.kind() == kFloat && to.kind() == kDecimal) return "CAST(CAST(#0 AS string) AS #T)";
  return std::string(kPlainCast);
}

std::string ToString(const Type& from) {
  switch (from.kind()) {
    case kBoolean:
      return "upper(CAST(#0 AS string))";
    case kDecimal:  // Only `try_cast` writes no exponent.
      return from.scale() == 0 ? "try_cast(#0 AS string)" : R"(regexp_replace(try_cast(#0 AS string), '\\.?0*$', ''))";
    case kDate:
    case kTimestamp:
      return "IF(year(#0) NOT BETWEEN 1 AND 9999, #!{a year lies outside 1 to 9999}, CAST(#0 AS string))";
    default:
      return from.IsText() ? "#0" : "CAST(#0 AS string)";
  }
}

std::string ToText(const Type& from, const Type& to) {
  std::string text = ToString(from);
  if (to.kind() == kString) return text;
  const std::string cut = fmt::format("substring({}, 1, {})", text, to.length());
  return to.kind() == kChar ? fmt::format("rtrim({})", cut) : cut;
}

std::string ToTime(const Type& from, const Type& to, const Properties& settings) {
  if (from.IsText()) {
    return FromText(R"((?!0000)\d{4}-\d\d?-\d\d?( ([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6}0{0,3})?)?)",
                    "coalesce(CAST(#0 AS #T), #!{a date has a field out of range})", R"(#0 RLIKE '\\d-\\d+-\\d')");
  }
  if (from.kind() == kDate || from.kind() == kTimestamp) return std::string(kPlainCast);
  if (to.kind() != kTimestamp) throw Declined("Spark has no cast from {} to {}", from.ToString(), to.ToString());
  if (from.IsFloating() || from.kind() == kDecimal) {
    const std::string_view seconds = "CAST(try_cast(CAST(#0 AS {}) AS string) AS decimal(38,{}))";
    const std::string exact = fmt::format(fmt::runtime(seconds), from.IsFloating() ? "double" : TypeText(from), 20);
    return fmt::format(
        "IF(abs(#0) > 2e11 OR {0} <> round({0}, 6), #!{{Spark's times have no nanoseconds}}, "
        "timestamp_seconds(round({0}, 6)))",
        exact);
  }
  const bool in_seconds = GetBool(settings, "hive.int.timestamp.conversion.in.seconds", false);
  return fmt::format(
      "IF(abs(CAST(#0 AS double)) > 2e{}, #!{{a year lies outside 1 to 9999}}, "
      "timestamp_{}(CAST(#0 AS bigint)))",
      in_seconds ? 11 : 14, in_seconds ? "seconds" : "millis");
}

std::string PatternOf(const Type& from, const Type& to, const Properties& settings) {
  const auto is_interval = [](const Type& type) {
    return type.kind() == kIntervalYearMonth || type.kind() == kIntervalDayTime;
  };
  if (from.kind() == kVoid) return std::string(kPlainCast);
  if (is_interval(from) || is_interval(to)) throw Declined("Spark reads and prints intervals in another form");
  if (to.IsText()) return ToText(from, to);
  if (to.kind() == kDate || to.kind() == kTimestamp) return ToTime(from, to, settings);
  if (to.kind() != kBinary) return ToNumber(from, to);
  return from.kind() == kChar ? fmt::format("CAST(rpad(#0, {}) AS binary)", from.length()) : std::string(kPlainCast);
}

std::string CastNested(const std::string& value, const Type& from, const Type& to, Composer& composer) {
  if (from.kind() == kStruct) {
    const std::string record = composer.NewVariable();
    std::vector<std::string> fields;
    for (const Field& field : from.fields()) {
      const Type& wanted = to.fields()[fields.size()].type;
      fields.push_back(Cast(record + '.' + Identifier(field.name), field.type, wanted, composer));
    }
    return fmt::format("transform(array({0}), {1} -> IF({1} IS NULL, NULL, CAST(struct({2}) AS {3})))[0]", value,
                       record, fmt::join(fields, ", "), TypeText(to));
  }
  const bool is_map = from.kind() == kMap;
  const std::string item = composer.NewVariable();
  const std::string items = fmt::format("transform({}, {} -> {})", is_map ? "map_entries(" + value + ')' : value, item,
                                        Cast(item, from.element(), to.element(), composer));
  return is_map ? "map_from_entries(" + items + ')' : items;
}

}  // namespace

std::string Cast(const std::string& value, const Type& from, const Type& to, Composer& composer) {
  TypeText(from);  // Declines a type that Spark lacks.
  if (from == to) return value;
  if (from.IsNested()) return CastNested(value, from, to, composer);
  return composer.Fill(PatternOf(from, to, composer.settings()), {value}, to);
}

}  // namespace skep::spark
