#pragma once

#include <map>
#include <optional>

#include "plan/plan.h"

namespace skep::session {

class Execution;

/// The FROM of a multi-insert, or the source of a MERGE. Each use has a plan of its own, yet all must see the same
/// rows. If those could differ from run to run, as with `rand()` or with ties in `row_number`, they are computed once,
/// into files.
class SharedSource {
 public:
  explicit SharedSource(Execution& execution) : execution_(execution) {}

  /// `where`, unless null, is all that this use wants of the rows.
  void AddUse(const plan::PlanPtr& use, const plan::ExprPtr& where);
  /// `plan` with the uses in it reading those files, if need be.
  plan::PlanPtr Apply(const plan::PlanPtr& plan);

 private:
  /// The rows of `use` that any use may want.
  plan::PlanPtr WantedRows(const plan::PlanPtr& use) const;
  plan::ScanPart Store(const plan::PlanPtr& use);

  Execution& execution_;
  std::map<plan::PlanPtr, plan::ExprPtr> uses_;
  std::optional<plan::ScanPart> stored_;
  bool is_storing_ = false;
};

}  // namespace skep::session
