// SHOW HISTORY, RESTORE TABLE and UNDROP TABLE.

#include <algorithm>
#include <ranges>

#include "analyze/lookup.h"
#include "base/counted.h"
#include "commit/rewind.h"
#include "commit/trash.h"
#include "fs/path.h"
#include "session/statements.h"
#include "session/statistics.h"
#include "session/tables.h"
#include "session/versions.h"
#include "types/calendar.h"
#include "types/time_zone.h"

namespace skep::session {
namespace {

using commit::Version;

void RequireHistory(const catalog::Table& table, std::string_view action, SourceSpan span, Execution& execution) {
  RequireFiles(table, action, span);
  if (!execution.session().visible_catalog.IsTemporary(NameOf(table))) return;
  throw UserError(ErrorCode::kStatementFailed, span, "{} is a temporary table, and has no history", FullName(table));
}

/// Throws if no table has the name. If one had, the hint says so.
catalog::Table RequirePresent(const syntax::QualifiedName& name, const commit::History& history, Execution& execution) {
  try {
    return analyze::RequireTable(name, execution.analysis());
  } catch (const UserError& error) {
    if (!history.LastDropped()) throw;
    throw error.WithHint("it has been dropped; UNDROP TABLE brings it back");
  }
}

/// A rehearsal's catalog does not know the trash.
std::string ObstacleTo(const Version& version, Execution& execution) {
  return execution.is_rehearsal() ? version.obstacle : commit::ObstacleTo(execution.warehouse(), version);
}

analyze::TableName LockWithTrash(const syntax::QualifiedName& table, Execution& execution) {
  analyze::TableName name = analyze::Qualify(table, execution.analysis());
  commit::LockSet locks;
  execution.AddWriteLock(locks, name);
  commit::HoldTrash(locks);
  execution.Lock(std::move(locks)).KeepTrash();
  return name;
}

/// Says what could not be done before why.
void Attempt(std::string_view action, SourceSpan span, const std::function<void()>& work) {
  try {
    work();
  } catch (const UserError& error) {
    throw UserError(error.code(), span, "cannot {}: {}", action, error.what()).WithHint(error.hint());
  }
}

/// The version before the last statement that a RESTORE can take back. It leaves the table's name alone.
int64_t BeforeLastChange(const std::vector<Version>& versions) {
  for (const Version& version : std::views::reverse(versions)) {
    if (version.kind == Version::Kind::kChange) return version.number - 1;
    if (version.kind != Version::Kind::kCreate) continue;
    throw UserError(ErrorCode::kStatementFailed, "it has not changed since it was made")
        .WithHint("an earlier table of that name comes back with UNDROP TABLE, once this one is renamed");
  }
  throw UserError(ErrorCode::kStatementFailed, "no change to it is on record")
      .WithHint("history is kept for fs.trash.interval minutes");
}

std::span<const Version> VersionsAfter(int64_t number, const commit::Log& log, std::span<const Version> versions,
                                       Execution& execution) {
  const std::string hint = "SHOW HISTORY lists the versions that can be restored";
  if (number > log.last) {
    throw UserError(ErrorCode::kStatementFailed, "there is no version {}; the last is {}", number, log.last)
        .WithHint(hint);
  }
  if (log.last - number > std::ssize(versions)) {
    throw UserError(ErrorCode::kStatementFailed, "version {} is no longer kept", number).WithHint(hint);
  }
  versions = versions.last(log.last - number);
  for (const Version& version : std::views::reverse(versions)) {
    const std::string obstacle = ObstacleTo(version, execution);
    if (obstacle.empty()) continue;
    throw UserError(ErrorCode::kStatementFailed, "version {} ({}) cannot be undone, as {}", version.number,
                    version.operation, obstacle)
        .WithHint(hint);
  }
  return versions;
}

/// A folder that the table has given up may be another's by now.
void RequireNoNewOwner(std::set<std::string> folders, const catalog::Table& present, catalog::Catalog& catalog) {
  std::erase_if(folders, [&](const std::string& folder) { return fs::IsWithin(folder, present.storage.location); });
  if (folders.empty()) return;
  for (const catalog::Partition& partition : catalog.Partitions(present)) folders.erase(partition.storage.location);
  for (const std::string& folder : folders) {
    if (std::ranges::count(catalog.LocationsWithin(folder), folder) == 0) continue;
    throw UserError(ErrorCode::kStatementFailed, "its old folder {} belongs to another table by now",
                    fs::DisplayPath(folder));
  }
}

/// Statistics are forgotten, because ANALYZE makes no version, and other programs may have changed the files.
commit::Rewind::Outcome Apply(commit::Rewind& rewind, const catalog::Table& present, Execution& execution) {
  catalog::Table table = rewind.table().value_or(present);
  table.database = present.database;
  table.name = present.name;
  if (ForgetStatistics(table.properties) || rewind.table()) execution.AlterTable(NameOf(table), table);

  std::set<std::string> locations = {table.storage.location};
  std::vector<catalog::Partition> returning;
  std::vector<std::vector<std::string>> absent;
  for (const auto& [values, partition] : rewind.partitions()) {
    if (!partition) {
      absent.push_back(values);
      continue;
    }
    ForgetStatistics(returning.emplace_back(*partition).properties);
    locations.insert(partition->storage.location);
  }
  std::set<std::string> unused;
  std::vector<catalog::Partition> leaving;
  for (auto& [values, partition] : ExistingPartitions(present, absent, execution)) {
    const std::string& location = leaving.emplace_back(std::move(partition)).storage.location;
    if (OwnsFiles(present) && !execution.files().ObjectStoreOf(location)) unused.insert(location);
  }
  execution.DropPartitions(table, std::move(leaving));
  execution.PutPartitions(table, std::move(returning));
  if (execution.is_rehearsal()) return {};
  for (const std::string& location : locations) EnsureFolder(location, execution);
  commit::Rewind::Outcome outcome = rewind.MoveFiles(locations, unused, execution.transaction());
  RequireNoNewOwner(outcome.folders, present, *execution.session().catalog);
  return outcome;
}

void Report(const commit::Rewind::Outcome& outcome, Listener& listener) {
  if (outcome.foreign_files_discarded > 0) {
    listener.Warning(fmt::format("{} that other programs wrote after an overwrite went to the trash too",
                                 Counted(outcome.foreign_files_discarded, "file")));
  }
  if (outcome.foreign_files_kept > 0) {
    listener.Warning(
        fmt::format("kept {} that other programs have written since", Counted(outcome.foreign_files_kept, "file")));
  }
}

std::vector<Value> RowOf(const Version& version, const std::string& restorable, const Execution& execution) {
  const TimeZone zone = TimeZone::OfSession(execution.settings());
  return {Value(version.number),        Value(zone.ToWallClock(MakeTimestamp(version.time_ms / 1000))),
          Value(version.user),          Value(version.operation),
          Value(version.partitions),    Value(version.added_files),
          Value(version.removed_files), Value(restorable)};
}

}  // namespace

void Run(const syntax::ShowHistory& statement, Execution& execution) {
  const analyze::TableName name = analyze::Qualify(statement.table, execution.analysis());
  execution.LockAndAnalyze({}, [&] { return std::set{name}; });
  const commit::History history(*execution.session().catalog, name.database, name.name);
  std::optional<commit::Log> log = history.LastDropped();
  if (!log || execution.session().visible_catalog.FindTable(name.database, name.name)) {
    const catalog::Table table = analyze::RequireTable(statement.table, execution.analysis());
    RequireHistory(table, "SHOW HISTORY", statement.table.span, execution);
    log = history.Of(table);
  }
  const std::vector<Field> columns = {{"version", TypeKind::kBigint},       {"time", TypeKind::kTimestamp},
                                      {"user", TypeKind::kString},          {"operation", TypeKind::kString},
                                      {"partitions", TypeKind::kBigint},    {"added_files", TypeKind::kBigint},
                                      {"removed_files", TypeKind::kBigint}, {"restorable", TypeKind::kString}};
  const std::vector<Version> versions = history.Versions(*log);
  std::vector<std::vector<Value>> rows;
  std::string restorable = "yes";
  for (const Version& version : std::views::reverse(versions)) {
    const bool is_drop = version.kind == Version::Kind::kDrop;
    rows.push_back(RowOf(version, is_drop ? "dropped" : restorable, execution));
    const std::string obstacle = restorable == "yes" ? ObstacleTo(version, execution) : "";
    if (!obstacle.empty()) restorable = fmt::format("no: version {} cannot be undone, as {}", version.number, obstacle);
  }
  // How the table came to be as it was before the oldest of them is not known, but it can be made so again.
  if (restorable == "yes") {
    rows.emplace_back(columns.size()).front() = Value(log->last - std::ssize(versions));
    rows.back().back() = Value(restorable);
  }
  SendRows(columns, rows, execution.rows());
}

void Run(const syntax::RestoreTable& statement, Execution& execution) {
  const analyze::TableName name = LockWithTrash(statement.table, execution);
  const commit::History history(*execution.session().catalog, name.database, name.name);
  const catalog::Table table = RequirePresent(statement.table, history, execution);
  RequireHistory(table, "RESTORE", statement.table.span, execution);
  const commit::Log log = history.Of(table);
  const std::vector<Version> versions = history.Versions(log);

  int64_t number = 0;
  commit::Rewind::Outcome outcome;
  Attempt("restore " + FullName(table), statement.table.span, [&] {
    number = statement.version ? *statement.version : BeforeLastChange(versions);
    if (number == log.last) return;
    commit::Rewind rewind(execution.warehouse(), history, log, VersionsAfter(number, log, versions, execution));
    outcome = Apply(rewind, table, execution);
  });
  if (number == log.last)
    return execution.listener().Notice(fmt::format("{} is at version {}", FullName(table), number));
  execution.versions().AddFolders(name, outcome.folders);
  execution.NameOperation(fmt::format("RESTORE TO VERSION {}", number));
  execution.Commit();
  Report(outcome, execution.listener());
  execution.listener().Notice(
      fmt::format("Restored {} to version {}; TO VERSION {} takes that back", FullName(table), number, log.last));
}

void Run(const syntax::UndropTable& statement, Execution& execution) {
  const analyze::TableName name = LockWithTrash(statement.table, execution);
  catalog::Catalog& catalog = *execution.session().catalog;
  const commit::History history(catalog, name.database, name.name);
  const std::optional<commit::Log> log = history.LastDropped();
  const std::string full_name = name.database + "." + name.name;
  if (!log) {
    throw UserError(ErrorCode::kUnknownTable, statement.table.span, "no dropped table {} is kept", full_name)
        .WithHint("one is kept for fs.trash.interval minutes, unless it was purged, temporary or in HBase");
  }
  Attempt("undrop " + full_name, statement.table.span, [&] {
    if (execution.session().visible_catalog.FindTable(name.database, name.name)) {
      throw UserError(ErrorCode::kStatementFailed, "another table has that name now")
          .WithHint(fmt::format("first give it another, with ALTER TABLE {} RENAME TO", full_name));
    }
    if (!catalog.FindDatabase(name.database)) {
      throw UserError(ErrorCode::kUnknownDatabase, "its database has been dropped too")
          .WithHint("first run CREATE DATABASE " + name.database);
    }
    const Version drop = history.Versions(*log).back();
    if (const std::string obstacle = ObstacleTo(drop, execution); !obstacle.empty()) {
      throw UserError(ErrorCode::kStatementFailed, "its {} cannot be undone, as {}", drop.operation, obstacle);
    }
    commit::Changes changes = history.ChangesOf(*log, drop);
    if (!execution.is_rehearsal()) commit::BringBack(execution.warehouse(), drop, changes, execution.transaction());
    execution.CreateTable(changes.old_table.at(0), false);
    execution.PutPartitions(changes.old_table[0], std::move(changes.old_partitions));
  });
  execution.transaction().ChangeCatalog(
      [&name](catalog::Catalog& changed) { commit::History(changed, name.database, name.name).Undrop(); });
  execution.Commit();
  execution.listener().Notice("Undropped " + full_name);
}

}  // namespace skep::session
