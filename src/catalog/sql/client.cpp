#include "catalog/sql/client.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace skep::catalog {
namespace {

using database::DatabaseError;
using enum database::Dialect;

database::Parameters AsBytes(database::Parameters parameters) {
  for (database::Parameter& parameter : parameters) {
    if (const auto* text = std::get_if<std::string_view>(&parameter)) parameter = database::Bytes{*text};
  }
  return parameters;
}

std::string Repeated(std::string_view text, size_t count) {
  return fmt::format("{}", fmt::join(std::vector(count, text), ", "));
}

}  // namespace

void SqlClient::Transact(Durability durability, const std::function<void()>& changes) {
  if (transaction_) return changes();
  try {
    WithConnection([&] { Begin(durability); });
    changes();
    Commit();
  } catch (...) {
    transaction_.reset();
    throw;
  }
  transaction_.reset();
}

void SqlClient::Begin(Durability durability) {
  const bool is_synced = durability == Durability::kSynced;
  if (connection_->dialect() == kSqlite) {
    connection_->Run(is_synced ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    transaction_.emplace(*connection_, "BEGIN IMMEDIATE");
    return;
  }
  transaction_.emplace(*connection_);
  if (connection_->dialect() == kPostgres && !is_synced) connection_->Run("SET LOCAL synchronous_commit = off");
  connection_->Run("SELECT last_id FROM skep_version FOR UPDATE");
}

void SqlClient::Commit() {
  try {
    transaction_->Commit();
  } catch (const DatabaseError& error) {
    // A server may have lost only its answer, and SQLite may have written its log and then failed to sync it.
    throw error.WithHint("the change has happened either whole or not at all; look before you repeat it");
  }
}

void SqlClient::WithConnection(const std::function<void()>& action) {
  if (connection_) {
    if (transaction_ || connection_->dialect() == kSqlite) return action();
    try {
      return action();
    } catch (const DatabaseError&) {
      // Servers have many ways to say that they hung up. Any other error happens again.
      transaction_.reset();
      connection_.reset();
    }
  }
  connection_ = connect_();
  action();
}

void SqlClient::Query(std::string_view sql, Parameters parameters, const database::RowHandler& on_row) {
  parameters = AsBytes(std::move(parameters));
  WithConnection([&] { connection_->Query(sql, parameters, on_row); });
}

std::vector<std::string> SqlClient::Texts(std::string_view sql, Parameters parameters) {
  std::vector<std::string> texts;
  Query(sql, std::move(parameters), [&](database::Row row) { texts.emplace_back(row.Text(0)); });
  return texts;
}

std::optional<int64_t> SqlClient::Integer(std::string_view sql, Parameters parameters) {
  std::optional<int64_t> integer;
  Query(sql, std::move(parameters), [&](database::Row row) { integer = row.Integer(0); });
  return integer;
}

bool SqlClient::Change(std::string_view sql, Parameters parameters) {
  bool matched = false;
  Transact(Durability::kSynced, [&] { matched = connection_->Change(sql, AsBytes(std::move(parameters))) > 0; });
  return matched;
}

void SqlClient::Insert(std::string_view table, size_t width, const Parameters& values, std::string_view ending) {
  std::string sql;
  size_t rows_in_sql = 0;
  for (std::span rest(values); !rest.empty(); rest = rest.subspan(rows_in_sql * width)) {
    if (const size_t rows = std::min(BatchSize(), rest.size() / width); rows != rows_in_sql) {
      sql = fmt::format("INSERT INTO {} VALUES {} {}", table, Repeated(Placeholders(width), rows), ending);
      rows_in_sql = rows;
    }
    const std::span batch = rest.first(rows_in_sql * width);
    Change(sql, {batch.begin(), batch.end()});
  }
}

std::string SqlClient::OrUpdate(std::string_view key, std::span<const std::string_view> columns) {
  const bool is_mysql = Dialect() == kMySql;
  std::vector<std::string> updates;
  for (const std::string_view column : columns) {
    updates.push_back(fmt::format(fmt::runtime(is_mysql ? "{0} = VALUES({0})" : "{0} = excluded.{0}"), column));
  }
  return is_mysql ? fmt::format("ON DUPLICATE KEY UPDATE {}", fmt::join(updates, ", "))
                  : fmt::format("ON CONFLICT ({}) DO UPDATE SET {}", key, fmt::join(updates, ", "));
}

int64_t SqlClient::NewIds(size_t count) {
  const int64_t last = Integer("SELECT last_id FROM skep_version", {}).value();
  Change("UPDATE skep_version SET last_id = ?", {last + static_cast<int64_t>(count)});
  return last + 1;
}

size_t SqlClient::BatchSize() {
  constexpr size_t kRowsForServers = 500;
  return Dialect() == kSqlite ? 1 : kRowsForServers;
}

database::Dialect SqlClient::Dialect() {
  WithConnection([] {});
  return connection_->dialect();
}

std::string Placeholders(size_t count) { return "(" + Repeated("?", count) + ")"; }

}  // namespace skep::catalog
