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
  /// Prints the plan, without a word to Spark. `names` are those of its columns in files, if they matter.
  SparkJob(plan::PlanPtr plan, Execution& execution, std::vector<std::string> names = {});

  const std::string& sql() const { return query_.sql; }

  /// Has Spark write the rows to a staging folder of the transaction, and returns a plan that reads them from there.
  /// With `as_sorted`, that plan states their order, as a writer needs.
  plan::PlanPtr ComputeRows(bool as_sorted);

  /// Whether Spark's executors can write to the file system of `folder`.
  bool Reaches(const std::string& folder);
  /// As Engine::Write, to a new staging folder for `destination`.
  std::vector<engine::WrittenPartition> WriteFiles(const std::string& destination, const engine::WriteTarget& target);

 private:
  spark::Table TableOf(const plan::Scan& scan) const;
  std::string ScratchFolder() const;
  void SendJars();
  void CompareDoubtful(const plan::Scan& scan);
  std::string NewFolder(const std::string& near);
  void Prepare();
  plan::PlanPtr Run(bool as_sorted);

  plan::PlanPtr plan_;
  Execution& execution_;
  catalog::Locations locations_;
  std::vector<std::string> names_;
  spark::Query query_;
};

}  // namespace skep::session
