#pragma once

// DuckDB's filters as hints for a scan. Each of them is still applied, so one that is not understood is left out.

#include <duckdb/optimizer/optimizer_extension.hpp>
#include <duckdb/planner/expression.hpp>
#include <duckdb/planner/table_filter_set.hpp>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/duckdb/extensions.h"
#include "formats/column_condition.h"
#include "plan/plan.h"

namespace skep::engine {

/// The position among a scan's columns of the one that an expression names, if it names one.
using ColumnFinder = std::function<std::optional<size_t>(const duckdb::Expression&)>;

/// Adds what `filter` implies, as of now, for single ones of the scan's `columns`.
void AddConditions(const duckdb::Expression& filter, std::span<const plan::Column> columns, const ColumnFinder& find,
                   std::vector<formats::ColumnCondition>& conditions);

}  // namespace skep::engine
