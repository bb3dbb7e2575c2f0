#include "database/mysql_client.h"

#include <errmsg.h>

#include <exception>

#include "base/strings.h"
#include "database/drivers.h"

namespace skep::database {
namespace {

constexpr unsigned kBinaryCharacterSet = 63;

enum class Tls : uint8_t { kOff, kPreferred, kRequired, kVerified };

/// Both MySQL's driver and MariaDB's have an old and a new way to say it.
Tls ChooseTls(const Properties& parameters) {
  const std::string mode = ToLower(GetText(parameters, "sslMode"));
  if (mode.starts_with("verify")) return Tls::kVerified;
  if (mode == "required" || mode == "trust") return Tls::kRequired;
  if (mode == "preferred") return Tls::kPreferred;
  if (mode.starts_with("disable")) return Tls::kOff;
  if (!mode.empty()) throw UserError(ErrorCode::kStatementFailed, "the JDBC URL has an unknown sslMode, `{}`", mode);
  if (!GetBool(parameters, "useSSL", true)) return Tls::kOff;
  if (GetBool(parameters, "verifyServerCertificate", false)) return Tls::kVerified;
  return GetBool(parameters, "requireSSL", false) ? Tls::kRequired : Tls::kPreferred;
}

/// What LOAD DATA LOCAL reads. No real file is ever opened, whatever name the server asks for.
struct LocalData {
  const std::function<void(std::string&)>* fill = nullptr;
  std::string block;
  size_t sent = 0;
  std::exception_ptr failure;
};

int ReadLocalData(void* state, char* buffer, unsigned capacity) {
  auto& data = *static_cast<LocalData*>(state);
  try {
    if (data.sent == data.block.size()) {
      (*data.fill)(data.block);
      data.sent = 0;
    }
  } catch (...) {
    data.failure = std::current_exception();
    return -1;
  }
  const size_t size = data.block.copy(buffer, capacity, data.sent);
  data.sent += size;
  return static_cast<int>(size);
}

void ServeLocalData(MYSQL* connection, LocalData* data) {
  const auto open = [](void** state, const char* /*name*/, void* given) {
    *state = given;
    return given == nullptr ? 1 : 0;
  };
  const auto describe_error = [](void* /*state*/, char* message, unsigned capacity) {
    *fmt::format_to_n(message, capacity - 1, "Skep sends no files").out = '\0';
    return CR_UNKNOWN_ERROR;
  };
  MY(set_local_infile_handler)(connection, open, &ReadLocalData, [](void*) {}, describe_error, data);
}

void SetOptions(MYSQL* connection, const Properties& parameters, Tls tls) {
  const auto set = [&](mysql_option option, auto value) { MY(options)(connection, option, &value); };
  const auto seconds = [&](std::string_view name, int64_t fallback) {
    return static_cast<unsigned>((GetInteger(parameters, name, fallback * 1000) + 999) / 1000);
  };
  set(MYSQL_OPT_PROTOCOL, MYSQL_PROTOCOL_TCP);  // Or `localhost` would mean a socket file.
  set(MYSQL_OPT_CONNECT_TIMEOUT, seconds("connectTimeout", kConnectTimeoutSeconds));
  set(MYSQL_OPT_READ_TIMEOUT, seconds("socketTimeout", 0));
  set(MYSQL_OPT_LOCAL_INFILE, 1U);
  set(MYSQL_OPT_SSL_ENFORCE, static_cast<my_bool>(tls != Tls::kOff));
  set(MYSQL_OPT_SSL_VERIFY_SERVER_CERT, static_cast<my_bool>(tls == Tls::kVerified));
  if (const std::string authority(GetText(parameters, "serverSslCert")); !authority.empty()) {
    MY(options)(connection, MYSQL_OPT_SSL_CA, authority.c_str());
  }
  if (GetBool(parameters, "useCompression", false)) MY(options)(connection, MYSQL_OPT_COMPRESS, nullptr);
  MY(options)(connection, MYSQL_PLUGIN_DIR, InstalledPath("mariadb/plugin").c_str());  // For MySQL 8's passwords.
  MY(options)(connection, MYSQL_SET_CHARSET_NAME, "utf8mb4");
  ServeLocalData(connection, nullptr);
}

}  // namespace

MySqlHandle OpenMySql(const Address& address) {
  const Tls tls = ChooseTls(address.parameters);
  MySqlHandle connection(MY(init)(nullptr), MY(close));
  SetOptions(connection.get(), address.parameters, tls);
  const auto refusal = [&](std::string_view reason, const char* state) {
    return DatabaseError(fmt::format("cannot connect to {}: {}", address.Describe(), reason), state);
  };
  if (MY(real_connect)(connection.get(), address.host.c_str(), address.user.c_str(), address.password.c_str(), nullptr,
                       address.port, nullptr, CLIENT_FOUND_ROWS | CLIENT_MULTI_RESULTS) == nullptr) {
    const bool unreachable = MySqlErrorNumber(connection.get()) == CR_CONNECTION_ERROR;
    throw refusal(unreachable ? "no server answers there" : MY(error)(connection.get()), "08001");
  }
  if (tls == Tls::kRequired && MY(get_ssl_cipher)(connection.get()) == nullptr) {
    throw refusal("the URL requires TLS, which the server does not offer", "08001");
  }
  return connection;
}

int LoadLocalData(MYSQL* connection, std::string_view load, const std::function<void(std::string&)>& fill) {
  LocalData data{.fill = &fill};
  ServeLocalData(connection, &data);
  const int status = MY(real_query)(connection, load.data(), load.size());
  ServeLocalData(connection, nullptr);
  if (data.failure) std::rethrow_exception(data.failure);
  return status;
}

Column DescribeMySqlField(const MYSQL_FIELD& field, bool tiny_int_is_boolean) {
  const bool is_unsigned = (field.flags & UNSIGNED_FLAG) != 0;
  const auto column = [&](ColumnKind kind, int precision = 0, int scale = 0) {
    return Column{field.name, kind, precision, scale};
  };
  switch (field.type) {
    case MYSQL_TYPE_BIT:
      return column(field.length == 1 ? ColumnKind::kBoolean : ColumnKind::kBits);
    case MYSQL_TYPE_TINY:
      if (field.length == 1 && tiny_int_is_boolean) return column(ColumnKind::kBoolean);
      return column(is_unsigned ? ColumnKind::kInt : ColumnKind::kTinyInt);
    case MYSQL_TYPE_SHORT:
    case MYSQL_TYPE_INT24:
    case MYSQL_TYPE_YEAR:
      return column(ColumnKind::kInt);
    case MYSQL_TYPE_LONG:
      return column(is_unsigned ? ColumnKind::kBigInt : ColumnKind::kInt);
    case MYSQL_TYPE_LONGLONG:
      return column(ColumnKind::kBigInt);
    case MYSQL_TYPE_NEWDECIMAL: {
      const int scale = static_cast<int>(field.decimals);  // The length counts the point and the sign.
      return column(ColumnKind::kDecimal, static_cast<int>(field.length) - (scale > 0) - !is_unsigned, scale);
    }
    case MYSQL_TYPE_FLOAT:
      return column(ColumnKind::kFloat);
    case MYSQL_TYPE_DOUBLE:
      return column(ColumnKind::kDouble);
    case MYSQL_TYPE_DATE:
      return column(ColumnKind::kDate);
    case MYSQL_TYPE_TIME:
      return column(ColumnKind::kTime);
    case MYSQL_TYPE_DATETIME:
    case MYSQL_TYPE_TIMESTAMP:
      return column(ColumnKind::kTimestamp);
    case MYSQL_TYPE_JSON:
    case MYSQL_TYPE_NULL:
      return column(ColumnKind::kText);
    default:
      return column(field.charsetnr == kBinaryCharacterSet ? ColumnKind::kBinary : ColumnKind::kText);
  }
}

}  // namespace skep::database
