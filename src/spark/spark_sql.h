#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "plan/plan.h"
#include "spark/scans.h"

namespace skep::spark {

/// What the printer asks of the session.
struct Surroundings {
  const Properties& settings;
  /// Declines a table that Spark cannot find, or whose files it would not list as Skep has.
  std::function<Table(const plan::Scan&)> table_of;
  std::function<bool(std::string_view java_class)> is_table_function;
};

/// A query in Spark's SQL, and what it needs.
struct Query {
  std::string sql;
  std::vector<Table> tables;
  std::map<std::string, std::string> functions;  ///< Java classes, by the names that `sql` calls them by.
  bool calls_users_java = false;
};

/// The type in which Spark writes a column. That of an interval is a number with the same stored value.
Type ExchangedType(const Type& type);

/// Prints a prepared plan. Its result has the plan's columns under `names`, in types that Parquet keeps exactly, but
/// none of the type VOID. Throws Declined.
Query SparkSql(const plan::Plan& plan, const std::vector<std::string>& names, const Surroundings& surroundings);

}  // namespace skep::spark
