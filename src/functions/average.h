#pragma once

// Hive's planner replaces `avg` by a sum over a count, and most decimal means get the type of that division. That is
// what Resolve gives. These stand in for it where Hive's plan is another.

#include "functions/functions.h"

namespace skep::functions {

/// For a call with OVER. A decimal mean has four more digits than its terms, and text that is no number is left out.
plan::ExprPtr ResolveOverWindow(std::string_view name, std::vector<plan::ExprPtr> args, const Environment& environment,
                                SourceSpan span = {});

/// For a call that follows a `sum` of the same argument. Hive divides that sum as if it had the type above, which
/// leaves room for more digits after the point.
plan::ExprPtr ResolveAfterSum(std::string_view name, std::vector<plan::ExprPtr> args, const Environment& environment,
                              SourceSpan span = {});

/// For a call with DISTINCT. Texts such as `1` and `01` are different, though their numbers are not, and collected
/// values come sorted.
plan::ExprPtr ResolveDistinct(std::string_view name, std::vector<plan::ExprPtr> args, const Environment& environment,
                              SourceSpan span = {});

}  // namespace skep::functions
