#pragma once

#include <string>
#include <vector>

#include "catalog/locations.h"
#include "session/execution.h"
#include "spark/spark_sql.h"

namespace skep::session {

/// One prepared plan on its way through Spark. Everything here may throw spark::Declined.
class SparkJob {
 public:
  /// Prints the plan, without a word to Spark.
  SparkJob(plan::PlanPtr plan, Execution& execution);

  const std::string& sql() const { return query_.sql; }

  /// Has Spark write the rows to a staging folder of the transaction, and returns a plan that reads them from there.
  /// With `as_sorted`, that plan states their order, as a writer needs.
  plan::PlanPtr ComputeRows(bool as_sorted);

 private:
  spark::Table TableOf(const plan::Scan& scan) const;
  std::string ScratchFolder() const;
  void SendJars();
  void CompareDoubtful(const plan::Scan& scan);
  plan::PlanPtr Run(bool as_sorted);

  plan::PlanPtr plan_;
  Execution& execution_;
  catalog::Locations locations_;
  std::vector<std::string> names_;
  spark::Query query_;
};

}  // namespace skep::session
