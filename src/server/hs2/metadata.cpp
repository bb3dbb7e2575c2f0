#include "server/hs2/metadata.h"

#include <algorithm>

#include "base/strings.h"
#include "fs/wildcard.h"
#include "server/hs2/jdbc_types.h"
#include "session/description.h"
#include "session/results.h"
#include "session/tables.h"
#include "types/text.h"

namespace skep::server::hs2 {
namespace {

using catalog::ConstraintKind;
using session::Session;

/// A result whose rows name only the columns that are not NULL.
class Listing {
 public:
  /// `columns` is as `NAME SIZE:int`. A column without a type is a STRING.
  explicit Listing(std::string_view columns) {
    for (const std::string_view column : SplitAt(columns, ' ')) {
      const std::vector<std::string_view> parts = SplitAt(column, ':');
      columns_.push_back({std::string(parts[0]), parts.size() > 1 ? ParseType(parts[1]) : TypeKind::kString});
    }
  }

  struct Cell {
    template <typename T>
    Cell(std::string_view column, const T& value) : column(column), value(value) {}
    template <typename T>
    Cell(std::string_view column, const std::optional<T>& value)
        : column(column), value(value ? Value(*value) : Value()) {}

    std::string_view column;
    Value value;
  };

  void Add(std::initializer_list<Cell> cells) {
    std::vector<Value>& row = rows_.emplace_back(columns_.size());
    for (const auto& [column, value] : cells) {
      row.at(std::ranges::find(columns_, column, &Field::name) - columns_.begin()) = value;
    }
  }

  void Send(RowSink& sink) const { SendRows(columns_, rows_, sink); }

 private:
  std::vector<Field> columns_;
  std::vector<std::vector<Value>> rows_;
};

template <typename T>
std::optional<T> If(bool condition, T value) {
  return condition ? std::optional(value) : std::nullopt;
}

bool Matches(const std::string& name, std::string_view pattern) {
  std::string glob;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '%' || c == '*') {
      glob += '*';
    } else if (c == '_') {
      glob += '?';
    } else if (!pattern.substr(i).starts_with(".*")) {
      const char plain = c == '\\' && i + 1 < pattern.size() ? pattern[++i] : c;
      if (std::string_view("*?[\\").find(plain) != std::string_view::npos) glob += '\\';
      glob += plain;
    }
  }
  return pattern.empty() || fs::MatchesWildcard(ToLower(glob), ToLower(name));
}

void ForEachTable(Session& session, const TableFilter& patterns,
                  const std::function<void(const catalog::Table&)>& visit) {
  catalog::CatalogReader& catalog = session.catalog();
  for (const std::string& database : catalog.DatabaseNames()) {
    if (!Matches(database, patterns.database)) continue;
    for (const std::string& name : catalog.TableNames(database)) {
      if (!Matches(name, patterns.table)) continue;
      if (const std::optional<catalog::Table> table = catalog.FindTable(database, name)) visit(*table);
    }
  }
}

/// The patterns that match just these names.
TableFilter Literally(const TableFilter& names) {
  const auto escape = [](std::string_view name) {
    std::string pattern;
    for (const char c : name) pattern += {'\\', c};
    return pattern;
  };
  return {escape(names.database), escape(names.table)};
}

bool IsNullable(const catalog::Table& table, const std::string& column) {
  return std::ranges::none_of(table.constraints, [&](const catalog::Constraint& constraint) {
    return (constraint.kind == ConstraintKind::kPrimaryKey || constraint.kind == ConstraintKind::kNotNull) &&
           std::ranges::count(constraint.columns, column) > 0;
  });
}

const catalog::Constraint* PrimaryKeyOf(const catalog::Table& table) {
  const auto key = std::ranges::find(table.constraints, ConstraintKind::kPrimaryKey, &catalog::Constraint::kind);
  return key == table.constraints.end() ? nullptr : &*key;
}

