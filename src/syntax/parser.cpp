#include "syntax/parser.h"

#include "syntax/keywords.h"
#include "syntax/statement_grammar.h"

namespace skep::syntax {
namespace {

StatementPtr ParseAnyStatement(Tokens& tokens);

void RefuseUnsupported(const Tokens& tokens) {
  const SourceSpan span = tokens.Peek().span;
  if (tokens.AtAny({"create index", "drop index", "alter index", "show index", "show indexes"})) {
    throw UserError(ErrorCode::kGeneric, span, "Hive 3 has no indexes")
        .WithHint("partition the table, or store it as ORC, which keeps indexes of its own");
  }
  if (tokens.AtAny({"grant", "revoke", "create role", "drop role", "set role", "show grant", "show role", "show roles",
                    "show current roles", "show principals"})) {
    throw NotSupported("authorization with roles and grants", span);
  }
  if (tokens.AtAny({"start transaction", "commit", "rollback", "abort transactions"})) {
    throw NotSupported("a transaction of several statements", span).WithHint("each statement commits by itself");
  }
  if (tokens.AtAny({"lock", "unlock"})) {
    throw NotSupported("explicit locking", span).WithHint("each statement takes the locks it needs");
  }
  if (tokens.At("repl")) throw NotSupported("replication", span);
  if (tokens.AtAny({"kill query", "create resource", "alter resource", "drop resource", "show resource"})) {
    throw NotSupported("workload management", span);
  }
}

Explain ParseExplain(Tokens& tokens) {
  tokens.Expect("explain");
  Explain explain;
  while (const auto option = tokens.AcceptAny({"extended", "formatted", "dependency", "logical", "authorization",
                                               "locks", "reoptimization", "vectorization", "only", "summary",
                                               "operator", "expression", "detail", "ast", "cbo"})) {
    if (explain.mode.empty()) explain.mode = *option;
  }
  explain.analyze = !tokens.At("analyze table") && tokens.Accept("analyze");
  if (tokens.At("explain")) throw tokens.Expected("a statement to explain");
  explain.statement = ParseAnyStatement(tokens);
  return explain;
}

Statement::Node ParseNode(Tokens& tokens) {
  if (AtSelect(tokens) || tokens.AtAny({"with", "from", "insert", "values", "("})) return ParseQueryOrInsert(tokens);
  RefuseUnsupported(tokens);
  if (tokens.At("create")) return ParseCreate(tokens);
  if (tokens.At("drop")) return ParseDrop(tokens);
  if (tokens.At("alter")) return ParseAlter(tokens);
  if (tokens.At("show")) return ParseShow(tokens);
  if (tokens.AtAny({"describe", "desc"})) return ParseDescribe(tokens);
  if (tokens.At("load")) return ParseLoad(tokens);
  if (tokens.At("update")) return ParseUpdate(tokens);
  if (tokens.At("delete")) return ParseDelete(tokens);
  if (tokens.At("merge")) return ParseMerge(tokens);
  if (tokens.At("truncate")) return ParseTruncate(tokens);
  if (tokens.At("restore")) return ParseRestore(tokens);
  if (tokens.At("undrop")) return ParseUndrop(tokens);
  if (tokens.At("export")) return ParseExport(tokens);
  if (tokens.At("import")) return ParseImport(tokens);
  if (tokens.At("analyze")) return ParseAnalyze(tokens);
  if (tokens.At("msck")) return ParseMsck(tokens);
  if (tokens.At("explain")) return ParseExplain(tokens);
  if (tokens.Accept("use")) return UseDatabase{ParseName(tokens)};
  if (tokens.AcceptAny({"reload function", "reload functions", "reload"})) return ReloadFunctions{};
  throw tokens.Expected("a statement");
}

StatementPtr ParseAnyStatement(Tokens& tokens) {
  const uint32_t begin = tokens.offset();
  return std::make_shared<const Statement>(Statement{ParseNode(tokens), tokens.SpanFrom(begin)});
}

template <typename Rule>
auto ParseWhole(std::string_view text, Rule rule) {
  Tokens tokens(text);
  auto result = rule(tokens);
  tokens.Accept(";");
  if (tokens.At(TokenKind::kEnd)) return result;
  const UserError error = tokens.Expected("the end of the statement");
  throw StartsStatement(tokens.Peek().text) ? error.WithHint("is a semicolon missing before this?") : error;
}

}  // namespace

StatementPtr ParseStatement(std::string_view text) { return ParseWhole(text, ParseAnyStatement); }

QueryPtr ParseQuery(std::string_view text) { return ParseWhole(text, ParseFullQuery); }

ExprPtr ParseExpression(std::string_view text) { return ParseWhole(text, ParseExpr); }

Type ParseType(std::string_view text) { return ParseWhole(text, ParseDataType); }

}  // namespace skep::syntax
