#pragma once

// Lineage is kept in the catalog's notes, one for each table, and changes in the commit that changes the table.

#include <string_view>

#include "lineage/graph.h"
#include "session/execution.h"
#include "session/write.h"

namespace skep::session {

/// These add to the pending commit.
void RecordWrite(const analyze::AnalyzedInsert& insert, WriteMode mode, Execution& execution);
/// A view is traced when its lineage is asked for. The note is for when it has been dropped.
void RecordView(const catalog::Table& view, Execution& execution);
/// For a table that is new or has lost all its rows, and so has nothing to do with what its name stood for.
void ForgetLineage(const analyze::TableName& name, bool temporary, Execution& execution);
void MoveLineage(const analyze::TableName& from, const analyze::TableName& to, Execution& execution);

/// `subject` is `[db.]table[.column]`.
lineage::Graph ReadLineage(std::string_view subject, Execution& execution);

}  // namespace skep::session
