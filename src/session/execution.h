#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analyze/context.h"
#include "commit/transaction.h"
#include "rewrite/rewrite.h"
#include "session/java_functions.h"
#include "session/state.h"

namespace skep::session {

class SharedSource;
class VersionRecorder;

/// One statement on its way through a session: what it is analyzed against, its locks and its pending changes.
class Execution {
 public:
  Execution(State& session, RowSink& rows);
  ~Execution();

  State& session() { return session_; }
  RowSink& rows() { return rows_; }
  Listener& listener() { return session_.listener; }
  fs::FileSystem& files() { return *session_.files; }
  const Properties& settings() const { return environment_.settings; }
  const analyze::Context& analysis() const { return analysis_; }
  JavaFunctions& java_functions() { return java_functions_; }
  /// If so, nothing outside the session and its scratch catalog may be changed, and no query runs.
  bool is_rehearsal() const { return session_.rehearsal != nullptr; }
  /// When the statement began, in seconds since 1970.
  int64_t now() const;

  /// Adds to `locks` what a change to the table needs, be it temporary or not.
  void AddWriteLock(commit::LockSet& locks, const analyze::TableName& name) const;
  /// Gives up any earlier locks, with their changes, and waits for these.
  commit::Transaction& Lock(commit::LockSet locks);
  /// Locks one table or view for a change, and then looks it up.
  catalog::Table LockTable(const syntax::QualifiedName& name);
  /// Takes `locks`, and read locks on the tables that `analyze` returns. They are known only after an analysis, and
  /// may change until they are locked, so `analyze` runs again under the locks.
  void LockAndAnalyze(commit::LockSet locks, const std::function<std::set<analyze::TableName>()>& analyze);
  /// The transaction of the last Lock.
  commit::Transaction& transaction() { return *transaction_; }
  /// With the settings of the last Lock.
  const commit::Warehouse& warehouse() const { return warehouse_; }
  /// What SHOW HISTORY calls the versions that Commit makes. Without a name it makes none.
  void NameOperation(std::string name) { operation_ = std::move(name); }
  /// For the changes to tables that do not go through the functions below.
  VersionRecorder& versions() { return *versions_; }

  /// These change the catalog, or the session's temporary tables, at Commit.
  void CreateTable(const catalog::Table& table, bool temporary);
  void AlterTable(const analyze::TableName& old_name, const catalog::Table& table);
  void DropTable(const analyze::TableName& name);
  void PutPartitions(const catalog::Table& table, std::vector<catalog::Partition> partitions);
  void DropPartitions(const catalog::Table& table, std::vector<catalog::Partition> partitions);
  void ChangeSession(std::function<void()> change) { temporary_changes_.push_back(std::move(change)); }
  void Commit();
  /// Whether the table that this statement makes, or else the one that has the name, is temporary.
  bool WritesTemporary(const analyze::TableName& name) const;

  /// Has all uses of `source`, which are yet to be analyzed, see the same rows.
  SharedSource& ShareSource(const syntax::Relation& source);
  /// These take an analyzed plan, whose tables must be locked.
  plan::PlanPtr Prepare(const plan::PlanPtr& plan, rewrite::Destination destination);
  void Query(const plan::PlanPtr& plan, RowSink& sink);
  /// Writes to a new staging folder for `destination`, in place of the one that `target` names.
  std::vector<engine::WrittenPartition> Write(const plan::PlanPtr& plan, const std::string& destination,
                                              engine::WriteTarget target);

  void ThrowIfCancelled() const;

 private:
  State& session_;
  RowSink& rows_;
  functions::Environment environment_;
  plan::ColumnFactory columns_;
  JavaFunctions java_functions_;
  analyze::Context analysis_;
  std::optional<bool> creates_temporary_;
  bool has_waited_ = false;
  commit::Warehouse warehouse_;
  std::unique_ptr<commit::Transaction> transaction_;
  std::string operation_;
  std::unique_ptr<VersionRecorder> versions_;
  std::unique_ptr<SharedSource> shared_source_;
  std::vector<std::function<void()>> temporary_changes_;
};

}  // namespace skep::session
