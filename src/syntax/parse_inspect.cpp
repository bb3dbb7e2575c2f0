// SHOW, DESCRIBE, ANALYZE and MSCK.

#include "syntax/statement_grammar.h"

namespace skep::syntax {
namespace {

bool AtEnd(const Tokens& tokens, size_t ahead = 0) {
  return tokens.At(TokenKind::kEnd, ahead) || tokens.At(";", ahead);
}

Identifier AcceptDatabase(Tokens& tokens) {
  return tokens.AcceptAny({"from", "in"}) ? ParseName(tokens) : Identifier();
}

std::string ParsePattern(Tokens& tokens) {
  return tokens.At(TokenKind::kString) ? ParseString(tokens) : ParseAnyName(tokens).spelling;
}

std::optional<std::string> AcceptPattern(Tokens& tokens) {
  return tokens.Accept("like") || !AtEnd(tokens) ? std::optional(ParsePattern(tokens)) : std::nullopt;
}

ShowTables ParseShowTables(Tokens& tokens, ShowTables::Kind kind) {
  return {kind, AcceptDatabase(tokens), AcceptPattern(tokens)};
}

ShowTableStatus ParseShowTableStatus(Tokens& tokens) {
  Identifier database = AcceptDatabase(tokens);
  tokens.Expect("like");
  return {std::move(database), ParsePattern(tokens), AcceptPartition(tokens)};
}

ShowColumns ParseShowColumns(Tokens& tokens) {
  tokens.ExpectAny({"from", "in"});
  QualifiedName table = ParseQualifiedName(tokens);
  if (table.database.empty()) table.database = AcceptDatabase(tokens);
  return {std::move(table), AcceptPattern(tokens)};
}

ShowTableProperties ParseShowTableProperties(Tokens& tokens) {
  ShowTableProperties show{ParseQualifiedName(tokens), AcceptString(tokens, "(")};
  if (show.key) tokens.Expect(")");
  return show;
}

ShowActivity ParseShowLocks(Tokens& tokens) {
  tokens.AcceptAny({"database", "schema"});
  if (!AtEnd(tokens) && !tokens.At("extended")) ParseQualifiedName(tokens);
  AcceptPartition(tokens);
  tokens.Accept("extended");
  return {ShowActivity::Kind::kLocks};
}

/// A word is a keyword only if something follows it: `DESCRIBE formatted` is about a table.
bool AcceptModifier(Tokens& tokens, std::string_view word) {
  return !AtEnd(tokens, 1) && !tokens.At(".", 1) && tokens.Accept(word);
}

DescribeFunction ParseDescribeFunction(Tokens& tokens) {
  const bool extended = AcceptModifier(tokens, "extended");
  if (AtEnd(tokens)) throw tokens.Expected("a function");
  const Token& first = tokens.Next();
  const bool bare = first.kind == TokenKind::kWord || first.kind == TokenKind::kSymbol;
  std::string name = bare ? std::string(tokens.TextOf(first.span)) : first.text;
  if (tokens.Accept(".")) name += "." + ParseAnyName(tokens).spelling;
  return {MakeIdentifier(name, tokens.SpanFrom(first.span.begin)), extended};
}

DescribeTable ParseDescribeTable(Tokens& tokens) {
  DescribeTable describe;
  if (AcceptModifier(tokens, "extended")) {
    describe.detail = DescribeTable::Detail::kExtended;
  } else if (AcceptModifier(tokens, "formatted")) {
    describe.detail = DescribeTable::Detail::kFormatted;
  }
  tokens.Accept("table");
  describe.table = ParseQualifiedName(tokens);
  describe.partition = AcceptPartition(tokens);
  if (AtEnd(tokens)) return describe;
  do {
    describe.column.push_back(ParseAnyName(tokens));
  } while (tokens.Accept("."));
  if (describe.partition.empty()) describe.partition = AcceptPartition(tokens);
  return describe;
}

}  // namespace

Statement::Node ParseShow(Tokens& tokens) {
  tokens.Expect("show");
  if (tokens.AcceptAny({"databases", "schemas"})) return ShowDatabases{AcceptPattern(tokens)};
  if (tokens.Accept("tables")) return ParseShowTables(tokens, ShowTables::Kind::kAll);
  if (tokens.Accept("views")) return ParseShowTables(tokens, ShowTables::Kind::kViews);
  if (tokens.Accept("materialized views")) return ParseShowTables(tokens, ShowTables::Kind::kMaterializedViews);
  if (tokens.Accept("table extended")) return ParseShowTableStatus(tokens);
  if (tokens.Accept("columns")) return ParseShowColumns(tokens);
  if (tokens.Accept("partitions")) return ShowPartitions{ParseQualifiedName(tokens), AcceptPartition(tokens)};
  if (tokens.Accept("history")) {
    tokens.Accept("table");
    return ShowHistory{ParseQualifiedName(tokens)};
  }
  if (tokens.Accept("functions")) {
    const bool like = tokens.At("like");
    return ShowFunctions{AcceptPattern(tokens), like};
  }
  if (tokens.Accept("create")) {
    if (tokens.ExpectAny({"table", "database", "schema"}) == "table")
      return ShowCreateTable{ParseQualifiedName(tokens)};
    return ShowCreateDatabase{ParseName(tokens)};
  }
  if (tokens.Accept("tblproperties")) return ParseShowTableProperties(tokens);
  if (tokens.Accept("conf")) return ShowConf{ParseString(tokens)};
  if (tokens.Accept("locks")) return ParseShowLocks(tokens);
  if (tokens.Accept("transactions")) return ShowActivity{ShowActivity::Kind::kTransactions};
  if (tokens.Accept("compactions")) return ShowActivity{ShowActivity::Kind::kCompactions};
  throw tokens.Expected("DATABASES, TABLES, PARTITIONS, COLUMNS, FUNCTIONS, CREATE TABLE or the like");
}

Statement::Node ParseDescribe(Tokens& tokens) {
  tokens.ExpectAny({"describe", "desc"});
  if (AcceptModifier(tokens, "database") || AcceptModifier(tokens, "schema")) {
    const bool extended = AcceptModifier(tokens, "extended");
    return DescribeDatabase{ParseName(tokens), extended};
  }
  if (AcceptModifier(tokens, "function")) return ParseDescribeFunction(tokens);
  return ParseDescribeTable(tokens);
}

AnalyzeTable ParseAnalyze(Tokens& tokens) {
  tokens.Expect("analyze table");
  AnalyzeTable analyze{ParseQualifiedName(tokens), AcceptPartition(tokens)};
  tokens.Expect("compute statistics");
  analyze.for_columns = tokens.Accept("for columns");
  if (analyze.for_columns && !AtEnd(tokens)) analyze.columns = ParseList(tokens, ParseAnyName);
  analyze.no_scan = tokens.Accept("noscan");
  return analyze;
}

RepairTable ParseMsck(Tokens& tokens) {
  tokens.Expect("msck");
  RepairTable statement{.repair = tokens.Accept("repair")};
  tokens.Expect("table");
  statement.table = ParseQualifiedName(tokens);
  statement.partition = AcceptPartition(tokens);
  if (const auto action = tokens.AcceptAny({"add partitions", "drop partitions", "sync partitions"})) {
    statement.add_partitions = action != "drop partitions";
    statement.drop_partitions = action != "add partitions";
  }
  return statement;
}

}  // namespace skep::syntax
