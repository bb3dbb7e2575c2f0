#pragma once

#include <mysql.h>

#include <memory>
#include <span>
#include <vector>

#include "base/environment.h"
#include "base/shared_library.h"
#include "database/connection.h"

// MariaDB's client library, which speaks to MySQL too, lies in a folder that the loader does not search.
#define SKEP_MARIADB(function) SKEP_ON_DEMAND(InstalledPath("mariadb/libmariadb.so.3").c_str(), function)
#define MY(function) SKEP_MARIADB(mysql_##function)

namespace skep::database {

using MySqlHandle = std::unique_ptr<MYSQL, void (*)(MYSQL*)>;

inline unsigned MySqlErrorNumber(MYSQL* connection) { return MY(errno)(connection); }

/// Logs in to no database, with UTF-8 as the character set. The server can ask this connection for no file.
MySqlHandle OpenMySql(const Address& address);

/// Runs `load`, a LOAD DATA LOCAL statement, with the blocks that `fill` gives, until an empty one, as its file.
/// Returns the status of mysql_real_query, and rethrows what `fill` throws.
int LoadLocalData(MYSQL* connection, std::string_view load, const std::function<void(std::string&)>& fill);

Column DescribeMySqlField(const MYSQL_FIELD& field, bool tiny_int_is_boolean);

}  // namespace skep::database
