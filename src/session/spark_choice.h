#pragma once

// Whether a plan runs on Spark. docs/spark.md has the rules.

#include <string>
#include <vector>

#include "session/execution.h"

namespace skep::session {

/// If the settings ask for Spark and it can give Hive's answer, has it compute the rows of a prepared plan, and returns
/// a plan that reads them. Otherwise returns `plan`, and says why.
plan::PlanPtr OfferToSpark(const plan::PlanPtr& plan, Execution& execution);

struct SparkOutcome {
  plan::PlanPtr rest;  ///< What the native engine has to write; null if Spark has written the files itself.
  std::vector<engine::WrittenPartition> written;
};

/// The same for rows that are bound for files in the folder `destination`.
SparkOutcome OfferToSpark(const plan::PlanPtr& plan, const std::string& destination, const engine::WriteTarget& target,
                          Execution& execution);

/// The choice that OfferToSpark starts from, and the SQL. Nothing unless the settings ask for Spark.
std::vector<std::string> ExplainEngine(const plan::PlanPtr& plan, bool is_bucketed, Execution& execution);

}  // namespace skep::session
