#include "spark/calls.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "functions/json/json_paths.h"
#include "spark/casts.h"
#include "spark/declined.h"
#include "spark/java_calls.h"
#include "spark/literals.h"

namespace skep::spark {
namespace {

using enum TypeKind;

/// Spark's function of the same name does the same.
constexpr std::string_view kSameInSpark =
    "atan bin cbrt cos crc32 exp factorial hex lcase ln log10 log2 lower ltrim md5 octet_length pow power repeat "
    "reverse rtrim sha sha1 sha2 shiftleft shiftright shiftrightunsigned sin sort_array tan trim ucase upper uuid";

/// Patterns for Composer::Fill. The analyzer has already cast the arguments.
constexpr auto kPatterns = std::to_array<Entry>({
    {"+", "CAST(#0 + #1 AS #T)"},
    {"-", "CAST(#0 - #1 AS #T)"},
    {"*", "CAST(#0 * #1 AS #T)"},
    {"/", "CAST(#0 / #1 AS #T)"},
    {"% mod", "CAST(#0 % #1 AS #T)"},
    {"&", "(#0 & #1)"},
    {"|", "(#0 | #1)"},
    {"^", "(#0 ^ #1)"},
    {"~", "(~ #0)"},
    {"abs", "CAST(abs(#0) AS #T)"},
    {"acos", "IF(abs(#0) > 1 AND NOT isnan(#0), NULL, acos(#0))"},
    {"array", "CAST(array(#*) AS #T)"},
    {"array_contains", "coalesce(array_contains(#0, #1), false)"},
    {"asin", "IF(abs(#0) > 1 AND NOT isnan(#0), NULL, asin(#0))"},
    {"assert", "IF(#0 <=> false, #!{a check of the rows fails}, true)"},
    {"assert_true", "IF(#0 <=> true, NULL, #!{assert_true fails})"},
    {"base64", R"(replace(base64(CAST(#0 AS binary)), '\r\n'))"},
    {"between", "(#0 >= #1 AND #0 <= #2)"},
    {"in", "`in`(#*)"},
    {"bround", "CAST(bround(#0, #1) AS #T)"},
    {"ceil ceiling", "CAST(ceil(#0) AS #T)"},
    {"character_length char_length", "char_length(CAST(#0 AS string))"},
    {"degrees", "(#0 * 180 / pi())"},
    {"div", "(#0 div #1)"},
    {"elt", "elt(#*)"},
    {"floor", "CAST(floor(#0) AS #T)"},
    {"index", "#0[#1]"},
    {"map", "CAST(map(#*) AS #T)"},
    {"map_keys", "coalesce(map_keys(#0), CAST(array() AS #T))"},
    {"map_values", "coalesce(map_values(#0), CAST(array() AS #T))"},
    {"negative", "negative(#0)"},
    {"posexplode", "CAST(transform(#0, (item, place) -> struct(place, item)) AS #T)"},
    {"radians", "(#0 / 180 * pi())"},
    {"round", "CAST(round(#0, #1) AS #T)"},
    {"sign", "CAST(CASE WHEN #0 < 0 THEN -1 WHEN #0 = 0 OR isnan(#0) THEN 0 WHEN #0 > 0 THEN 1 END AS #T)"},
    {"size", "coalesce(size(#0), -1)"},
    {"sqrt", "IF(#0 < 0, NULL, sqrt(#0))"},
    {"struct", "CAST(struct(#*) AS #T)"},
    {"unhex", R"(IF(#0 RLIKE '^[0-9a-fA-F]*\\z', unhex(#0), NULL))"},
    {"wrap", "CAST(#0 AS #T)"},
});

/// A struct of what `function` gives for the first argument and each of the others.
std::string EachOf(const PrintedCall& call, std::string_view function, const Type& type,
                   const std::function<std::vector<std::string>(size_t)>& other_args) {
  const std::string first = call.composer.NewVariable();
  std::vector<std::string> fields;
  for (size_t i = 1; i < call.args.size(); ++i) {
    std::vector<std::string> args = other_args(i);
    args.insert(args.begin(), first);
    fields.push_back(CallHive(call.composer, function, args));
  }
  return fmt::format("CAST(transform(array({}), {} -> struct({})) AS {})", call.args[0], first, fmt::join(fields, ", "),
                     TypeText(type));
}

std::string JsonTuple(const PrintedCall& call) {
  return EachOf(call, "get_json_object", call.expr.type, [&](size_t i) {
    const std::string& member = call.ConstantText(i);
    if (member.empty() || member.find_first_of(".[]*") != std::string::npos) {
      throw Declined("no JSON path names the member `{}`", member);
    }
    return std::vector{Quoted("$." + member)};
  });
}

std::string ParseUrlTuple(const PrintedCall& call) {
  return EachOf(call, "parse_url", call.expr.type, [&](size_t i) {
    const std::string& part = call.ConstantText(i);
    return part.starts_with("QUERY:") ? std::vector{Quoted("QUERY"), Quoted("\\Q" + part.substr(6) + "\\E")}
                                      : std::vector{Quoted(part)};
  });
}

std::string Concat(const PrintedCall& call) {
  std::vector<std::string> parts = call.args;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (call.type(i).kind() == kBinary && call.expr.type != kBinary) parts[i] = "CAST(" + parts[i] + " AS string)";
  }
  return fmt::format("concat({})", fmt::join(parts, ", "));
}

std::string NamedStruct(const PrintedCall& call) {
  std::vector<std::string> fields;
  for (size_t i = 1; i < call.args.size(); i += 2) fields.push_back(call.args[i]);
  return call.composer.Fill(Lookup(kPatterns, "struct"), std::move(fields), call.expr.type);
}

std::string Pmod(const PrintedCall& call) {
  if (call.expr.type.kind() == kDecimal) {
    return call.Fill("CAST(IF(#0 % #1 <> 0 AND (#0 < 0) <> (#1 < 0), #0 % #1 + #1, #0 % #1) AS #T)");
  }
  return call.Fill(call.expr.type.kind() < kInt ? "CAST((CAST(#0 % #1 AS int) + #1) % #1 AS #T)"
                                                : "((#0 % #1 + #1) % #1)");
}

/// Spark gives a quotient the digits that its dividend's type leaves, so that type is chosen to leave the right number.
std::string DecimalMean(const PrintedCall& call) {
  constexpr int kFewestDigits = 6;
  constexpr int kSafeToRoundAgain = 18;
  const int wanted = call.expr.type.scale();
  const int given = call.type(0).scale();
  const int scale = std::max(given, wanted >= kFewestDigits ? wanted : kSafeToRoundAgain);
  const std::string dividend = fmt::format("CAST(#0 AS decimal({},{}))", Type::kMaxPrecision - scale + given, given);
  return call.Fill(
      fmt::format("IF(#0 IS NOT NULL AND {0} IS NULL, #!{{a mean has too many digits}}, "
                  "CAST({0} / CAST(#1 AS decimal(38,0)) AS #T))",
                  dividend));
}

/// Spark's goes through DOUBLE.
std::string WidthBucket(const PrintedCall& call) {
  constexpr int kExactDigits = 26;  // With more, Spark would round the product.
  if (call.type(0).precision() > kExactDigits) throw Declined("Spark would round a decimal in `width_bucket`");
  return call.Fill(
      fmt::format("CASE WHEN #0 IS NULL OR #1 IS NULL OR #2 IS NULL OR #3 IS NULL THEN NULL "
                  "WHEN #3 <= 0 OR #1 = #2 OR isnan(#0 + #1 + #2) THEN #!{{width_bucket has no range}} "
                  "WHEN IF(#1 < #2, #0 < #1, #0 > #1) THEN 0 WHEN IF(#1 < #2, #0 >= #2, #0 <= #2) THEN #3 + 1 "
                  "ELSE CAST(#3 * (#0 - #1) {} (#2 - #1) + 1 AS int) END",
                  call.type(0).IsFloating() ? "/" : "div"));
}

/// Spark's skip NULLs.
std::string Extreme(const PrintedCall& call) {
  return call.composer.Fill(
      fmt::format("IF(exists(#0, item -> item IS NULL), NULL, array_{}(#0))", call.name == "least" ? "min" : "max"),
      {call.Fill("array(#*)")});
}

/// Spark changes a sign with 34 digits, and rounds a product that is too long for Hive. Empty where neither matters.
std::string_view LongDecimalPattern(const PrintedCall& call) {
  constexpr int kDigitsOfSign = 34;
  if (call.expr.type.kind() != kDecimal || call.expr.type.precision() <= kDigitsOfSign) return "";
  if (call.name == "abs") return "CAST(replace(try_cast(#0 AS string), '-') AS #T)";
  if (call.name == "negative") return "CAST(replace('-' || try_cast(#0 AS string), '--') AS #T)";
  if (call.name != "*" || call.type(0).precision() + call.type(1).precision() <= Type::kMaxPrecision) return "";
  return R"(IF(length(regexp_replace(try_cast(#0 AS string) || ' ' || try_cast(#1 AS string), '0*( |$)|[-.]', '')) > 38, )"
         "#!{a product has more than 38 digits}, CAST(#0 * #1 AS #T))";
}

std::optional<std::string> TranslateByRule(const PrintedCall& call) {
  const std::string_view name = call.name;
  const std::vector<std::string>& args = call.args;
  if (name == "cast") return Cast(args[0], call.type(0), call.expr.type, call.composer);
  if (name == "term") {
    return call.composer.Fill("IF(#0 IS NULL, NULL, coalesce(" + Cast("#0", kString, kDouble, call.composer) + ", 0))",
                              args);
  }
  if (const std::string_view pattern = LongDecimalPattern(call); !pattern.empty()) return call.Fill(pattern);
  if (name == "substr_less") {
    return call.Fill(call.composer.FunctionOf(HiveClassOf("substr")) + "(#0, #1, char_length(#0) - #2)");
  }
  if (name == "concat" || name == "||") return Concat(call);
  if (name == "hash" || name == "murmur_hash") return TranslateHash(call);
  if (name == "named_struct") return NamedStruct(call);
  if (name == "width_bucket") return WidthBucket(call);
  if (name == "pmod") return Pmod(call);
  if (name == "avg") return DecimalMean(call);
  if (name == "greatest" || name == "least") return Extreme(call);
  if (name == "json_tuple") return JsonTuple(call);
  if (name == "parse_url_tuple") return ParseUrlTuple(call);
  if (name == "split_piece") return CallHive(call.composer, "split", {args[0], args[1]}) + '[' + args[2] + ']';
  if (name == functions::kJsonPathsName) {
    const auto path = [&](size_t i) { return std::vector{args[i]}; };
    return EachOf(call, "get_json_object", Type::Array(call.expr.type), path) + "[0]";
  }
  if (name.starts_with("field_")) {
    return args[0] + '.' + Identifier(call.type(0).element().fields().at(std::stoi(std::string(name.substr(6)))).name);
  }
  return std::nullopt;
}

}  // namespace

