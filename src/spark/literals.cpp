#include "spark/literals.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "base/strings.h"
#include "spark/declined.h"
#include "types/text.h"
#include "types/utf8.h"

namespace skep::spark {
namespace {

using enum TypeKind;

std::string Bytes(std::string_view bytes) {
  return fmt::format("X'{:02X}'", fmt::join(std::vector<uint8_t>(bytes.begin(), bytes.end()), ""));
}

int64_t Microseconds(Int128 nanos) {
  const auto micros = static_cast<int64_t>(nanos / 1000);
  if (Int128{micros} * 1000 != nanos) throw Declined("Spark's times have no nanoseconds");
  return micros;
}

std::string Nested(const Value& value, const Type& type) {
  std::vector<std::string> items;
  for (const Value& item : value.items()) {
    if (type.kind() == kMap) {
      if (item.items()[0].is_null()) throw Declined("Spark's maps have no NULL key");
      items.push_back(Literal(item.items()[0], type.key()) + ", " + Literal(item.items()[1], type.value()));
    } else {
      items.push_back(Literal(item, type.fields()[type.IsList() ? 0 : items.size()].type));
    }
  }
  const std::string_view maker = type.kind() == kMap ? "map" : type.IsList() ? "array" : "struct";
  return fmt::format("CAST({}({}) AS {})", maker, fmt::join(items, ", "), TypeText(type));
}

}  // namespace

std::string TypeText(const Type& type) {
  switch (type.kind()) {
    case kVarchar:
    case kChar:
      return "string";
    case kIntervalYearMonth:
      return "int";
    case kIntervalDayTime:
      return "bigint";
    case kArray:
      return fmt::format("array<{}>", TypeText(type.element()));
    case kMap:
      return fmt::format("map<{},{}>", TypeText(type.key()), TypeText(type.value()));
    case kStruct: {
      std::vector<std::string> fields;
      for (const Field& field : type.fields()) fields.push_back(Identifier(field.name) + ':' + TypeText(field.type));
      return fmt::format("struct<{}>", fmt::join(fields, ","));
    }
    case kUnion:
      throw Declined("Spark has no UNIONTYPE");
    case kTimestampLocalZone:
      throw Declined("Spark has no TIMESTAMP WITH LOCAL TIME ZONE beside its TIMESTAMP");
    default:
      return type.ToString();
  }
}

std::string Literal(const Value& value, const Type& type) {
  const std::string type_text = TypeText(type);
  if (value.is_null()) return fmt::format("CAST(NULL AS {})", type_text);
  if (type.IsNested()) return Nested(value, type);
  if (type.IsText()) return Quoted(value.bytes());
  switch (type.kind()) {
    case kBoolean:
      return value.boolean() ? "true" : "false";
    case kInt:
    case kIntervalYearMonth:
      return std::to_string(value.integer());
    case kBigint:
      return fmt::format("{}L", value.integer());
    case kBinary:
      return Bytes(value.bytes());
    case kDate:
      return fmt::format("date_from_unix_date({})", value.integer());
    case kTimestamp:
      return fmt::format("timestamp_micros({}L)", Microseconds(value.wide()));
    case kIntervalDayTime:
      return fmt::format("{}L", Microseconds(value.wide()));
    default:
      return fmt::format("CAST('{}' AS {})", ToText(value, type), type_text);
  }
}

std::string Quoted(std::string_view text) {
  if (!IsValidUtf8(text)) return fmt::format("CAST({} AS string)", Bytes(text));
  std::string quoted = "'";
  for (const char c : text) {
    if (c == '\'' || c == '\\') quoted += '\\';
    // Spark substitutes `${name}` before it parses.
    if (static_cast<uint8_t>(c) < ' ' || (c == '{' && quoted.ends_with('$'))) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '\'';
}

std::string Identifier(std::string_view name) {
  if (name.find("${") != std::string_view::npos) throw Declined("Spark would take the name {} for a variable", name);
  return fmt::format("`{}`", fmt::join(SplitAt(name, '`'), "``"));
}

bool Holds(const Type& type, TypeKind kind) {
  return type.kind() == kind ||
         (type.IsNested() && std::ranges::any_of(type.fields(), [&](const Field& f) { return Holds(f.type, kind); }));
}

}  // namespace skep::spark