void AddColumn(const catalog::Table& table, const catalog::ColumnDefinition& column, int position, Listing& listing) {
  const JdbcType type = JdbcTypeOf(column.type);
  const bool is_nullable = IsNullable(table, column.name);
  listing.Add({{"TABLE_SCHEM", table.database},
               {"TABLE_NAME", table.name},
               {"COLUMN_NAME", column.name},
               {"DATA_TYPE", type.code},
               {"TYPE_NAME", column.type.IsNested() ? column.type.ToString() : std::string(type.name)},
               {"COLUMN_SIZE", type.size},
               {"DECIMAL_DIGITS", type.digits},
               {"NUM_PREC_RADIX", If(column.type.IsNumeric(), 10)},
               {"NULLABLE", is_nullable ? 1 : 0},
               {"REMARKS", If(!column.comment.empty(), column.comment)},
               {"ORDINAL_POSITION", position},
               {"IS_NULLABLE", is_nullable ? "YES" : "NO"},
               {"IS_AUTO_INCREMENT", "NO"}});
}

void AddForeignKey(Session& session, const catalog::Table& table, const catalog::Constraint& key, Listing& listing) {
  const std::optional<catalog::Table> parent = session.catalog().FindTable(key.parent_database, key.parent_table);
  const catalog::Constraint* parent_key = parent ? PrimaryKeyOf(*parent) : nullptr;
  for (int i = 0; i < std::ssize(key.columns); ++i) {
    listing.Add({{"PKTABLE_SCHEM", key.parent_database},
                 {"PKTABLE_NAME", key.parent_table},
                 {"PKCOLUMN_NAME", key.parent_columns.at(i)},
                 {"FKTABLE_SCHEM", table.database},
                 {"FKTABLE_NAME", table.name},
                 {"FKCOLUMN_NAME", key.columns[i]},
                 {"KEQ_SEQ", i + 1},
                 {"UPDATE_RULE", 0},
                 {"DELETE_RULE", 0},
                 {"FK_NAME", key.name},
                 {"PK_NAME", parent_key != nullptr ? Value(parent_key->name) : Value()},
                 {"DEFERRABILITY", 0}});
  }
}

}  // namespace

Operation::Work ListTypes() {
  return [](Session& /*session*/, RowSink& rows) {
    Listing listing(
        "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:smallint "
        "CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean "
        "AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int "
        "SQL_DATETIME_SUB:int NUM_PREC_RADIX:int");
    constexpr int kSearchable = 3;
    for (const JdbcType& described : JdbcTypes()) {
      const Type type(static_cast<TypeKind>(&described - JdbcTypes().data()));
      listing.Add({{"TYPE_NAME", described.name},
                   {"DATA_TYPE", described.code},
                   {"PRECISION", type.IsNumeric() ? described.size : std::nullopt},
                   {"NULLABLE", 1},
                   {"CASE_SENSITIVE", type.kind() == TypeKind::kString},
                   {"SEARCHABLE", type.IsNested() ? 0 : kSearchable},
                   {"UNSIGNED_ATTRIBUTE", !type.IsNumeric()},
                   {"FIXED_PREC_SCALE", false},
                   {"AUTO_INCREMENT", false},
                   {"MINIMUM_SCALE", 0},
                   {"MAXIMUM_SCALE", 0},
                   {"NUM_PREC_RADIX", If(type.IsNumeric(), 10)}});
    }
    listing.Send(rows);
  };
}

Operation::Work ListCatalogs() {
  return [](Session& /*session*/, RowSink& rows) { Listing("TABLE_CAT").Send(rows); };
}

Operation::Work ListTableKinds() {
  return [](Session& /*session*/, RowSink& rows) { session::SendLines("TABLE_TYPE", {"TABLE", "VIEW"}, rows); };
}

Operation::Work ListDatabases(std::string pattern) {
  return [pattern = std::move(pattern)](Session& session, RowSink& rows) {
    Listing listing("TABLE_SCHEM TABLE_CATALOG");
    for (const std::string& name : session.catalog().DatabaseNames()) {
      if (Matches(name, pattern)) listing.Add({{"TABLE_SCHEM", name}, {"TABLE_CATALOG", ""}});
    }
    listing.Send(rows);
  };
}

