#pragma once

// The rule for each family of statements. Each starts at the statement's first word.

#include "syntax/ast.h"
#include "syntax/grammar.h"

namespace skep::syntax {

// parse_dml.cpp

/// The two cannot be told apart until any leading WITH and FROM clauses have been read.
Statement::Node ParseQueryOrInsert(Tokens& tokens);
Update ParseUpdate(Tokens& tokens);
Delete ParseDelete(Tokens& tokens);
Merge ParseMerge(Tokens& tokens);
LoadData ParseLoad(Tokens& tokens);
Export ParseExport(Tokens& tokens);
Import ParseImport(Tokens& tokens);
Truncate ParseTruncate(Tokens& tokens);
RestoreTable ParseRestore(Tokens& tokens);
UndropTable ParseUndrop(Tokens& tokens);

// parse_ddl.cpp and parse_alter.cpp

Statement::Node ParseCreate(Tokens& tokens);
Statement::Node ParseDrop(Tokens& tokens);
Statement::Node ParseAlter(Tokens& tokens);
/// Sets the query and its text.
void ParseViewQuery(Tokens& tokens, CreateView& view);

// parse_inspect.cpp

Statement::Node ParseShow(Tokens& tokens);
Statement::Node ParseDescribe(Tokens& tokens);
AnalyzeTable ParseAnalyze(Tokens& tokens);
RepairTable ParseMsck(Tokens& tokens);

}  // namespace skep::syntax
