#pragma once

#include "plan/expr.h"

namespace skep::functions {

/// A BINARY that sorts as Hive sorts `value`: a NULL inside it comes before all else. NULL if `value` is.
plan::ExprPtr SortKeyOf(const plan::ExprPtr& value);

}  // namespace skep::functions
