#include "server/metastore/call.h"

#include "base/strings.h"
#include "fs/path.h"
#include "session/pattern.h"
#include "session/tables.h"

namespace skep::server::metastore {

catalog::Database Call::RequireDatabase(const std::string& name) {
  if (std::optional<catalog::Database> database = catalog().FindDatabase(DatabaseName(name))) return *database;
  throw NotFound("database " + DatabaseName(name));
}

catalog::Table Call::ReadTable(const std::string& database, const std::string& name) {
  commit::LockSet locks;
  locks.Read(DatabaseName(database), ToLower(name));
  execution_.Lock(std::move(locks));
  return RequireTable(database, name);
}

catalog::Table Call::LockTable(const std::string& database, const std::string& name) {
  commit::LockSet locks;
  locks.Write(DatabaseName(database), ToLower(name));
  execution_.Lock(std::move(locks));
  return RequireTable(database, name);
}

catalog::Table Call::RequireTable(const std::string& database, const std::string& name) {
  if (std::optional<catalog::Table> table = catalog().FindTable(DatabaseName(database), ToLower(name))) return *table;
  throw NotFound(fmt::format("table {}.{}", DatabaseName(database), name));
}

Names Call::Matching(Names names, std::string_view pattern) {
  if (pattern.empty() || pattern == "*" || pattern == ".*") return names;
  return session::Matching(std::move(names), std::string(pattern), execution_.analysis().environment);
}

void Call::CheckLocation(const std::string& uri) {
  if (!uri.empty()) fs::ResolvePath(uri, execution_.settings());
}

void Call::Stamp(Properties& properties) {
  properties.erase(std::string(catalog::kAccurateStatistics));
  properties.erase("DO_NOT_UPDATE_STATS");
  std::string& time = properties[std::string(session::kLastDdlTime)];
  if (time.empty() || time == "0") time = std::to_string(execution_.now());
}

void Call::ApplyPurge(const catalog::Table& table, const wire::EnvironmentContext& context) {
  session::ApplyAutoPurge(table, execution_);
  if (GetBool({context.properties.begin(), context.properties.end()}, "ifPurge", false)) {
    execution_.transaction().SkipTrash();
  }
}

std::string DatabaseName(std::string_view name) {
  constexpr std::string_view kCatalog = "@hive#";
  if (name.starts_with(kCatalog)) name.remove_prefix(kCatalog.size());
  return ToLower(name);
}

void AddHive2Keys(wire::StorageDescriptor& storage) {
  auto& properties = storage.serdeInfo.parameters;
  if (const auto separator = properties.find("collection.delim"); separator != properties.end()) {
    properties["colelction.delim"] = separator->second;
  }
}

void DropHive2Keys(catalog::Storage& storage) {
  if (storage.serde_properties.contains("collection.delim")) storage.serde_properties.erase("colelction.delim");
}

}  // namespace skep::server::metastore
