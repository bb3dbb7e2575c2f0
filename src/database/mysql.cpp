#include <errmsg.h>
#include <fmt/ranges.h>
#include <mysqld_error.h>

#include <deque>
#include <map>

#include "base/overloaded.h"
#include "database/bulk_text.h"
#include "database/drivers.h"
#include "database/insert_rows.h"
#include "database/mysql_client.h"

namespace skep::database {
namespace {

using Statement = std::unique_ptr<MYSQL_STMT, my_bool (*)(MYSQL_STMT*)>;
using Result = std::unique_ptr<MYSQL_RES, void (*)(MYSQL_RES*)>;

constexpr size_t kMaxPreparedStatements = 128;

/// The fields of one result's current row.
class RowBuffer {
 public:
  explicit RowBuffer(MYSQL_RES* result)
      : columns_(MY(fetch_fields)(result), MY(num_fields)(result)), fields_(size()), numbers_(size()) {}

  size_t size() const { return columns_.size(); }
  Row row() const { return {fields_}; }

  void Set(size_t column, const char* bytes, size_t length) {
    if (bytes == nullptr) {
      fields_[column] = std::nullopt;
    } else if (columns_[column].type == MYSQL_TYPE_BIT) {
      uint64_t number = 0;
      for (size_t i = 0; i < length; ++i) number = number << 8 | static_cast<uint8_t>(bytes[i]);
      fields_[column] = numbers_[column] = std::to_string(number);
    } else {
      fields_[column].emplace(bytes, length);
    }
  }

 private:
  std::span<const MYSQL_FIELD> columns_;
  std::vector<Field> fields_;
  std::vector<std::string> numbers_;
};

MYSQL_BIND Bind(const Parameter& parameter) {
  // NOLINTBEGIN(cppcoreguidelines-pro-type-const-cast): the library only reads parameters.
  const auto bytes = [](std::string_view value, enum_field_types type) {
    return MYSQL_BIND{.buffer = const_cast<char*>(value.empty() ? "" : value.data()),
                      .buffer_length = value.size(),
                      .buffer_type = type};
  };
  return std::visit(Overloaded{
                        [](std::nullopt_t) { return MYSQL_BIND{.buffer_type = MYSQL_TYPE_NULL}; },
                        [&](std::string_view text) { return bytes(text, MYSQL_TYPE_STRING); },
                        [&](Bytes value) { return bytes(value.bytes, MYSQL_TYPE_BLOB); },
                        [](const int64_t& number) {
                          return MYSQL_BIND{.buffer = const_cast<int64_t*>(&number),
                                            .buffer_type = MYSQL_TYPE_LONGLONG};
                        },
                    },
                    parameter);
  // NOLINTEND(cppcoreguidelines-pro-type-const-cast)
}

class MySql final : public ServerConnection {
 public:
  explicit MySql(const Address& address)
      : server_(address.Describe()),
        tiny_int_is_boolean_(GetBool(address.parameters, "tinyInt1isBit", true)),
        connection_(OpenMySql(address)) {
    // A value that does not fit is an error, as it is through JDBC. Rounding a decimal is only a note.
    std::string settings = "SET sql_mode = CONCAT(@@sql_mode, ',STRICT_ALL_TABLES'), sql_notes = 0";
    if (const std::string_view more = GetText(address.parameters, "sessionVariables"); !more.empty()) {
      settings += fmt::format(", {}", more);
    }
    Run(settings);
    if (address.database.empty() || MY(select_db)(get(), address.database.c_str()) == 0) return;
    if (MySqlErrorNumber(get()) != ER_BAD_DB_ERROR || !GetBool(address.parameters, "createDatabaseIfNotExist", false)) {
      Fail();
    }
    Run("CREATE DATABASE IF NOT EXISTS " + Quote(address.database));
    Check(MY(select_db)(get(), address.database.c_str()));
  }

  Dialect dialect() const override { return Dialect::kMySql; }
  bool InTransaction() const override { return (get()->server_status & SERVER_STATUS_IN_TRANS) != 0; }

  void Query(std::string_view sql, const Parameters& parameters, const RowHandler& on_row) override {
    std::deque<std::optional<std::string>> values;
    size_t width = 0;
    Execute(sql, parameters, [&](Row row) {
      width = row.fields.size();
      values.insert(values.end(), row.fields.begin(), row.fields.end());
    });
    std::vector<Field> fields(width);
    for (auto value = values.begin(); value != values.end();) {
      for (Field& field : fields) field = *value++;
      on_row(Row{fields});
    }
  }

