#include "catalog/sql/server.h"

#include "catalog/sql/schema.h"

namespace skep::catalog {
namespace {

using database::Address;
using database::Connection;
using database::DatabaseError;
using database::Row;

bool IsMySql(const Address& address) { return address.dialect == database::Dialect::kMySql; }

/// MySQL's driver sees to createDatabaseIfNotExist itself.
void CreatePostgresDatabase(const Address& address) {
  Address first = address;
  first.database = "postgres";
  const std::unique_ptr<Connection> connection = database::Connect(first);
  connection->Run("SELECT pg_advisory_lock(hashtext('skep_version'))");
  if (connection->Change("SELECT 1 FROM pg_database WHERE datname = ?", {address.database}) > 0) return;
  connection->Run("CREATE DATABASE " + connection->Quote(address.database));
}

std::shared_ptr<Connection> ConnectToDatabase(const Address& address) {
  if (address.database.empty()) {
    throw UserError(ErrorCode::kStatementFailed, "the catalog's URL {} names no database", NameOf(address));
  }
  try {
    return database::Connect(address);
  } catch (const DatabaseError& error) {
    if (IsMySql(address) && error.state() == "42000") {
      throw error.WithHint("create the database, or add createDatabaseIfNotExist=true to the URL");
    }
    if (IsMySql(address) || !GetBool(address.parameters, "createDatabaseIfNotExist", false)) throw;
  }
  CreatePostgresDatabase(address);
  return database::Connect(address);
}

std::optional<int64_t> ReadFormat(Connection& connection, const Address& address) {
  std::optional<int64_t> format;
  try {
    connection.Query("SELECT format FROM skep_version", {}, [&](Row row) { format = row.Integer(0); });
  } catch (const DatabaseError& error) {
    if (error.state() != (IsMySql(address) ? "42S02" : "42P01")) throw;  // There is no such table.
  }
  if (format) {
    RequireKnownFormat(*format, NameOf(address));
    return format;
  }
  bool is_hives = false;
  connection.Query(fmt::format("SELECT 1 FROM information_schema.tables WHERE table_schema = {} "
                               "AND table_type = 'BASE TABLE' AND upper(table_name) IN ('DBS', 'TBLS')",
                               IsMySql(address) ? "DATABASE()" : "current_schema()"),
                   {}, [&](Row) { is_hives = true; });
  if (!is_hives) return std::nullopt;
  throw UserError(ErrorCode::kStatementFailed, "{} holds the schema of Hive's own metastore, which Skep never touches",
                  NameOf(address))
      .WithHint(
          "to use its tables, start that Hive's `hive --service metastore` and set hive.metastore.uris to "
          "thrift://HOST:9083; for a catalog of Skep's own, name another database in the URL");
}

}  // namespace

std::string NameOf(const Address& address) {
  return fmt::format("jdbc:{}://{}:{}/{}", IsMySql(address) ? "mysql" : "postgresql", address.host, address.port,
                     address.database);
}

bool HoldsCatalog(Address address) {
  const bool may_be_missing = GetBool(address.parameters, "createDatabaseIfNotExist", false);
  address.parameters.erase("createDatabaseIfNotExist");
  std::shared_ptr<Connection> connection;
  try {
    connection = ConnectToDatabase(address);
  } catch (const UserError&) {
    if (!may_be_missing) throw;
    // If the server lets us in without that database, it was the database that was missing.
    address.database = IsMySql(address) ? "" : "postgres";
    database::Connect(address);
    return false;
  }
  return ReadFormat(*connection, address).has_value();
}

bool InitializeServer(const Address& address, const std::string& warehouse) {
  const std::shared_ptr<Connection> connection = ConnectToDatabase(address);
  // The lock ends with the connection. A start that was cut short is finished by the next.
  connection->Run(IsMySql(address) ? "SELECT GET_LOCK('skep_version', 600)"
                                   : "SELECT pg_advisory_lock(hashtext('skep_version'))");
  if (ReadFormat(*connection, address)) return false;
  CreateSchema(*connection);
  database::Transaction transaction(*connection);
  FillSchema(*connection, warehouse);
  transaction.Commit();
  return true;
}

std::shared_ptr<Connection> ConnectToCatalog(const Address& address, const std::optional<std::string>& warehouse) {
  std::shared_ptr<Connection> connection = ConnectToDatabase(address);
  if (!ReadFormat(*connection, address)) {
    if (!warehouse) {
      throw UserError(ErrorCode::kStatementFailed, "{} holds no catalog yet", NameOf(address))
          .WithHint("make one with `schematool -initSchema`");
    }
    InitializeServer(address, *warehouse);
  }
  // Writers wait for each other as long as in SQLite, and then see what the one before them wrote.
  connection->Run(IsMySql(address) ? "SET innodb_lock_wait_timeout = 600, autocommit = 1"
                                   : "SET default_transaction_isolation = 'read committed'");
  return connection;
}

}  // namespace skep::catalog