const std::string& PrintedCall::ConstantText(size_t i) const {
  const Value* value = expr.args.at(i)->constant();
  if (value == nullptr || value->is_null()) throw Declined("argument {} of `{}` is not a constant", i + 1, name);
  return value->bytes();
}

bool IsAmong(std::string_view name, std::string_view names) {
  return std::ranges::count(SplitAt(names, ' '), name) > 0;
}

std::string_view Lookup(std::span<const Entry> table, std::string_view name) {
  const auto entry = std::ranges::find_if(table, [&](const Entry& each) { return IsAmong(name, each.first); });
  return entry == table.end() ? "" : entry->second;
}

std::string Translate(const PrintedCall& call) {
  TypeText(call.expr.type);  // Declines a type that Spark lacks.
  if (IsJavaClass(call.name)) return call.composer.Fill("CAST(#0 AS #T)", {CallJava(call)}, call.expr.type);
  if (std::optional<std::string> text = TranslateTime(call)) return *std::move(text);
  if (std::optional<std::string> text = TranslateByRule(call)) return *std::move(text);
  if (IsAmong(call.name, kSameInSpark)) return call.Fill(std::string(call.name) + "(#*)");
  if (const std::string_view pattern = Lookup(kPatterns, call.name); !pattern.empty()) return call.Fill(pattern);
  if (HiveClassOf(call.name).empty()) throw Declined("Spark lacks Hive's `{}`", call.name);
  return CallHive(call.composer, call.name, ArgumentsForJava(call));
}

}  // namespace skep::spark
