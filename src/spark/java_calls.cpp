#include "spark/java_calls.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "spark/declined.h"
#include "spark/literals.h"

namespace skep::spark {
namespace {

using enum TypeKind;

bool HoldsLongDecimal(const Type& type) {
  if (type.IsNested()) return std::ranges::any_of(type.fields(), HoldsLongDecimal, &Field::type);
  return type.kind() == kDecimal && (type.scale() > 18 || type.precision() - type.scale() > 20);
}

void RequirePlain(const Type& type, std::string_view function) {
  const auto holds = [&](TypeKind kind) { return Holds(type, kind); };
  // These two look at the Java objects themselves, for which Spark has other classes than Hive.
  const bool shows_class = IsAmong(function, "field printf") && (type.IsNested() || holds(kBinary) || holds(kDecimal));
  // Few functions tell a VARCHAR from a STRING.
  if (shows_class ||
      std::ranges::any_of(std::array{kChar, kDate, kTimestamp, kIntervalYearMonth, kIntervalDayTime}, holds) ||
      (holds(kVarchar) && IsAmong(function, "field hash")) || (type.IsNested() && HoldsLongDecimal(type))) {
    throw Declined("Spark would change a {} for `{}`", type.ToString(), function);
  }
}

}  // namespace

std::string CallHive(Composer& composer, std::string_view function, const std::vector<std::string>& args) {
  return fmt::format("{}({})", composer.FunctionOf(HiveClassOf(function)), fmt::join(args, ", "));
}

bool IsJavaClass(std::string_view name) { return name.find_first_of(".ABCDEFGHIJKLMNOPQRSTUVWXYZ") != name.npos; }

std::string CallJava(const PrintedCall& call) {
  return fmt::format("{}({})", call.composer.FunctionOf(std::string(call.name)),
                     fmt::join(ArgumentsForJava(call), ", "));
}

std::string ForJava(const std::string& value, const Type& type, std::string_view function, Composer& composer) {
  RequirePlain(type, function);
  if (!HoldsLongDecimal(type)) return value;
  return composer.Fill(
      "IF(CAST(CAST(#0 AS decimal(38,18)) AS #T) <=> #0, #0, #!{a decimal would lose digits on its way to Java})",
      {value}, type);
}

std::vector<std::string> ArgumentsForJava(const PrintedCall& call) {
  RequirePlain(call.expr.type, call.name);
  std::vector<std::string> args;
  for (const std::string& arg : call.args)
    args.push_back(ForJava(arg, call.type(args.size()), call.name, call.composer));
  return args;
}

}  // namespace skep::spark