  uint64_t Change(std::string_view sql, const Parameters& parameters) override {
    Execute(sql, parameters, [](Row) {});
    return MY(affected_rows)(get());
  }

  std::vector<Column> Describe(std::string_view sql) override {
    const Result result(MY(stmt_result_metadata)(Prepare(sql)), MY(free_result));
    return result ? ColumnsOf(result.get()) : std::vector<Column>();
  }

  uint64_t Stream(std::string_view sql, const ColumnsHandler& on_columns, const RowHandler& on_row) override {
    Check(MY(real_query)(get(), sql.data(), sql.size()));
    ReadRows(on_columns, on_row);
    while (MY(more_results)(get()) != 0) {  // A procedure may give several.
      Check(MY(next_result)(get()));
      ReadRows(on_columns, on_row);
    }
    return MY(affected_rows)(get());
  }

  void Load(std::string_view table, std::span<const Column> columns, const RowSource& next) override {
    bool allowed = false;  // MySQL 8 comes with LOAD DATA LOCAL switched off.
    Query("SELECT @@local_infile", {}, [&](Row row) { allowed = row.Text(0) == "1"; });
    allowed ? LoadData(table, columns, next) : InsertRows(*this, table, columns, next);
  }

 private:
  MYSQL* get() const { return connection_.get(); }

  std::vector<Column> ColumnsOf(MYSQL_RES* result) const {
    std::vector<Column> columns;
    for (const MYSQL_FIELD& field : std::span(MY(fetch_fields)(result), MY(num_fields)(result))) {
      columns.push_back(DescribeMySqlField(field, tiny_int_is_boolean_));
    }
    return columns;
  }

  void Execute(std::string_view sql, const Parameters& parameters, const RowHandler& on_row) {
    if (parameters.empty()) {
      Stream(sql, {}, on_row);
      return;
    }
    MYSQL_STMT* statement = Prepare(sql);
    if (MY(stmt_param_count)(statement) != parameters.size()) throw InternalError("wrong parameter count for {}", sql);
    std::vector<MYSQL_BIND> bindings;
    for (const Parameter& parameter : parameters) bindings.push_back(Bind(parameter));
    if (MY(stmt_bind_param)(statement, bindings.data()) != 0 || MY(stmt_execute)(statement) != 0) Fail(statement);
    ReadRows(statement, on_row);
    while (MY(stmt_more_results)(statement) != 0) {
      if (MY(stmt_next_result)(statement) > 0) Fail(statement);
      ReadRows(statement, on_row);
    }
  }

  MYSQL_STMT* Prepare(std::string_view sql) {
    if (const auto found = prepared_.find(sql); found != prepared_.end()) return found->second.get();
    if (prepared_.size() == kMaxPreparedStatements) prepared_.clear();
    Statement statement(MY(stmt_init)(get()), MY(stmt_close));
    if (MY(stmt_prepare)(statement.get(), sql.data(), sql.size()) != 0) Fail(statement.get());
    return prepared_.emplace(sql, std::move(statement)).first->second.get();
  }

  void ReadRows(const ColumnsHandler& on_columns, const RowHandler& on_row) {
    if (MY(field_count)(get()) == 0) return;
    const Result result(MY(use_result)(get()), MY(free_result));
    if (!result) Fail();
    if (on_columns) on_columns(ColumnsOf(result.get()));
    RowBuffer buffer(result.get());
    while (const char* const* values = MY(fetch_row)(result.get())) {
      const auto* lengths = MY(fetch_lengths)(result.get());
      for (size_t i = 0; i < buffer.size(); ++i) buffer.Set(i, values[i], lengths[i]);
      HandOver(buffer.row(), on_row);
    }
    if (MySqlErrorNumber(get()) != 0) Fail();
  }

