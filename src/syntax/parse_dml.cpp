// The statements that move rows.

#include <algorithm>

#include "syntax/statement_grammar.h"

namespace skep::syntax {
namespace {

DirectoryTarget ParseDirectoryTarget(Tokens& tokens) {
  const bool local = tokens.Accept("local");
  tokens.Expect("directory");
  return {ParseString(tokens), local, AcceptRowFormat(tokens), AcceptStoredAs(tokens)};
}

TableTarget ParseTableTarget(Tokens& tokens, bool overwrite) {
  tokens.Accept("table");
  TableTarget target{.table = ParseQualifiedName(tokens), .partition = AcceptPartition(tokens), .overwrite = overwrite};
  target.if_not_exists = overwrite && tokens.Accept("if not exists");
  if (tokens.At("(") && !AtParenthesizedQuery(tokens)) target.columns = ParseNameList(tokens);
  if (target.partition.empty()) target.partition = AcceptPartition(tokens);
  return target;
}

InsertBranch ParseInsertBranch(Tokens& tokens, const std::vector<CommonTable>& with, const RelationPtr& from) {
  const Tokens::Level level(tokens);
  const uint32_t begin = tokens.offset();
  tokens.Expect("insert");
  const bool overwrite = tokens.ExpectAny({"into", "overwrite"}) == "overwrite";
  InsertBranch branch;
  if (overwrite && tokens.AtAny({"local directory", "directory"})) {
    branch.target = ParseDirectoryTarget(tokens);
  } else {
    branch.target = ParseTableTarget(tokens, overwrite);
  }
  branch.span = tokens.SpanFrom(begin);
  if (tokens.At("with")) throw tokens.Expected("SELECT or VALUES").WithHint("in Hive, WITH comes before INSERT");
  // Hive lets one branch of a multi-insert be VALUES, which ignores the FROM clause.
  Query query = from && !tokens.At("values") ? ParseAfterFrom(tokens, from) : ParseQueryBody(tokens);
  branch.query = std::make_shared<const Query>(WithCommonTables(tokens, with, std::move(query)));
  return branch;
}

Assignment ParseAssignment(Tokens& tokens) {
  Identifier column = ParseName(tokens);
  if (tokens.At(".")) throw tokens.Expected("`=`").WithHint("name the column without its table");
  tokens.Expect("=");
  return {std::move(column), ParseExpr(tokens)};
}

std::vector<Assignment> ParseAssignments(Tokens& tokens) {
  tokens.Expect("set");
  return ParseList(tokens, ParseAssignment);
}

MergeClause ParseMergeClause(Tokens& tokens) {
  const uint32_t begin = tokens.offset();
  tokens.Expect("when");
  const bool matched = tokens.ExpectAny({"matched", "not matched"}) == "matched";
  MergeClause clause;
  if (tokens.Accept("and")) clause.condition = ParseExpr(tokens);
  tokens.Expect("then");
  if (!matched) {
    clause.kind = MergeClause::Kind::kInsert;
    tokens.Expect("insert");
    if (tokens.At("(")) clause.columns = ParseNameList(tokens);
    tokens.Expect("values");
    clause.values = ParseParenthesized(tokens, ParseExpr);
  } else if (tokens.ExpectAny({"update", "delete"}) == "update") {
    clause.assignments = ParseAssignments(tokens);
  } else {
    clause.kind = MergeClause::Kind::kDelete;
  }
  clause.span = tokens.SpanFrom(begin);
  return clause;
}

}  // namespace

Statement::Node ParseQueryOrInsert(Tokens& tokens) {
  const Tokens::Level level(tokens);
  const std::vector<CommonTable> with = AcceptWith(tokens);
  const RelationPtr from = tokens.Accept("from") ? ParseFrom(tokens) : nullptr;
  if (from && !AtSelect(tokens) && !tokens.At("insert")) throw tokens.Expected("SELECT or INSERT");
  Insert insert{.from = from};
  do {
    if (tokens.At("insert")) {
      insert.branches.push_back(ParseInsertBranch(tokens, with, from));
    } else {
      insert.result = std::make_shared<const Query>(WithCommonTables(tokens, with, ParseQueryBody(tokens, from)));
    }
  } while (from && (tokens.At("insert") || (!insert.result && AtSelect(tokens))));
  if (insert.branches.empty()) return QueryStatement{insert.result};
  return insert;
}

Update ParseUpdate(Tokens& tokens) {
  tokens.Expect("update");
  return {ParseQualifiedName(tokens), ParseAssignments(tokens), AcceptWhere(tokens)};
}

Delete ParseDelete(Tokens& tokens) {
  tokens.Expect("delete from");
  return {ParseQualifiedName(tokens), AcceptWhere(tokens)};
}

Merge ParseMerge(Tokens& tokens) {
  tokens.Expect("merge into");
  Merge merge{ParseQualifiedName(tokens), AcceptAlias(tokens)};
  tokens.Expect("using");
  merge.source = ParseRelation(tokens);
  tokens.Expect("on");
  merge.condition = ParseExpr(tokens);
  do {
    MergeClause clause = ParseMergeClause(tokens);
    if (std::ranges::count(merge.clauses, clause.kind, &MergeClause::kind) > 0) {
      throw UserError(ErrorCode::kGeneric, clause.span, "MERGE can have only one UPDATE, one DELETE and one INSERT");
    }
    merge.clauses.push_back(std::move(clause));
  } while (tokens.At("when"));
  return merge;
}

LoadData ParseLoad(Tokens& tokens) {
  tokens.Expect("load data");
  LoadData load{.local = tokens.Accept("local")};
  tokens.Expect("inpath");
  load.path_span = tokens.Peek().span;
  load.path = ParseString(tokens);
  load.overwrite = tokens.Accept("overwrite");
  tokens.Expect("into table");
  load.table = ParseQualifiedName(tokens);
  load.partition = AcceptPartition(tokens);
  if (tokens.Accept("inputformat")) {
    load.input_format = ParseString(tokens);
    tokens.Expect("serde");
    load.serde = ParseString(tokens);
  }
  return load;
}

Export ParseExport(Tokens& tokens) {
  tokens.Expect("export table");
  Export statement{ParseQualifiedName(tokens), AcceptPartition(tokens)};
  tokens.Expect("to");
  statement.path = ParseString(tokens);
  if (tokens.At("for")) throw NotSupported("replication", tokens.Peek().span);
  return statement;
}

Import ParseImport(Tokens& tokens) {
  tokens.Expect("import");
  Import statement{.external = tokens.Accept("external")};
  if (tokens.Accept("table")) {
    statement.table = ParseQualifiedName(tokens);
    statement.partition = AcceptPartition(tokens);
  }
  tokens.Expect("from");
  statement.path = ParseString(tokens);
  statement.location = AcceptString(tokens, "location");
  return statement;
}

Truncate ParseTruncate(Tokens& tokens) {
  tokens.Expect("truncate");
  tokens.Accept("table");
  Truncate truncate{ParseQualifiedName(tokens), AcceptPartition(tokens)};
  if (tokens.Accept("columns")) truncate.columns = ParseNameList(tokens);
  return truncate;
}

RestoreTable ParseRestore(Tokens& tokens) {
  tokens.Expect("restore");
  tokens.Accept("table");
  RestoreTable restore{ParseQualifiedName(tokens)};
  if (tokens.Accept("to") || tokens.At("version")) {
    tokens.Expect("version");
    tokens.Accept("as of");  // As Delta Lake spells it.
    restore.version = ParseCount(tokens);
  }
  return restore;
}

UndropTable ParseUndrop(Tokens& tokens) {
  tokens.Expect("undrop table");
  return {ParseQualifiedName(tokens)};
}

}  // namespace skep::syntax
