#pragma once

// One Run for each kind of statement. The files beside this one hold a family each.

#include "session/execution.h"
#include "syntax/ast.h"

namespace skep::session {

void Run(const syntax::QueryStatement& statement, Execution& execution);
void Run(const syntax::Explain& statement, Execution& execution);

void Run(const syntax::Insert& statement, Execution& execution);

void Run(const syntax::Update& statement, Execution& execution);
void Run(const syntax::Delete& statement, Execution& execution);
void Run(const syntax::Merge& statement, Execution& execution);

void Run(const syntax::LoadData& statement, Execution& execution);
void Run(const syntax::Truncate& statement, Execution& execution);
void Run(const syntax::RepairTable& statement, Execution& execution);
void Run(const syntax::Export& statement, Execution& execution);
void Run(const syntax::Import& statement, Execution& execution);

void Run(const syntax::ShowHistory& statement, Execution& execution);
void Run(const syntax::RestoreTable& statement, Execution& execution);
void Run(const syntax::UndropTable& statement, Execution& execution);

void Run(const syntax::CreateDatabase& statement, Execution& execution);
void Run(const syntax::DropDatabase& statement, Execution& execution);
void DropDatabase(const syntax::DropDatabase& statement, bool removes_files, Execution& execution);
void Run(const syntax::UseDatabase& statement, Execution& execution);
void Run(const syntax::AlterDatabase& statement, Execution& execution);

void Run(const syntax::CreateTable& statement, Execution& execution);
/// The table that the statement would create. `query` is the plan of CREATE TABLE AS, or null.
catalog::Table DefineTable(const syntax::CreateTable& statement, const plan::PlanPtr& query, Execution& execution);
void Run(const syntax::CreateView& statement, Execution& execution);
void Run(const syntax::DropTable& statement, Execution& execution);
void Run(const syntax::AlterTable& statement, Execution& execution);
void Run(const syntax::AnalyzeTable& statement, Execution& execution);

void Run(const syntax::CreateFunction& statement, Execution& execution);
void Run(const syntax::DropFunction& statement, Execution& execution);
void Run(const syntax::ReloadFunctions& statement, Execution& execution);
void Run(const syntax::CreateMacro& statement, Execution& execution);
void Run(const syntax::DropMacro& statement, Execution& execution);
void Run(const syntax::ShowFunctions& statement, Execution& execution);
void Run(const syntax::DescribeFunction& statement, Execution& execution);

void Run(const syntax::ShowDatabases& statement, Execution& execution);
void Run(const syntax::ShowTables& statement, Execution& execution);
void Run(const syntax::ShowTableStatus& statement, Execution& execution);
void Run(const syntax::ShowColumns& statement, Execution& execution);
void Run(const syntax::ShowPartitions& statement, Execution& execution);
void Run(const syntax::ShowCreateTable& statement, Execution& execution);
void Run(const syntax::ShowCreateDatabase& statement, Execution& execution);
void Run(const syntax::ShowTableProperties& statement, Execution& execution);
void Run(const syntax::ShowConf& statement, Execution& execution);
void Run(const syntax::ShowActivity& statement, Execution& execution);
void Run(const syntax::DescribeDatabase& statement, Execution& execution);
void Run(const syntax::DescribeTable& statement, Execution& execution);

/// The actions of ALTER TABLE that have files of their own.
void Run(const syntax::AlterTable& statement, const syntax::alter::Rename& action, Execution& execution);
void Run(const syntax::AlterTable& statement, const syntax::alter::AddPartitions& action, Execution& execution);
void Run(const syntax::AlterTable& statement, const syntax::alter::DropPartitions& action, Execution& execution);
void Run(const syntax::AlterTable& statement, const syntax::alter::RenamePartition& action, Execution& execution);
void Run(const syntax::AlterTable& statement, const syntax::alter::ExchangePartition& action, Execution& execution);
void Run(const syntax::AlterTable& statement, const syntax::alter::Concatenate& action, Execution& execution);

}  // namespace skep::session
