#pragma once

// The statements that move rows.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "syntax/ast_query.h"

namespace skep::syntax {

struct QueryStatement {
  QueryPtr query;
};

struct TableTarget {
  QualifiedName table;
  PartitionSpec partition;
  std::vector<Identifier> columns;  ///< Empty without a column list.
  bool overwrite = false;
  bool if_not_exists = false;
};

struct DirectoryTarget {
  std::string path;
  bool local = false;
  std::optional<RowFormat> row_format;
  std::optional<StoredAs> stored_as;
};

struct InsertBranch {
  std::variant<TableTarget, DirectoryTarget> target;
  /// Complete by itself: a leading WITH and a leading FROM are part of every branch's query.
  QueryPtr query;
  SourceSpan span;  ///< Of the target.
};

struct Insert {
  std::vector<InsertBranch> branches;
  QueryPtr result;   ///< A branch without INSERT, whose rows are printed. May be null.
  RelationPtr from;  ///< That of a statement that starts with FROM, which its branches point to too.
};

struct Assignment {
  Identifier column;
  ExprPtr value;
};

struct Update {
  QualifiedName table;
  std::vector<Assignment> assignments;
  ExprPtr where;  ///< May be null.
};

struct Delete {
  QualifiedName table;
  ExprPtr where;  ///< May be null.
};

/// `WHEN [NOT] MATCHED [AND condition] THEN ...`
struct MergeClause {
  enum class Kind : uint8_t { kUpdate, kDelete, kInsert };

  Kind kind = Kind::kUpdate;
  ExprPtr condition;                    ///< May be null.
  std::vector<Assignment> assignments;  ///< For kUpdate.
  std::vector<Identifier> columns;      ///< For kInsert; may be empty.
  std::vector<ExprPtr> values;          ///< For kInsert.
  SourceSpan span;
};

struct Merge {
  QualifiedName table;
  Identifier alias;  ///< May be empty.
  RelationPtr source;
  ExprPtr condition;
  std::vector<MergeClause> clauses;  ///< At most one of each kind, in the order written.
};

struct LoadData {
  std::string path;
  SourceSpan path_span;
  bool local = false;
  bool overwrite = false;
  QualifiedName table;
  PartitionSpec partition;
  std::string input_format;  ///< With `serde`, from `INPUTFORMAT '...' SERDE '...'`.
  std::string serde;
};

struct Export {
  QualifiedName table;
  PartitionSpec partition;
  std::string path;
};

struct Import {
  bool external = false;
  std::optional<QualifiedName> table;
  PartitionSpec partition;
  std::string path;
  std::optional<std::string> location;
};

struct Truncate {
  QualifiedName table;
  PartitionSpec partition;
  std::vector<Identifier> columns;
};

struct RestoreTable {
  QualifiedName table;
  std::optional<int64_t> version;  ///< Without one, the table goes back to before its last change.
};

struct UndropTable {
  QualifiedName table;
};

}  // namespace skep::syntax
