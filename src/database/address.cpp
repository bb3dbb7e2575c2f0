#include "database/address.h"

#include <charconv>

#include "base/error.h"
#include "base/percent.h"
#include "base/strings.h"

namespace skep::database {
namespace {

UserError BadUrl(std::string_view problem) {
  return UserError(ErrorCode::kStatementFailed, "the JDBC URL {}", problem)
      .WithHint("it looks like jdbc:mysql://host:3306/database or jdbc:postgresql://host:5432/database");
}

/// Removes from `text` all up to and including the first `separator`, and returns what came before it.
std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), head.size() + 1));
  return head;
}

void ParseServer(std::string_view server, Address& address) {
  if (server.find(',') != server.npos) throw BadUrl("names several servers, and Skep connects to one");
  if (server.find('@') != server.npos) throw BadUrl("has a login before the host; give the user and password apart");
  if (server.starts_with('[')) {
    address.host = TakeUntil(server, ']').substr(1);
    TakeUntil(server, ':');
  } else {
    address.host = TakeUntil(server, ':');
  }
  if (server.empty()) return;
  const auto [end, error] = std::from_chars(server.begin(), server.end(), address.port);
  if (error != std::errc() || end != server.end()) throw BadUrl("has a port that is not a number up to 65535");
}

void ParseParameters(std::string_view text, Address& address) {
  for (std::string_view parameter : SplitAt(text, '&')) {
    // URLs get copied out of hive-site.xml with their `&amp;`.
    if (parameter.starts_with("amp;")) parameter.remove_prefix(4);
    const std::string_view name = Trim(TakeUntil(parameter, '='));
    std::string value = PercentDecode(Trim(parameter), Plus::kSpace);
    if (name == "user") {
      address.user = std::move(value);
    } else if (name == "password") {
      address.password = std::move(value);
    } else if (!name.empty()) {
      address.parameters[std::string(name)] = std::move(value);
    }
  }
}

}  // namespace

std::string Address::Describe() const {
  return fmt::format("{} at {}:{}", dialect == Dialect::kMySql ? "MySQL" : "PostgreSQL",
                     host.find(':') == host.npos ? host : "[" + host + "]", port);
}

Address ParseJdbcUrl(std::string_view url) {
  url = Trim(url);
  if (!EqualsIgnoreCase(TakeUntil(url, ':'), "jdbc")) throw BadUrl("does not start with `jdbc:`");
  const std::string driver = ToLower(TakeUntil(url, ':'));
  Address address;
  if (driver == "mysql" || driver == "mariadb") {
    address = {.dialect = Dialect::kMySql, .port = 3306};
  } else if (driver == "postgresql") {
    address = {.dialect = Dialect::kPostgres, .port = 5432};
  } else {
    throw BadUrl(fmt::format("is for `{}`, and Skep connects only to MySQL, MariaDB and PostgreSQL",
                             driver.substr(0, driver.find_first_of("/?;"))));
  }

  std::string_view place = TakeUntil(url, '?');
  if (place.starts_with("//")) {
    place.remove_prefix(2);
    ParseServer(TakeUntil(place, '/'), address);
  } else if (address.dialect == Dialect::kMySql) {
    throw BadUrl("has no `//` before its host");
  }
  if (address.host.empty()) address.host = "localhost";
  address.database = PercentDecode(place, Plus::kSpace);
  ParseParameters(url, address);
  return address;
}

}  // namespace skep::database
