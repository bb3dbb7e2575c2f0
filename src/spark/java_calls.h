#pragma once

// Calls of Java classes inside Spark: Hive's own, and those of users.

#include <string>
#include <vector>

#include "spark/calls.h"

namespace skep::spark {

/// The class of Hive 2.3, which every Spark has, if it does what the built-in does; empty if there is none.
std::string HiveClassOf(std::string_view function);
std::string CallHive(Composer& composer, std::string_view function, const std::vector<std::string>& args);

/// Users' functions go by the names of their classes.
bool IsJavaClass(std::string_view name);
/// The call of a user's class, be it a function, an aggregate or a table function.
std::string CallJava(const PrintedCall& call);

/// `value` as an argument of `function`. Declines what Spark would change on the way: it has a STRING for a CHAR, the
/// times of Hive 2, and a DECIMAL(38,18) for any decimal.
std::string ForJava(const std::string& value, const Type& type, std::string_view function, Composer& composer);
std::vector<std::string> ArgumentsForJava(const PrintedCall& call);

}  // namespace skep::spark
