#pragma once

#include <string>

#include "spark/composer.h"

namespace skep::spark {

/// Hive's cast of the expression `value`, as types/cast_rules.h has it.
std::string Cast(const std::string& value, const Type& from, const Type& to, Composer& composer);

}  // namespace skep::spark
