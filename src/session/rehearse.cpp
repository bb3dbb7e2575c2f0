#include "session/rehearse.h"

#include "analyze/lookup.h"
#include "analyze/partition_spec.h"
#include "base/overloaded.h"
#include "formats/file_format.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "plan/traverse.h"
#include "session/rehearsal.h"
#include "session/statements.h"
#include "session/tables.h"
#include "types/hbase_rules.h"

namespace skep::session {
namespace {

void CheckFormat(const catalog::Table& table, const Execution& execution) {
  if (!IsInHBase(table.properties)) formats::FormatFor(catalog::LayoutOf(table, table.storage, execution.settings()));
}

catalog::Table CheckTarget(const syntax::QualifiedName& name, const syntax::PartitionSpec& partition,
                           Execution& execution) {
  catalog::Table table = analyze::RequireTarget(name, execution.analysis());
  if (!partition.empty()) RequirePartitioned(table, partition.span);
  analyze::PartitionValues(partition, table, execution.analysis());
  return table;
}

/// The files may well come from an earlier step, which is not carried out here.
void CheckLoad(const syntax::LoadData& statement, Execution& execution, Rehearsal& rehearsal) {
  const catalog::Table table = CheckTarget(statement.table, statement.partition, execution);
  RequireFiles(table, "LOAD DATA", statement.table.span);
  rehearsal.tables_with_unknown_partitions.insert(FullName(table));
  if (statement.local && fs::Glob(execution.files(), fs::ResolveLocalPath(statement.path)).empty()) {
    rehearsal.warnings.push_back({ErrorCode::kGeneric, statement.path_span, "no files match this path yet"});
  }
  execution.LockTable(statement.table);
  execution.Commit();  // For the version, which a later RESTORE may name.
}

/// For a statement that may name a partition which the rehearsal could not make.
template <typename Statement>
void RunOnPartitions(const Statement& statement, Execution& execution, const Rehearsal& rehearsal) {
  try {
    Run(statement, execution);
  } catch (const UserError& error) {
    const analyze::TableName name = analyze::Qualify(statement.table, execution.analysis());
    const bool may_exist = rehearsal.tables_with_unknown_partitions.contains(name.database + '.' + name.name);
    if (error.code() != ErrorCode::kUnknownPartition || !may_exist) throw;
  }
}

}  // namespace

/// Most statements can run as they are, because a rehearsal's Execution drops their queries and file changes. These are
/// the ones that read or write files by themselves.
void Rehearse(const syntax::Statement& statement, Execution& execution) {
  Rehearsal& rehearsal = *execution.session().rehearsal;
  const Overloaded rehearse{
      [&](const syntax::LoadData& load) { CheckLoad(load, execution, rehearsal); },
      [&](const syntax::RepairTable& repair) {
        rehearsal.tables_with_unknown_partitions.insert(
            FullName(CheckTarget(repair.table, repair.partition, execution)));
      },
      [&](const syntax::AnalyzeTable& analyze) { CheckTarget(analyze.table, analyze.partition, execution); },
      [&](const syntax::Export& exported) { CheckTarget(exported.table, exported.partition, execution); },
      [&](const syntax::Import&) {
        rehearsal.warnings.push_back(
            {ErrorCode::kGeneric, "IMPORT is not checked, so later statements do not see its table"});
      },
      [&](syntax::Explain explain) {
        explain.analyze = false;
        Run(explain, execution);
      },
      [&](const syntax::AlterTable& alter) {
        if (!std::holds_alternative<syntax::alter::Concatenate>(alter.action))
          return RunOnPartitions(alter, execution, rehearsal);
        CheckTarget(alter.table, alter.partition, execution);
      },
      [&](const syntax::Truncate& truncate) { RunOnPartitions(truncate, execution, rehearsal); },
      [&](const syntax::DescribeTable& describe) { RunOnPartitions(describe, execution, rehearsal); },
      [&](const auto& other) { Run(other, execution); }};
  std::visit(rehearse, statement.node);
}

void RehearseQuery(const plan::PlanPtr& plan, Execution& execution) {
  plan::ForEachNode(plan, [&](const plan::Plan& node) {
    const auto* scan = node.As<plan::Scan>();
    if (scan == nullptr) return;
    if (const auto table = execution.analysis().catalog.FindTable(scan->database, scan->table))
      CheckFormat(*table, execution);
  });
}

void RehearseWrite(const plan::PlanPtr& plan, const FileLayout& layout, Execution& execution) {
  struct Discarder final : fs::OutputFile {
    void Append(std::string_view /*bytes*/) override {}
  };
  RehearseQuery(plan, execution);
  if (!IsInHBase(layout.properties)) formats::FormatFor(layout)->Create(std::make_unique<Discarder>());
}

void RehearseWrite(const analyze::AnalyzedInsert& insert, WriteMode mode, Execution& execution) {
  const catalog::Table& table = *insert.table;  // NOLINT(bugprone-unchecked-optional-access): it is no directory.
  RehearseWrite(insert.plan, catalog::LayoutOf(table, table.storage, execution.settings()), execution);
  if (!insert.dynamic_keys.empty()) {
    execution.session().rehearsal->tables_with_unknown_partitions.insert(FullName(table));
  } else if (!insert.static_values.empty()) {
    execution.PutPartitions(table, {PartitionAfterWrite(table, insert.static_values, mode, execution)});
  }
}

}  // namespace skep::session
