#pragma once

#include <string>

#include "engine/duckdb/bindings.h"
#include "plan/plan.h"

namespace skep::engine {

/// Prints a prepared plan as DuckDB's SQL, and fills `bindings` with what that refers to.
std::string DuckDbSql(const plan::PlanPtr& plan, Bindings& bindings);

}  // namespace skep::engine
