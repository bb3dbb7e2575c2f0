// ALTER DATABASE, ALTER TABLE and ALTER VIEW.

#include "syntax/statement_grammar.h"

namespace skep::syntax {
namespace {

using Action = AlterTable::Action;

bool AcceptCascade(Tokens& tokens) { return tokens.AcceptAny({"cascade", "restrict"}) == "cascade"; }

alter::SetOwner ParseOwner(Tokens& tokens) {
  return {std::string(tokens.ExpectAny({"user", "role", "group"})), ParseAnyName(tokens).spelling};
}

Statement::Node ParseAlterDatabase(Tokens& tokens) {
  Statement::Node node(std::in_place_type<AlterDatabase>, ParseName(tokens));
  auto& action = std::get<AlterDatabase>(node).action;
  tokens.Expect("set");
  const std::string_view what = tokens.ExpectAny({"dbproperties", "owner", "location"});
  if (what == "dbproperties") action = alter::SetProperties{ParseProperties(tokens)};
  if (what == "owner") action = ParseOwner(tokens);
  if (what == "location") action = alter::SetLocation{ParseString(tokens)};
  return node;
}

Action ParseSet(Tokens& tokens) {
  if (tokens.At("skewed location")) throw NotSupported("SET SKEWED LOCATION", tokens.Peek().span);
  const std::string_view what =
      tokens.ExpectAny({"tblproperties", "location", "serde", "serdeproperties", "fileformat", "owner"});
  if (what == "tblproperties") return alter::SetProperties{ParseProperties(tokens)};
  if (what == "location") return alter::SetLocation{ParseString(tokens)};
  if (what == "serde") return alter::SetSerde{ParseString(tokens), AcceptProperties(tokens, "with serdeproperties")};
  if (what == "serdeproperties") return alter::SetSerde{"", ParseProperties(tokens)};
  if (what == "fileformat") return alter::SetFileFormat{ParseFileFormat(tokens)};
  return ParseOwner(tokens);
}

/// Hive lets a value follow each key, and ignores it.
std::string ParseUnsetKey(Tokens& tokens) {
  std::string key = ParseString(tokens);
  AcceptString(tokens, "=");
  return key;
}

alter::UnsetProperties ParseUnset(Tokens& tokens) {
  tokens.Expect("tblproperties");
  const bool if_exists = tokens.Accept("if exists");
  return {ParseParenthesized(tokens, ParseUnsetKey), if_exists};
}

alter::AddColumns ParseAddColumns(Tokens& tokens, bool replace) {
  alter::AddColumns action{.replace = replace};
  action.columns = ParseColumnsAndConstraints(tokens, action.constraints);
  action.cascade = AcceptCascade(tokens);
  return action;
}

alter::ChangeColumn ParseChangeColumn(Tokens& tokens) {
  tokens.Accept("column");
  alter::ChangeColumn action{ParseAnyName(tokens)};
  action.column = ParseConstrainedColumn(tokens, action.constraints);
  action.first = tokens.Accept("first");
  if (!action.first && tokens.Accept("after")) action.after = ParseAnyName(tokens);
  action.cascade = AcceptCascade(tokens);
  return action;
}

Action ParseAdd(Tokens& tokens) {
  if (tokens.Accept("columns")) return ParseAddColumns(tokens, false);
  if (AtTableConstraint(tokens) || tokens.At("constraint")) return alter::AddConstraint{ParseTableConstraint(tokens)};
  alter::AddPartitions action{.if_not_exists = tokens.Accept("if not exists")};
  if (!tokens.At("partition")) throw tokens.Expected("COLUMNS, PARTITION or CONSTRAINT");
  do {
    action.partitions.push_back({ParsePartition(tokens), AcceptString(tokens, "location")});
  } while (tokens.Accept(",") || tokens.At("partition"));
  return action;
}

Action ParseDropAction(Tokens& tokens) {
  if (tokens.Accept("constraint")) return alter::DropConstraint{ParseName(tokens)};
  if (tokens.At("column")) {
    throw tokens.Expected("PARTITION or CONSTRAINT").WithHint("Hive drops a column with REPLACE COLUMNS (the others)");
  }
  alter::DropPartitions action{.if_exists = tokens.Accept("if exists")};
  action.partitions = ParseList(tokens, ParsePartitionFilter);
  tokens.Accept("ignore protection");
  action.purge = tokens.Accept("purge");
  return action;
}

Action ParseRename(Tokens& tokens) {
  tokens.Expect("to");
  if (tokens.At("partition (")) return alter::RenamePartition{ParsePartition(tokens)};
  return alter::Rename{ParseQualifiedName(tokens)};
}

alter::ExchangePartition ParseExchange(Tokens& tokens) {
  PartitionSpec spec = ParsePartition(tokens);
  tokens.Expect("with table");
  return {std::move(spec), ParseQualifiedName(tokens)};
}

Action ParseUpdateAction(Tokens& tokens) {
  if (tokens.ExpectAny({"columns", "statistics"}) == "columns") return alter::UpdateColumns{AcceptCascade(tokens)};
  Identifier column = tokens.AcceptAny({"for column", "for"}) ? ParseAnyName(tokens) : Identifier();
  tokens.Expect("set");
  if (column.empty()) return alter::SetProperties{ParseProperties(tokens)};
  return alter::SetColumnStatistics{std::move(column), ParseProperties(tokens)};
}

alter::Concatenate ParseCompact(Tokens& tokens) {
  ParseString(tokens);  // Major or minor: there are no delta files for them to differ on.
  tokens.Accept("and wait");
  AcceptProperties(tokens, "with overwrite tblproperties");
  return {};
}

std::optional<Action> AcceptLayoutAction(Tokens& tokens) {
  if (tokens.At("clustered")) return alter::SetBucketing{AcceptBucketing(tokens)};
  if (tokens.At("skewed by")) return alter::SetSkew{AcceptSkew(tokens)};
  if (tokens.Accept("not clustered")) return alter::SetBucketing{};
  if (tokens.Accept("not sorted")) return alter::NotSorted{};
  if (tokens.Accept("not skewed")) return alter::SetSkew{};
  if (tokens.Accept("not stored as directories")) return alter::NotStoredAsDirectories{};
  if (!tokens.Accept("into")) return std::nullopt;
  const alter::SetBucketCount action{ParseCount(tokens)};
  tokens.Expect("buckets");
  return action;
}

Action ParseAction(Tokens& tokens, PartitionSpec& partition) {
  if (tokens.Accept("set")) return ParseSet(tokens);
  if (tokens.Accept("unset")) return ParseUnset(tokens);
  if (tokens.Accept("add")) return ParseAdd(tokens);
  if (tokens.Accept("drop")) return ParseDropAction(tokens);
  if (tokens.Accept("rename")) return ParseRename(tokens);
  if (tokens.Accept("change")) return ParseChangeColumn(tokens);
  if (tokens.Accept("replace columns")) return ParseAddColumns(tokens, true);
  if (tokens.Accept("exchange")) return ParseExchange(tokens);
  if (tokens.Accept("update")) return ParseUpdateAction(tokens);
  if (tokens.Accept("concatenate")) return alter::Concatenate{};
  if (tokens.Accept("compact")) return ParseCompact(tokens);
  if (tokens.Accept("rebuild")) return alter::Rebuild{};
  if (const auto state = tokens.AcceptAny({"enable rewrite", "disable rewrite"})) {
    return alter::SetRewrite{state == "enable rewrite"};
  }
  // An archive only spares the memory of HDFS's name node, so here the files stay as they are.
  if (tokens.AcceptAny({"archive", "unarchive"})) {
    partition = ParsePartition(tokens);
    return alter::Touch{};
  }
  if (tokens.Accept("touch")) {
    partition = AcceptPartition(tokens);
    return alter::Touch{};
  }
  if (tokens.Accept("partition column (")) {
    alter::ChangePartitionColumn action{ParseColumn(tokens)};
    tokens.Expect(")");
    return action;
  }
  if (std::optional<Action> action = AcceptLayoutAction(tokens)) return std::move(*action);
  throw tokens.Expected("an action such as ADD, DROP, RENAME, CHANGE or SET");
}

}  // namespace

Statement::Node ParseAlter(Tokens& tokens) {
  tokens.Expect("alter");
  const std::string_view kind = tokens.ExpectAny({"table", "view", "materialized view", "database", "schema"});
  if (kind == "database" || kind == "schema") return ParseAlterDatabase(tokens);
  AlterTable statement{ParseQualifiedName(tokens), kind != "table"};
  if (kind == "view") tokens.Accept("as");
  if (kind == "view" && tokens.AtAny({"select", "with", "("})) {
    CreateView view{.name = statement.table, .or_replace = true, .must_exist = true};
    ParseViewQuery(tokens, view);
    return view;
  }
  if (tokens.Accept("recover partitions")) return RepairTable{.table = statement.table, .repair = true};
  statement.partition = AcceptPartition(tokens);
  statement.action = ParseAction(tokens, statement.partition);
  const auto is_any = [&]<typename... Actions>(const Actions&...) {
    return (std::holds_alternative<Actions>(statement.action) || ...);
  };
  if (!statement.partition.empty() &&
      is_any(alter::Rename(), alter::AddPartitions(), alter::DropPartitions(), alter::ExchangePartition())) {
    throw UserError(ErrorCode::kGeneric, statement.table.span, "this action cannot follow a PARTITION clause")
        .WithHint("name all keys after the action, as in DROP PARTITION (dt='a', hr='1')");
  }
  return statement;
}

}  // namespace skep::syntax