  void ReadRows(MYSQL_STMT* statement, const RowHandler& on_row) {
    const Result result(MY(stmt_result_metadata)(statement), MY(free_result));
    if (!result) return;
    RowBuffer buffer(result.get());
    // Numbers are printed to fit their buffer, so each starts with room for the longest.
    std::vector<std::string> values(buffer.size(), std::string(384, '\0'));
    std::vector<MYSQL_BIND> bindings(buffer.size());
    const auto bind = [&](size_t i) {
      MYSQL_BIND& binding = bindings[i];
      binding.length = &binding.length_value;
      binding.is_null = &binding.is_null_value;
      binding.buffer = values[i].data();
      binding.buffer_length = values[i].size();
      binding.buffer_type = MYSQL_TYPE_STRING;
    };
    for (size_t i = 0; i < buffer.size(); ++i) bind(i);
    while (true) {
      MY(stmt_bind_result)(statement, bindings.data());
      const int status = MY(stmt_fetch)(statement);
      if (status == MYSQL_NO_DATA) return;
      if (status == 1) Fail(statement);
      for (size_t i = 0; i < buffer.size(); ++i) {
        const bool is_null = bindings[i].is_null_value != 0;
        const size_t length = is_null ? 0 : bindings[i].length_value;
        if (length > values[i].size()) {
          values[i].resize(length);
          bind(i);
          if (MY(stmt_fetch_column)(statement, &bindings[i], i, 0) != 0) Fail(statement);
        }
        buffer.Set(i, is_null ? nullptr : values[i].data(), length);
      }
      HandOver(buffer.row(), on_row);
    }
  }

  /// The library would read all remaining rows before it let go of a result, so a failure cuts the line.
  void HandOver(Row row, const RowHandler& on_row) {
    try {
      on_row(row);
    } catch (...) {
      SKEP_MARIADB(mariadb_cancel)(get());
      throw;
    }
  }

  void LoadData(std::string_view table, std::span<const Column> columns, const RowSource& next) {
    std::vector<std::string> targets;
    std::vector<std::string> conversions;
    for (const Column& column : columns) {
      const bool is_bits = column.kind == ColumnKind::kBoolean || column.kind == ColumnKind::kBits;
      if (!is_bits && column.kind != ColumnKind::kBinary) {
        targets.push_back(Quote(column.name));
        continue;
      }
      const std::string& variable = targets.emplace_back(fmt::format("@field{}", targets.size()));
      conversions.push_back(Quote(column.name) + " = " +
                            (is_bits ? fmt::format("CAST({} AS DECIMAL(20))", variable) : "UNHEX(" + variable + ")"));
    }
    // The separators are in hexadecimal so that NO_BACKSLASH_ESCAPES cannot change them.
    const std::string load = fmt::format(
        "LOAD DATA LOCAL INFILE 'rows' INTO TABLE {} CHARACTER SET utf8mb4 FIELDS TERMINATED BY X'09' ESCAPED BY X'5C' "
        "LINES TERMINATED BY X'0A' ({}){}{}",
        table, fmt::join(targets, ", "), conversions.empty() ? "" : " SET ", fmt::join(conversions, ", "));
    Check(LoadLocalData(get(), load, [&](std::string& block) { FillBulkText(next, columns, "", block); }));
    // With LOCAL, the server cuts values short and skips rows, and only warns.
    if (MY(warning_count)(get()) == 0) return;
    std::string warning = "a row was not stored as given";
    Query("SHOW WARNINGS LIMIT 1", {}, [&](Row row) { warning = row.Text(2); });
    Fail(0, warning, "22000");
  }

  void Check(int status) const {
    if (status != 0) Fail();
  }
  [[noreturn]] void Fail() const { Fail(MySqlErrorNumber(get()), MY(error)(get()), MY(sqlstate)(get())); }
  [[noreturn]] void Fail(MYSQL_STMT* statement) const {
    Fail(MY(stmt_errno)(statement), MY(stmt_error)(statement), MY(stmt_sqlstate)(statement));
  }
  [[noreturn]] void Fail(unsigned number, std::string message, const char* state) const {
    const bool is_lost = number == CR_SERVER_GONE_ERROR || number == CR_SERVER_LOST;
    const std::optional<size_t> row = TakeRowNumber(message, " at row ");
    throw DatabaseError(fmt::format("{}: {}", server_, message), is_lost ? "08006" : state).AtRow(row);
  }

  std::string server_;
  bool tiny_int_is_boolean_;
  MySqlHandle connection_;
  std::map<std::string, Statement, std::less<>> prepared_;
};

}  // namespace

std::unique_ptr<ServerConnection> ConnectToMySql(const Address& address) { return std::make_unique<MySql>(address); }

}  // namespace skep::database
