#include <fmt/ranges.h>

#include <algorithm>

#include "analyze/lookup.h"
#include "commit/places_in_use.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "session/avro_columns.h"
#include "session/definition.h"
#include "session/hbase_tables.h"
#include "session/hive_error.h"
#include "session/lineage_notes.h"
#include "session/statements.h"
#include "session/storage_format.h"
#include "session/tables.h"
#include "session/write.h"
#include "types/hbase_rules.h"

namespace skep::session {
namespace {

using catalog::TableKind;

void CopyDefinition(const catalog::Table& source, catalog::Table& table) {
  table.partition_keys = source.partition_keys;
  if (source.kind == TableKind::kView) {
    table.storage.columns = source.storage.columns;
    return;
  }
  table.storage = source.storage;
  // Of the properties, only those that say how rows are laid out carry over.
  table.properties.erase("bucketing_version");
  constexpr std::array kStarts = {"orc.",        "parquet.",      "avro.",     "serialization.",
                                  "input.regex", "separatorChar", "quoteChar", "escapeChar"};
  for (const auto& property : source.properties) {
    const auto begins = [&](std::string_view start) { return property.first.starts_with(start); };
    if (std::ranges::any_of(kStarts, begins) || property.first.ends_with(".delim"))
      table.properties.insert_or_assign(property.first, property.second);
  }
}

void AddDeclaredColumns(const syntax::CreateTable& statement, catalog::Table& table) {
  for (const syntax::ColumnDefinition& key : statement.partitioned_by) {
    CheckPartitionKey(key.type, key.name);
    AddColumn(ToColumn(key), key.name.span, table.partition_keys);
  }
  for (const syntax::ColumnDefinition& column : statement.columns) {
    AddColumn(ToColumn(column), column.name.span, table.storage.columns, table.partition_keys);
  }
}

void AddQueryColumns(const syntax::CreateTable& statement, const plan::Plan& query, catalog::Table& table) {
  const SourceSpan span = statement.name.span;
  if (!table.storage.columns.empty() || !table.partition_keys.empty()) {
    throw UserError(ErrorCode::kGeneric, span,
                    "CREATE TABLE AS takes its columns from the query, and cannot list them");
  }
  for (const plan::Column& column : query.columns) {
    if (column.type.kind() == TypeKind::kVoid) {
      throw UserError(hive_error::kVoidColumn, span, "column `{}` is always NULL, and so has no type", column.name)
          .WithHint("give it one, as in CAST(NULL AS STRING)");
    }
    AddColumn({column.name, column.type}, span, table.storage.columns);
  }
  MakeLastColumnsKeys(statement.partitioned_by_names, table);
}

void RequireColumns(const syntax::CreateTable& statement, const catalog::Table& table) {
  if (!table.storage.columns.empty()) return;
  if (table.storage.serde.ends_with(".AvroSerDe")) {
    throw UserError(hive_error::kNoColumns, statement.name.span, "an Avro table needs a list of columns or a schema")
        .WithHint("set avro.schema.literal or avro.schema.url in TBLPROPERTIES");
  }
  if (statement.stored_as || (statement.row_format && !statement.row_format->serde.empty())) {
    throw NotSupported("a table that takes its columns from its SerDe", statement.name.span);
  }
  throw UserError(hive_error::kNoColumns, statement.name.span, "a table needs a list of columns, LIKE or AS SELECT");
}

std::string LocationOf(const syntax::CreateTable& statement, Execution& execution) {
  if (statement.location) return fs::ResolvePath(*statement.location, execution.settings());
  Scratch& scratch = execution.session().scratch;
  if (statement.temporary) return execution.is_rehearsal() ? scratch.folder() : scratch.NewLocation();
  return fs::Join(DatabaseOf(statement.name, execution).location, FolderName(statement.name.name.text));
}

bool IsTransactionalByDefault(const syntax::CreateTable& statement, const catalog::Table& table,
                              const Properties& settings) {
  const bool is_wanted = GetBool(settings, "metastore.create.as.acid", GetBool(settings, "hive.create.as.acid", false));
  return is_wanted && !statement.external && !statement.temporary && IsOrc(table.storage) &&
         table.storage.sort_columns.empty();
}

void WarnIfDifferent(const syntax::CreateTable& statement, const catalog::Table& existing, Execution& execution) {
  const catalog::Table wanted = DefineTable(statement, nullptr, execution);
  std::vector<std::string_view> differences;
  if (wanted.kind != existing.kind) differences.emplace_back("kind");
  if (!SameColumns(wanted.storage.columns, existing.storage.columns)) differences.emplace_back("columns");
  if (!SameColumns(wanted.partition_keys, existing.partition_keys)) differences.emplace_back("partition keys");
  if (!SameFormat(wanted.storage, existing.storage)) differences.emplace_back("format");
  if (statement.location && wanted.storage.location != existing.storage.location) differences.emplace_back("location");
  if (differences.empty()) return;
  execution.listener().Warning(fmt::format("{} already exists and is left as it is, though it differs in its {}",
                                           FullName(existing), fmt::join(differences, ", ")));
}

/// CREATE TABLE AS replaces what is in its folder. That may only be what a dropped table left in the default place.
void RequireVacant(const syntax::CreateTable& statement, const std::string& location, Execution& execution) {
  if (fs::ListDataFiles(execution.files(), location).empty()) return;
  commit::PlacesInUse in_use(execution.session().home, execution.files(), *execution.session().catalog);
  if (!statement.location && in_use.Within(location).empty()) return;
  throw UserError(ErrorCode::kGeneric, statement.name.span, "the table's folder {} already holds files",
                  fs::DisplayPath(location))
      .WithHint("give the table an empty LOCATION");
}

/// A temporary table may hide a permanent one, and a permanent one may be made behind a temporary one.
std::optional<catalog::Table> FindExisting(const analyze::TableName& name, bool temporary, State& session) {
  if (!temporary) return session.catalog->FindTable(name.database, name.name);
  if (!session.visible_catalog.IsTemporary(name)) return std::nullopt;
  return session.visible_catalog.FindTable(name.database, name.name);
}

}  // namespace

catalog::Table DefineTable(const syntax::CreateTable& statement, const plan::PlanPtr& query, Execution& execution) {
  catalog::Table table =
      NewTable(statement.name, statement.external ? TableKind::kExternal : TableKind::kManaged, execution);
  table.storage = DefaultStorage(table.kind, execution.settings());
  if (statement.like) CopyDefinition(analyze::RequireTable(*statement.like, execution.analysis()), table);
  AddDeclaredColumns(statement, table);
  if (query) AddQueryColumns(statement, *query, table);
  if (statement.stored_as) ApplyStoredAs(*statement.stored_as, execution.settings(), table.storage);
  if (statement.row_format) ApplyRowFormat(*statement.row_format, table.storage);
  ApplySerdeTypes(table.storage);
  if (statement.temporary && !table.partition_keys.empty()) {
    throw UserError(ErrorCode::kGeneric, statement.name.span, "a temporary table cannot have partitions");
  }
  if (statement.bucketing) SetBucketing(statement.bucketing, table.storage);
  if (statement.skew) SetSkew(statement.skew, table.storage);
  table.storage.location = LocationOf(statement, execution);
  if (statement.comment) table.properties["comment"] = *statement.comment;
  if (statement.transactional || IsTransactionalByDefault(statement, table, execution.settings()))
    table.properties["transactional"] = "true";
  SetProperties(statement.properties, table);
  if (statement.external) SetProperties({{"EXTERNAL", "TRUE"}}, table);  // Whatever TBLPROPERTIES says.
  ApplyStorageHandler(statement, table);
  ApplyAvroSchema(table, execution.files(), execution.settings());
  RequireColumns(statement, table);
  AddConstraints(statement.constraints, table, execution);
  return table;
}

void Run(const syntax::CreateTable& statement, Execution& execution) {
  const analyze::TableName name = analyze::Qualify(statement.name, execution.analysis());
  commit::LockSet locks;
  statement.temporary ? locks.WriteFolder(execution.session().scratch.folder()) : locks.Write(name.database, name.name);
  std::optional<catalog::Table> existing;
  analyze::AnalyzedQuery query;
  execution.LockAndAnalyze(locks, [&] {
    existing = FindExisting(name, statement.temporary, execution.session());
    if (statement.query && !existing) query = analyze::AnalyzeQuery(*statement.query, execution.analysis());
    return query.reads;
  });
  if (existing) {
    if (!statement.if_not_exists) {
      throw UserError(statement.query ? ErrorCode::kGeneric : ErrorCode::kStatementFailed, statement.name.span,
                      "table {} already exists", FullName(*existing));
    }
    if (!statement.query) WarnIfDifferent(statement, *existing, execution);
    return;
  }

  const catalog::Table table = DefineTable(statement, query.plan, execution);
  if (query.plan && !execution.is_rehearsal()) RequireVacant(statement, table.storage.location, execution);
  const auto commit = [&] {
    execution.CreateTable(table, statement.temporary);
    ForgetLineage(name, statement.temporary, execution);
    if (query.plan) {
      WriteTable(analyze::AnalyzeInsertInto(table, *statement.query, execution.analysis()), WriteMode::kOverwrite,
                 execution);
    }
    if (!query.plan || !table.partition_keys.empty()) EnsureFolder(table.storage.location, execution);
    execution.Commit();
  };
  IsInHBase(table.properties) ? CreateInHBase(table, execution, commit) : commit();
}

}  // namespace skep::session
