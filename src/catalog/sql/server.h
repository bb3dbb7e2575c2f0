#pragma once

// A catalog in MySQL, MariaDB or PostgreSQL. Everything here refuses a database that holds Hive's own schema.

#include <memory>
#include <optional>
#include <string>

#include "database/connection.h"

namespace skep::catalog {

/// The URL without its parameters, which may hold a password.
std::string NameOf(const database::Address& address);

/// Unlike the others, this never creates the database.
bool HoldsCatalog(database::Address address);

/// Makes an empty catalog there, with the database `default` at `warehouse`. Returns false if there is one already.
bool InitializeServer(const database::Address& address, const std::string& warehouse);

/// Where there is no catalog it makes one if it is given a `warehouse`, and throws otherwise.
std::shared_ptr<database::Connection> ConnectToCatalog(const database::Address& address,
                                                       const std::optional<std::string>& warehouse);

}  // namespace skep::catalog
