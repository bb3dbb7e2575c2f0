#pragma once

// Hive's types and values in Spark's SQL.
//
// VARCHAR and CHAR are a STRING without padding. A TIMESTAMP is an instant whose clock in UTC shows it, to the
// microsecond. Intervals are an INT of months or a BIGINT of microseconds. Anything else that Spark lacks is Declined.

#include <string>
#include <string_view>

#include "types/type.h"
#include "types/value.h"

namespace skep::spark {

std::string TypeText(const Type& type);
std::string Literal(const Value& value, const Type& type);
std::string Quoted(std::string_view text);
std::string Identifier(std::string_view name);

/// Whether `type` or any type inside it is of that kind.
bool Holds(const Type& type, TypeKind kind);

}  // namespace skep::spark
