#pragma once

// What takes the place of work on files in a Rehearsal.

#include "session/execution.h"
#include "session/write.h"
#include "syntax/ast.h"

namespace skep::session {

void Rehearse(const syntax::Statement& statement, Execution& execution);

/// These only check that Skep has the formats of the tables.
void RehearseQuery(const plan::PlanPtr& plan, Execution& execution);
void RehearseWrite(const plan::PlanPtr& plan, const FileLayout& layout, Execution& execution);
/// This also makes the partition that the insert names.
void RehearseWrite(const analyze::AnalyzedInsert& insert, WriteMode mode, Execution& execution);

}  // namespace skep::session
