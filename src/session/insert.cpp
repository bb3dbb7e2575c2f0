#include "analyze/lookup.h"
#include "formats/text/separator_check.h"
#include "fs/path.h"
#include "session/hive_error.h"
#include "session/query.h"
#include "session/reader_left.h"
#include "session/rehearse.h"
#include "session/shared_source.h"
#include "session/statements.h"
#include "session/storage_format.h"
#include "session/tables.h"
#include "session/write.h"

namespace skep::session {
namespace {

std::string FolderOf(const syntax::DirectoryTarget& target, const Properties& settings) {
  return target.local ? fs::ResolveLocalPath(target.path) : fs::ResolvePath(target.path, settings);
}

commit::LockSet TargetLocks(const syntax::Insert& statement, Execution& execution) {
  commit::LockSet locks;
  for (const syntax::InsertBranch& branch : statement.branches) {
    if (const auto* target = std::get_if<syntax::TableTarget>(&branch.target)) {
      execution.AddWriteLock(locks, analyze::Qualify(target->table, execution.analysis()));
    } else {
      locks.WriteFolder(FolderOf(std::get<syntax::DirectoryTarget>(branch.target), execution.settings()));
    }
  }
  return locks;
}

void WriteBranch(const syntax::TableTarget& target, const analyze::AnalyzedInsert& insert, Execution& execution) {
  if (target.if_not_exists && execution.session().catalog->FindPartition(*insert.table, insert.static_values)) return;
  WriteTable(insert, target.overwrite ? WriteMode::kOverwrite : WriteMode::kAppend, execution);
}

void WriteBranch(const syntax::DirectoryTarget& target, const analyze::AnalyzedInsert& insert, Execution& execution) {
  const Properties& settings = execution.settings();
  catalog::Storage storage = StorageNamed("textfile", settings);
  if (target.stored_as) ApplyStoredAs(*target.stored_as, settings, storage);
  if (target.row_format) ApplyRowFormat(*target.row_format, storage);
  for (const plan::Column& column : insert.plan->columns) {
    storage.columns.push_back({fmt::format("_col{}", storage.columns.size()), column.type});
  }
  // People put separators into exported values on purpose, to build lines by hand.
  storage.serde_properties.emplace(formats::kCheckSeparators, "false");
  const std::string folder = FolderOf(target, settings);
  const FileLayout layout = catalog::LayoutOf({}, storage, settings);
  if (execution.is_rehearsal()) return RehearseWrite(insert.plan, layout, execution);
  const auto written = execution.Write(insert.plan, folder, {.layout = layout});
  written.empty() ? execution.transaction().Clear(folder) : execution.transaction().Replace(folder, written[0].folder);
  execution.listener().Notice(fmt::format("Moving data to {}directory {}", target.local ? "local " : "", target.path));
}

void CheckBranch(const syntax::TableTarget& target, const analyze::AnalyzedInsert& insert,
                 std::span<const analyze::AnalyzedInsert> earlier) {
  if (target.if_not_exists && !insert.dynamic_keys.empty())
    throw UserError(hive_error::kDynamicIfNotExists, target.table.span,
                    "IF NOT EXISTS needs a value for each partition key");
  const auto is_same = [&](const analyze::AnalyzedInsert& other) {
    return other.table && NameOf(*other.table) == NameOf(*insert.table) && other.static_values == insert.static_values;
  };
  if (target.overwrite && insert.dynamic_keys.empty() && std::ranges::any_of(earlier, is_same)) {
    throw UserError(hive_error::kRepeatedOutput, target.table.span,
                    "this would overwrite the rows of an earlier branch")
        .WithHint("write INSERT INTO here, or join the branches with UNION ALL");
  }
}

}  // namespace

void Run(const syntax::Insert& statement, Execution& execution) {
  std::vector<analyze::AnalyzedInsert> inserts;
  analyze::AnalyzedQuery result;
  execution.LockAndAnalyze(TargetLocks(statement, execution), [&] {
    inserts.clear();
    const bool has_several_uses = statement.branches.size() > 1 || statement.result;
    SharedSource* source = has_several_uses ? &execution.ShareSource(*statement.from) : nullptr;
    std::vector<plan::PlanPtr> plans;
    if (statement.result) {
      result = analyze::AnalyzeQuery(*statement.result, execution.analysis());
      plans.push_back(result.plan);
    }
    std::set<analyze::TableName> reads = result.reads;
    for (const syntax::InsertBranch& branch : statement.branches) {
      const analyze::AnalyzedInsert& insert =
          inserts.emplace_back(analyze::AnalyzeInsert(branch, execution.analysis()));
      reads.insert(insert.reads.begin(), insert.reads.end());
      plans.push_back(insert.plan);
    }
    if (source != nullptr) source->NarrowTo(plans);
    return reads;
  });
  for (size_t i = 0; i < inserts.size(); ++i) {
    if (const auto* target = std::get_if<syntax::TableTarget>(&statement.branches[i].target))
      CheckBranch(*target, inserts[i], std::span(inserts).first(i));
  }
  for (size_t i = 0; i < inserts.size(); ++i) {
    std::visit([&](const auto& target) { WriteBranch(target, inserts[i], execution); }, statement.branches[i].target);
  }
  try {
    if (statement.result) SendResult(result, execution);
  } catch (const ReaderLeft&) {  // NOLINT(bugprone-empty-catch): the other branches still count.
  }
  execution.Commit();
}

}  // namespace skep::session
