#pragma once

#include <vector>

#include "analyze/binding.h"
#include "syntax/ast_query.h"

namespace skep::analyze {

/// Collects the calls with OVER of one SELECT.
class Windows {
 public:
  Windows(const syntax::Select& select, const Analysis& analysis) : select_(select), analysis_(analysis) {}

  /// The partitioning, order and frame that `spec` means; `column` and `call` are left unset.
  plan::WindowCall BindSpec(const syntax::WindowSpec& spec, const Binding& binding) const;

  /// The column that holds the result of `window.call`.
  ExprPtr Add(plan::WindowCall window);

  /// `input` with a column for each call that was added.
  PlanPtr Finish(PlanPtr input) const;

 private:
  /// `spec` with what it leaves out taken from the named windows that it builds on.
  syntax::WindowSpec Complete(syntax::WindowSpec spec) const;

  const syntax::Select& select_;
  const Analysis& analysis_;
  std::vector<plan::WindowCall> calls_;
  int sorts_ = 0;
};

}  // namespace skep::analyze