Operation::Work ListTables(TableFilter patterns, std::vector<std::string> kinds) {
  return [patterns = std::move(patterns), kinds = std::move(kinds)](Session& session, RowSink& rows) {
    Listing listing(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME "
        "REF_GENERATION");
    ForEachTable(session, patterns, [&](const catalog::Table& table) {
      const std::string_view kind = table.kind == catalog::TableKind::kView ? "VIEW" : "TABLE";
      // Tools also ask by the metastore's names, such as EXTERNAL_TABLE.
      const auto is_kind = [&](const std::string& wanted) {
        return EqualsIgnoreCase(wanted, kind) || EqualsIgnoreCase(wanted, session::KindText(table.kind));
      };
      if (!kinds.empty() && std::ranges::none_of(kinds, is_kind)) return;
      listing.Add({{"TABLE_CAT", ""},
                   {"TABLE_SCHEM", table.database},
                   {"TABLE_NAME", table.name},
                   {"TABLE_TYPE", kind},
                   {"REMARKS", If(table.properties.contains("comment"), GetText(table.properties, "comment"))}});
    });
    listing.Send(rows);
  };
}

Operation::Work ListColumns(TableFilter patterns, std::string column_pattern) {
  return [patterns = std::move(patterns), pattern = std::move(column_pattern)](Session& session, RowSink& rows) {
    Listing listing(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:tinyint "
        "DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int "
        "CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE "
        "SOURCE_DATA_TYPE:smallint IS_AUTO_INCREMENT");
    ForEachTable(session, patterns, [&](const catalog::Table& table) {
      int position = 0;
      for (const catalog::ColumnDefinition& column : session::AllColumns(table)) {
        ++position;
        if (Matches(column.name, pattern)) AddColumn(table, column, position, listing);
      }
    });
    listing.Send(rows);
  };
}

Operation::Work ListFunctions(std::string pattern) {
  return [pattern = std::move(pattern)](Session& session, RowSink& rows) {
    Listing listing("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME");
    session::CollectedRows shown;
    session.Execute("SHOW FUNCTIONS", shown);
    for (const std::vector<Value>& row : shown.rows) {
      const std::string& name = row[0].bytes();
      if (!Matches(name, pattern)) continue;
      const functions::FunctionSpec* spec = functions::FindFunction(name);
      listing.Add({{"FUNCTION_NAME", name},
                   {"REMARKS", spec != nullptr ? spec->summary : ""},
                   {"FUNCTION_TYPE", spec != nullptr && spec->kind == functions::FunctionKind::kTable ? 2 : 1},
                   {"SPECIFIC_NAME", name}});
    }
    listing.Send(rows);
  };
}

Operation::Work ListPrimaryKeys(const TableFilter& names) {
  return [patterns = Literally(names)](Session& session, RowSink& rows) {
    Listing listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEQ_SEQ:int PK_NAME");  // Hue reads this misspelling.
    ForEachTable(session, patterns, [&](const catalog::Table& table) {
      const catalog::Constraint* key = PrimaryKeyOf(table);
      for (int i = 0; key != nullptr && i < std::ssize(key->columns); ++i) {
        listing.Add({{"TABLE_SCHEM", table.database},
                     {"TABLE_NAME", table.name},
                     {"COLUMN_NAME", key->columns[i]},
                     {"KEQ_SEQ", i + 1},
                     {"PK_NAME", key->name}});
      }
    });
    listing.Send(rows);
  };
}

Operation::Work ListForeignKeys(const TableFilter& parent, const TableFilter& child) {
  return [parent = Literally(parent), child = Literally(child)](Session& session, RowSink& rows) {
    Listing listing(
        "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME "
        "KEQ_SEQ:int UPDATE_RULE:int DELETE_RULE:int FK_NAME PK_NAME DEFERRABILITY:int");
    ForEachTable(session, child, [&](const catalog::Table& table) {
      for (const catalog::Constraint& key : table.constraints) {
        if (key.kind == ConstraintKind::kForeignKey && Matches(key.parent_database, parent.database) &&
            Matches(key.parent_table, parent.table)) {
          AddForeignKey(session, table, key, listing);
        }
      }
    });
    listing.Send(rows);
  };
}

}  // namespace skep::server::hs2
