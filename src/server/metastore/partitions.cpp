#include "server/metastore/partitions.h"

#include <algorithm>

#include "server/metastore/expression.h"
#include "server/metastore/filter.h"
#include "session/tables.h"

namespace skep::server::metastore {
namespace {

using catalog::Partition;
using catalog::Table;

Names NamesWhere(Call& call, const Table& table, const catalog::PartitionTest& test, int16_t limit) {
  Names names = call.catalog().PartitionNames(table);
  std::erase_if(names, [&](const std::string& name) { return !test(catalog::PartitionValuesIn(name)); });
  if (limit >= 0 && std::cmp_less(limit, names.size())) names.resize(limit);
  return names;
}

std::string CheckedName(const Table& table, const Names& values) {
  if (values.empty() || values.size() != table.partition_keys.size() || std::ranges::count(values, "") > 0) {
    throw UserError(ErrorCode::kStatementFailed, "a partition of {} needs a value for each of its {} partition keys",
                    session::FullName(table), table.partition_keys.size());
  }
  return PartitionNameOf(table, values);
}

NotFound MissingPartition(const Table& table) { return NotFound("the partition of " + session::FullName(table)); }

std::vector<wire::Partition> ForClient(Call& call, const Table& table, const std::vector<Partition>& partitions) {
  std::vector<wire::Partition> result;
  result.reserve(partitions.size());
  for (const Partition& partition : partitions) {
    AddHive2Keys(result.emplace_back(catalog::ToWire(table, partition, call.locations())).sd);
  }
  return result;
}

/// With the partitions of the same values that the table has now.
auto FromClient(Call& call, const Table& table, const std::vector<wire::Partition>& given) {
  std::vector<Names> all_values;
  for (const wire::Partition& partition : given) {
    CheckedName(table, all_values.emplace_back(partition.values));
    call.CheckLocation(partition.sd.location);
  }
  std::vector<Partition> partitions = catalog::FromWire(given, call.locations());
  for (Partition& partition : partitions) {
    call.Stamp(partition.properties);
    DropHive2Keys(partition.storage);
    if (partition.storage.columns.empty()) partition.storage.columns = table.storage.columns;
  }
  return std::pair(std::move(partitions), session::ExistingPartitions(table, all_values, call.execution()));
}

std::string DefaultFolder(const Table& table, const Names& values) {
  return session::NewPartition(table, values, 0).storage.location;
}

}  // namespace

Selection Starting(const Names& values, int16_t limit) {
  return [&values, limit](Call& call, const Table& table) {
    const auto starts = [&](const Names& actual) {
      const auto fits = [](const std::string& wanted, const std::string& value) {
        return wanted.empty() || wanted == value;
      };
      return std::ranges::mismatch(values, actual, fits).in1 == values.end();
    };
    return NamesWhere(call, table, starts, limit);
  };
}

Selection Passing(const std::string& filter, int16_t limit) {
  return [&filter, limit](Call& call, const Table& table) {
    return NamesWhere(call, table, ParseFilter(filter, table.partition_keys), limit);
  };
}

Selection PassingAny(const Names& expressions, int16_t limit) {
  return [&expressions, limit](Call& call, const Table& table) {
    std::vector<catalog::PartitionTest> tests;
    for (const std::string& expression : expressions)
      tests.push_back(ParseExpression(expression, table.partition_keys));
    const auto passes = [&](const Names& values) {
      return std::ranges::any_of(tests, [&](auto& test) { return test(values); });
    };
    return NamesWhere(call, table, passes, limit);
  };
}

Selection Named(const Names& names) {
  return [&names](Call&, const Table&) {
    const std::set<std::string> distinct(names.begin(), names.end());
    return Names(distinct.begin(), distinct.end());
  };
}

Selection Exactly(const Names& values) {
  return [&values](Call&, const Table& table) { return Names{CheckedName(table, values)}; };
}

Names GetPartitionNames(Call& call, const std::string& database, const std::string& name, const Selection& selection) {
  return selection(call, call.ReadTable(database, name));
}

std::vector<wire::Partition> GetPartitions(Call& call, const std::string& database, const std::string& name,
                                           const Selection& selection) {
  const Table table = call.ReadTable(database, name);
  return ForClient(call, table, call.catalog().PartitionsNamed(table, selection(call, table)));
}

wire::Partition GetPartition(Call& call, const std::string& database, const std::string& name,
                             const Selection& selection) {
  std::vector<wire::Partition> found = GetPartitions(call, database, name, selection);
  if (found.empty()) throw MissingPartition(call.RequireTable(database, name));
  return std::move(found.front());
}

std::vector<wire::Partition> AddPartitions(Call& call, const std::vector<wire::Partition>& given, bool if_missing) {
  if (given.empty()) return {};
  const wire::Partition& first = given.front();
  if (std::ranges::any_of(
          given, [&](auto& each) { return each.dbName != first.dbName || each.tableName != first.tableName; })) {
    throw UserError(ErrorCode::kStatementFailed, "the partitions of one call must belong to one table");
  }
  const Table table = call.LockTable(first.dbName, first.tableName);
  auto [partitions, seen] = FromClient(call, table, given);
  std::vector<Partition> added;
  for (Partition& partition : partitions) {
    if (!seen.try_emplace(partition.values).second) {
      if (if_missing) continue;
      throw AlreadyExists("Partition " + PartitionNameOf(table, partition.values));
    }
    partition.created_at = call.execution().now();
    std::string& location = partition.storage.location;
    if (location.empty()) location = DefaultFolder(table, partition.values);
    if (!location.empty()) session::EnsureFolder(location, call.execution());
    added.push_back(std::move(partition));
  }
  call.execution().PutPartitions(table, added);
  call.execution().Commit();
  return ForClient(call, table, added);
}

void AlterPartitions(Call& call, const std::string& database, const std::string& name,
                     const std::vector<wire::Partition>& given) {
  const Table table = call.LockTable(database, name);
  auto [partitions, existing] = FromClient(call, table, given);
  for (Partition& partition : partitions) {
    const auto old = existing.find(partition.values);
    if (old == existing.end()) throw MissingPartition(table);
    partition.created_at = old->second.created_at;
    if (partition.storage.location.empty()) partition.storage.location = old->second.storage.location;
  }
  call.execution().PutPartitions(table, std::move(partitions));
  call.execution().Commit();
}

void RenamePartition(Call& call, const std::string& database, const std::string& name, const Names& values,
                     const wire::Partition& given) {
  const Table table = call.LockTable(database, name);
  const std::vector<Partition> old = call.catalog().PartitionsNamed(table, Names{CheckedName(table, values)});
  if (old.empty()) throw MissingPartition(table);
  if (!FromClient(call, table, {given}).second.empty()) {
    throw AlreadyExists("Partition " + PartitionNameOf(table, given.values));
  }
  session::RenamePartition(table, old.front(), given.values, call.execution());
  call.execution().Commit();
}

std::vector<wire::Partition> DropPartitions(Call& call, const std::string& database, const std::string& name,
                                            const Selection& selection, const Dropping& options) {
  const Table table = call.LockTable(database, name);
  const Names names = selection(call, table);
  const std::vector<Partition> dropped = call.catalog().PartitionsNamed(table, names);
  if (!options.if_exists && (names.empty() || dropped.size() < names.size())) throw MissingPartition(table);
  call.ApplyPurge(table, options.context);
  if (options.deletes_files && session::OwnsFiles(table)) {
    for (const Partition& partition : dropped) call.execution().transaction().Remove(partition.storage.location);
  }
  call.execution().DropPartitions(table, dropped);
  call.execution().Commit();
  return ForClient(call, table, dropped);
}

}  // namespace skep::server::metastore
