#pragma once

// Hive's metastore model. Names are lower case.

#include <cstdint>
#include <string>
#include <vector>

#include "base/properties.h"
#include "types/file_layout.h"
#include "types/type.h"

namespace skep::catalog {

/// While a table or partition has this property, Hive answers `count(*)` from its property `numRows`.
inline constexpr std::string_view kAccurateStatistics = "COLUMN_STATS_ACCURATE";

struct Database {
  std::string name;
  std::string comment;
  std::string location;
  std::string owner;
  Properties properties;
};

struct ColumnDefinition {
  std::string name;
  Type type;
  std::string comment;

  bool operator==(const ColumnDefinition&) const = default;
};

struct SortColumn {
  std::string name;
  bool descending = false;

  bool operator==(const SortColumn&) const = default;
};

/// The metastore's storage descriptor. Each partition has its own, copied from the table's when it was made.
struct Storage {
  std::vector<ColumnDefinition> columns;
  std::string location;
  std::string input_format;
  std::string output_format;
  std::string serde;
  Properties serde_properties;
  int32_t bucket_count = -1;
  std::vector<std::string> bucket_columns;
  std::vector<SortColumn> sort_columns;
  std::vector<std::string> skewed_columns;
  std::vector<std::vector<std::string>> skewed_values;
  bool stored_as_directories = false;

  bool operator==(const Storage&) const = default;
};

/// The catalog stores these numbers.
enum class ConstraintKind : uint8_t { kPrimaryKey, kForeignKey, kUnique, kNotNull, kDefault, kCheck };

struct Constraint {
  ConstraintKind kind = ConstraintKind::kPrimaryKey;
  std::string name;
  std::vector<std::string> columns;
  std::string expression;       ///< Of a DEFAULT or CHECK, as HiveQL.
  std::string parent_database;  ///< These three are of a FOREIGN KEY.
  std::string parent_table;
  std::vector<std::string> parent_columns;
  bool enabled = false;
  bool validated = false;
  bool rely = false;

  bool operator==(const Constraint&) const = default;
};

enum class TableKind : uint8_t { kManaged, kExternal, kView };

struct Table {
  std::string database;
  std::string name;
  TableKind kind = TableKind::kManaged;
  std::string owner;
  int64_t created_at = 0;  ///< Seconds since 1970.
  Storage storage;
  std::vector<ColumnDefinition> partition_keys;
  Properties properties;  ///< The table's comment is the property "comment".
  std::string view_original_text;
  /// The query with every table name qualified by its database and every `*` spelled out.
  std::string view_expanded_text;
  std::vector<Constraint> constraints;
};

struct Partition {
  std::vector<std::string> values;  ///< One for each of the table's partition keys, not escaped.
  int64_t created_at = 0;
  Storage storage;
  Properties properties;
};

struct FunctionResource {
  std::string kind;  ///< "jar", "file" or "archive".
  std::string uri;
};

/// A permanent function: CREATE FUNCTION.
struct Function {
  std::string database;
  std::string name;
  std::string class_name;
  std::vector<FunctionResource> resources;
};

/// `dt=2022-08-08/hour=3`
std::string PartitionNameOf(const Table& table, const std::vector<std::string>& values);
/// Undoes PartitionNameOf.
std::vector<std::string> PartitionValuesIn(std::string_view name);

/// MANAGED_TABLE, EXTERNAL_TABLE or VIRTUAL_VIEW.
std::string_view TableTypeName(TableKind kind);

std::vector<Field> FieldsOf(const std::vector<ColumnDefinition>& columns);

/// What a format needs to read or write the files of `storage`, which is the table's or one of its partitions'.
/// The session's `settings` for formats, `orc.*` and `skep.text.*`, apply where the table has no such property.
FileLayout LayoutOf(const Table& table, const Storage& storage, const Properties& settings);

}  // namespace skep::catalog
