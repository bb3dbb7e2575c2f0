// UPDATE, DELETE and MERGE.

#include "analyze/change.h"

#include "analyze/lookup.h"
#include "session/results.h"
#include "session/statements.h"
#include "session/write.h"

namespace skep::session {
namespace {

/// Overwrites the partitions with the given keys, or a table without partitions.
void Rewrite(const analyze::Change& change, const catalog::Table& table, const std::vector<std::vector<Value>>& keys,
             Execution& execution) {
  const analyze::Context& context = execution.analysis();
  const std::vector<catalog::Partition> touched = analyze::TouchedPartitions(table, keys, context);
  const auto filled =
      WriteTable(analyze::AnalyzeChangedRows(change, touched, context), WriteMode::kOverwrite, execution);
  std::vector<catalog::Partition> emptied;
  for (const catalog::Partition& partition : touched) {
    if (filled.contains(partition.values)) continue;
    execution.transaction().Clear(partition.storage.location);
    emptied.push_back(PartitionAfterWrite(table, partition.values, WriteMode::kOverwrite, execution));
  }
  if (!emptied.empty()) execution.PutPartitions(table, std::move(emptied));
}

void RunChange(const analyze::Change& change, Execution& execution) {
  const analyze::Context& context = execution.analysis();
  commit::LockSet locks;
  execution.AddWriteLock(locks, analyze::Qualify(analyze::TargetOf(change), context));
  analyze::AnalyzedChange analyzed;
  execution.LockAndAnalyze(std::move(locks), [&] {
    analyzed = analyze::AnalyzeChange(change, context);
    return analyzed.reads;
  });
  if (analyzed.only_inserts || execution.is_rehearsal()) {
    WriteTable(analyze::AnalyzeChangedRows(change, {}, context), WriteMode::kAppend, execution);
  } else {
    CollectedRows touched;
    execution.Query(analyzed.touched, touched);
    if (touched.rows.empty()) return;
    Rewrite(change, analyzed.table, touched.rows, execution);
  }
  execution.Commit();
}

}  // namespace

void Run(const syntax::Update& statement, Execution& execution) { RunChange(statement, execution); }
void Run(const syntax::Delete& statement, Execution& execution) { RunChange(statement, execution); }

void Run(const syntax::Merge& statement, Execution& execution) {
  execution.ShareSource(*statement.source);
  RunChange(statement, execution);
}

}  // namespace skep::session
