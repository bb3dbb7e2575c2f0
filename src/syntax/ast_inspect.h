#pragma once

// The statements that look at the catalog, or bring it up to date with the files.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "syntax/ast_storage.h"

namespace skep::syntax {

// A `pattern` is Hive's: `*` is any text and `|` separates alternatives.

struct ShowDatabases {
  std::optional<std::string> pattern;
};

struct ShowTables {
  enum class Kind : uint8_t { kAll, kViews, kMaterializedViews };

  Kind kind = Kind::kAll;
  Identifier database;  ///< May be empty.
  std::optional<std::string> pattern;
};

/// SHOW TABLE EXTENDED
struct ShowTableStatus {
  Identifier database;  ///< May be empty.
  std::string pattern;
  PartitionSpec partition;
};

struct ShowColumns {
  QualifiedName table;
  std::optional<std::string> pattern;
};

struct ShowPartitions {
  QualifiedName table;
  PartitionSpec partition;
};

struct ShowHistory {
  QualifiedName table;
};

struct ShowFunctions {
  std::optional<std::string> pattern;
  bool like = false;  ///< Without LIKE, Hive takes the pattern as a regular expression.
};

struct ShowCreateTable {
  QualifiedName table;
};

struct ShowCreateDatabase {
  Identifier name;
};

struct ShowTableProperties {
  QualifiedName table;
  std::optional<std::string> key;
};

struct ShowConf {
  std::string key;
};

/// SHOW LOCKS, SHOW TRANSACTIONS and SHOW COMPACTIONS.
struct ShowActivity {
  enum class Kind : uint8_t { kLocks, kTransactions, kCompactions };

  Kind kind = Kind::kLocks;
};

struct DescribeDatabase {
  Identifier name;
  bool extended = false;
};

struct DescribeTable {
  enum class Detail : uint8_t { kPlain, kExtended, kFormatted };

  Detail detail = Detail::kPlain;
  QualifiedName table;
  PartitionSpec partition;
  /// A column and the path into it, whose steps are field names, `$elem$`, `$key$` or `$value$`. May be empty.
  std::vector<Identifier> column;
};

struct DescribeFunction {
  Identifier name;  ///< May be an operator, or `db.f`.
  bool extended = false;
};

/// `ANALYZE TABLE ... COMPUTE STATISTICS`
struct AnalyzeTable {
  QualifiedName table;
  PartitionSpec partition;
  bool no_scan = false;
  bool for_columns = false;
  std::vector<Identifier> columns;  ///< Empty for all of them.
};

/// MSCK, and `ALTER TABLE ... RECOVER PARTITIONS`.
struct RepairTable {
  QualifiedName table;
  PartitionSpec partition;
  bool repair = false;  ///< Otherwise it only reports.
  bool add_partitions = true;
  bool drop_partitions = false;
};

}  // namespace skep::syntax
