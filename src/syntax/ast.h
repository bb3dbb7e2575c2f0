#pragma once

// A whole statement. Code that needs only queries includes ast_query.h, which compiles faster.

#include <memory>
#include <string>
#include <variant>

#include "syntax/ast_alter.h"
#include "syntax/ast_ddl.h"
#include "syntax/ast_dml.h"
#include "syntax/ast_inspect.h"

namespace skep::syntax {

struct Statement;
using StatementPtr = std::shared_ptr<const Statement>;

struct Explain {
  StatementPtr statement;
  bool analyze = false;
  /// The first other word after EXPLAIN, in lower case, such as `extended`, `formatted` or `dependency`. May be empty.
  std::string mode;
};

/// Statements about roles, grants, locks, transactions, indexes, replication and resource plans have no node: the
/// parser refuses them as not supported.
struct Statement {
  using Node =
      std::variant<QueryStatement, Insert, Update, Delete, Merge, LoadData, Export, Import, Truncate, CreateDatabase,
                   DropDatabase, UseDatabase, AlterDatabase, CreateTable, DropTable, CreateView, AlterTable,
                   CreateFunction, DropFunction, ReloadFunctions, CreateMacro, DropMacro, ShowDatabases, ShowTables,
                   ShowTableStatus, ShowColumns, ShowPartitions, ShowFunctions, ShowCreateTable, ShowCreateDatabase,
                   ShowTableProperties, ShowConf, ShowActivity, DescribeDatabase, DescribeTable, DescribeFunction,
                   AnalyzeTable, RepairTable, Explain, ShowHistory, RestoreTable, UndropTable>;

  Node node;
  SourceSpan span;
};

}  // namespace skep::syntax
