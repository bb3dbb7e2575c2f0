#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "plan/plan.h"

namespace skep::session {

class Execution;

/// The FROM of a multi-insert, or the source of a MERGE. Each use has a plan of its own, yet all must see the same
/// rows. So the parts of it that could give other rows on a second run, as with `rand()` or with ties in `row_number`,
/// are run once, into files.
class SharedSource {
 public:
  explicit SharedSource(Execution& execution) : execution_(execution) {}

  /// `where`, unless null, is all that this use wants of the rows.
  void AddUse(const plan::PlanPtr& rows, const plan::ExprPtr& where);
  /// Promises that only these plans will run, so that the columns which none of them reads are not computed.
  void NarrowTo(std::span<const plan::PlanPtr> plans);
  /// `plan` with those parts read from their files.
  plan::PlanPtr Apply(const plan::PlanPtr& plan);

 private:
  struct Part {
    std::map<plan::PlanPtr, plan::ExprPtr> copies;  ///< One from each use, with a condition on the rows that it wants.
    std::vector<size_t> positions;                  ///< Of the columns to store. There is at least one.
    std::optional<plan::ScanPart> stored;
  };

  void AddParts(const plan::PlanPtr& rows, const plan::ExprPtr& where, size_t& next);
  plan::PlanPtr ReplaceParts(const plan::PlanPtr& plan,
                             const std::function<plan::PlanPtr(Part&, const plan::PlanPtr&)>& replace);

  Execution& execution_;
  std::vector<Part> parts_;
  bool is_storing_ = false;
};

}  // namespace skep::session
