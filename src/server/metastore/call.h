#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/thrift/convert.h"
#include "session/execution.h"

namespace skep::server::metastore {

namespace wire = rpc::metastore;
using Names = std::vector<std::string>;

/// Clients tell these two from other failures. Which exception of the protocol stands for each depends on the call.
class NotFound : public UserError {
 public:
  explicit NotFound(std::string_view what) : UserError(ErrorCode::kStatementFailed, "{} does not exist", what) {}
};

class AlreadyExists : public UserError {
 public:
  explicit AlreadyExists(std::string_view what) : UserError(ErrorCode::kStatementFailed, "{} already exists", what) {}
};

/// One call of a client. It is carried out as a statement is, with the same locks and the same commit.
class Call {
 public:
  Call(session::Execution& execution, const catalog::Locations& locations)
      : execution_(execution), locations_(locations) {}

  session::Execution& execution() { return execution_; }
  catalog::Catalog& catalog() { return *execution_.session().catalog; }
  const catalog::Locations& locations() const { return locations_; }

  /// These take names as a client sent them, and throw NotFound.
  catalog::Database RequireDatabase(const std::string& name);
  /// First waits for a commit to the table that is under way, and completes one that a crash cut short.
  catalog::Table ReadTable(const std::string& database, const std::string& name);
  catalog::Table LockTable(const std::string& database, const std::string& name);
  catalog::Table RequireTable(const std::string& database, const std::string& name);

  /// The `names` that match a pattern of SHOW.
  Names Matching(Names names, std::string_view pattern);
  /// Throws if a client's `uri` is neither empty nor a path that Skep can reach.
  void CheckLocation(const std::string& uri);
  /// Drops from what a client sent the properties that are only meant for the metastore, and notes the time.
  void Stamp(Properties& properties);
  /// Has the commit skip the trash, if the table or the call says so.
  void ApplyPurge(const catalog::Table& table, const wire::EnvironmentContext& context);

 private:
  session::Execution& execution_;
  const catalog::Locations& locations_;
};

/// In lower case, and without the `@hive#` that clients from Hive 3 on put first.
std::string DatabaseName(std::string_view name);

/// Hive 2, whose SerDes Spark uses, knows the separator of collection items only by a misspelled key. Clients get it
/// under both, and do not store it twice.
void AddHive2Keys(wire::StorageDescriptor& storage);
void DropHive2Keys(catalog::Storage& storage);

}  // namespace skep::server::metastore
