#include "commit/locks.h"

namespace skep::commit {

void LockSet::Read(const std::string& database, const std::string& table) { reads.insert(database + "." + table); }

void LockSet::Write(const std::string& database, const std::string& table) {
  writes.insert(database + "." + table);
  databases.insert(database);
}

void LockSet::WriteDatabase(const std::string& database) { writes.insert(database); }

void LockSet::WriteFolder(const std::string& path) { writes.insert(path); }

std::vector<std::pair<std::string, std::string>> LockSet::WrittenTables() const {
  std::vector<std::pair<std::string, std::string>> tables;
  for (const std::string& name : writes) {
    const size_t dot = name.find('.');
    if (dot == name.npos || !databases.contains(name.substr(0, dot))) continue;
    tables.emplace_back(name.substr(0, dot), name.substr(dot + 1));
  }
  return tables;
}

}  // namespace skep::commit
