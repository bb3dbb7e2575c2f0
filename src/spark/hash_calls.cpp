// Hive's two hash functions, as types/hash.cpp has them.

#include "spark/calls.h"
#include "spark/declined.h"
#include "spark/java_calls.h"
#include "spark/literals.h"
#include "types/time_zone.h"

namespace skep::spark {
namespace {

using enum TypeKind;

/// A value that has the same hash in Hive's class, and that Spark hands over unchanged.
std::string StandIn(const std::string& value, const Type& type, Composer& composer) {
  if (type.kind() == kChar || type.kind() == kVarchar) return composer.Fill("CAST(#0 AS binary)", {value});
  if (type.kind() == kDate) return composer.Fill("unix_date(#0)", {value});
  if (type.kind() == kTimestamp) {
    return composer.Fill(
        "IF(year(#0) < 1900, #!{a time before 1900 changes its zone}, "
        "shiftleft(unix_seconds(to_utc_timestamp(#0, #1)), 30) | pmod(unix_micros(#0), 1000000) * 1000)",
        {value, Quoted(TimeZone::Local().name())});
  }
  return type.kind() == kIntervalYearMonth ? value : ForJava(value, type, "hash", composer);
}

/// The digits of the bytes that are hashed.
std::string HexOf(const std::string& value, const Type& type) {
  if (type.HoldsBytes()) return fmt::format("hex({})", value);
  if (type.kind() != kSmallint && type.kind() != kInt && type.kind() != kBigint) {
    throw Declined("Spark lacks the hash of a {} for buckets", type.ToString());
  }
  const int digits = type.kind() == kBigint ? 16 : type.kind() == kInt ? 8 : 4;
  return fmt::format("right(lpad(hex({}), 16, '0'), {})", value, digits);
}

/// Spark's INT wraps as Java's does.
std::string Murmur(const std::string& hex, Composer& composer) {
  const auto rotate = [&](const std::string& bits, int by) {
    return composer.Fill(fmt::format("(shiftleft(#0, {}) | shiftrightunsigned(#0, {}))", by, 32 - by), {bits});
  };
  const auto scramble = [&](const std::string& block) { return rotate(block + " * -862048943", 15) + " * 461845907"; };
  const auto fold = [&](const std::string& bits, int by) {
    return composer.Fill(fmt::format("(#0 ^ shiftrightunsigned(#0, {}))", by), {bits});
  };
  // The four bytes from `start`, lowest first; 0 for those past the end. Hive gives the last few a sign.
  const auto block = [](std::string_view start, std::string_view byte_type) {
    return fmt::format(
        "aggregate(array(0, 1, 2, 3), 0, (bits, k) -> bits ^ shiftleft(CAST(CAST(CAST(conv('0' || "
        "substring(digits, ({} + k) * 2 + 1, 2), 16, 10) AS int) AS {}) AS int), 8 * k))",
        start, byte_type);
  };
  const std::string body = fmt::format(
      "aggregate(sequence(0, length(digits) div 8), 104729, (state, i) -> IF(i = length(digits) div 8, state ^ {}, {} "
      "* 5 + -430675100))",
      '(' + scramble(block("CAST(i * 4 AS int)", "tinyint")) + ')',
      rotate(fmt::format("(state ^ ({}))", scramble(block("CAST(i * 4 AS int)", "int"))), 13));
  const std::string mixed =
      fold(fold(fold(fmt::format("({} ^ CAST(length(digits) div 2 AS int))", body), 16) + " * -2048144789", 13) +
               " * -1028477387",
           16);
  return fmt::format("transform(array({}), digits -> IF(digits IS NULL, 0, {}))[0]", hex, mixed);
}

}  // namespace

std::string TranslateHash(const PrintedCall& call) {
  const bool is_murmur = call.name == "murmur_hash";
  std::vector<std::string> values;
  for (const std::string& arg : call.args) {
    const Type& type = call.type(values.size());
    values.push_back(is_murmur ? Murmur(HexOf(arg, type), call.composer) : StandIn(arg, type, call.composer));
  }
  // The hash of an INT is the INT, so the class also combines the others' hashes.
  return CallHive(call.composer, "hash", values);
}

}  // namespace skep::spark
