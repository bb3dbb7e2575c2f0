#include "session/execution.h"

#include <ctime>

#include "analyze/lookup.h"
#include "commit/rehearsal.h"
#include "commit/trash.h"
#include "fs/path.h"
#include "plan/traverse.h"
#include "session/read_only.h"
#include "session/rehearsal.h"
#include "session/rehearse.h"
#include "session/shared_source.h"
#include "session/spark_choice.h"
#include "session/versions.h"
#include "types/calendar.h"

namespace skep::session {
namespace {

Int128 CurrentTime() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  constexpr int64_t kNanosPerMilli = 1'000'000;  // Java's clock counts milliseconds.
  return MakeTimestamp(time.tv_sec, time.tv_nsec / kNanosPerMilli * kNanosPerMilli);
}

}  // namespace

Execution::Execution(State& session, RowSink& rows)
    : session_(session),
      rows_(rows),
      environment_{session.configuration.settings(), session.database, session.user, CurrentTime()},
      java_functions_(session),
      analysis_{session.visible_catalog, environment_, session.macros, java_functions_, columns_},
      warehouse_{session.home, *session.files, *session.catalog, [this](const std::string& name) {
                   ThrowIfCancelled();
                   listener().Running();
                   if (!std::exchange(has_waited_, true))
                     listener().Notice(fmt::format("Waiting for a lock on {}", name));
                 }} {
  session.catalog->BeginStatement();
  if (is_rehearsal()) {
    analysis_.warn = [&session](const UserError& warning) { session.rehearsal->warnings.push_back(warning); };
  }
  if (!session.read_only) return;
  analysis_.check_call = [&session](const syntax::Identifier& function) {
    if (read_only::AllowsFunction(function.text)) return;
    if (session.macros.contains(function.text) && functions::FindFunction(function.text) == nullptr) return;
    throw read_only::Refusal(fmt::format("call `{}`", function.text), function.span);
  };
}

Execution::~Execution() = default;

int64_t Execution::now() const { return SplitTimestamp(environment_.now).seconds; }

void Execution::AddWriteLock(commit::LockSet& locks, const analyze::TableName& name) const {
  // Sessions whose temporary tables share a name must not wait for each other.
  if (session_.visible_catalog.IsTemporary(name)) return locks.WriteFolder(session_.scratch.folder());
  session_.catalog->RequireWritable(name.database, name.name);
  locks.Write(name.database, name.name);
}

commit::Transaction& Execution::Lock(commit::LockSet locks) {
  if (session_.read_only && !locks.writes.empty()) throw read_only::Refusal("write");
  temporary_changes_.clear();
  commit::ApplyTrashSettings(settings(), warehouse_);
  versions_ = std::make_unique<VersionRecorder>(warehouse_, locks);
  transaction_.reset();
  transaction_ = is_rehearsal() ? std::make_unique<commit::Rehearsal>(warehouse_)
                                : std::make_unique<commit::Transaction>(warehouse_, std::move(locks));
  return *transaction_;
}

catalog::Table Execution::LockTable(const syntax::QualifiedName& name) {
  commit::LockSet locks;
  AddWriteLock(locks, analyze::Qualify(name, analysis_));
  Lock(std::move(locks));
  return analyze::RequireTable(name, analysis_);
}

void Execution::LockAndAnalyze(commit::LockSet locks, const std::function<std::set<analyze::TableName>()>& analyze) {
  commit::LockSet held;
  do {
    held = locks;
    Lock(held);
    std::set<analyze::TableName> reads;
    try {
      reads = analyze();
    } catch (const UserError& error) {
      // A metastore may lack a table until a commit that was cut short is completed, which taking any lock does.
      if (error.code() != ErrorCode::kUnknownTable || held != commit::LockSet{} || session_.catalog->Intents().empty())
        throw;
      locks.Read(session_.database, "");
    }
    for (const analyze::TableName& name : reads) {
      if (!session_.visible_catalog.IsTemporary(name)) locks.Read(name.database, name.name);
    }
  } while (locks != held && !is_rehearsal());
}

void Execution::CreateTable(const catalog::Table& table, bool temporary) {
  creates_temporary_ = temporary;
  if (temporary) {
    temporary_changes_.emplace_back([this, table] { session_.visible_catalog.PutTemporary(table); });
  } else {
    versions_->Create(table);
    transaction().ChangeCatalog([table](catalog::Catalog& catalog) { catalog.CreateTable(table); });
  }
}

void Execution::AlterTable(const analyze::TableName& old_name, const catalog::Table& table) {
  if (session_.visible_catalog.IsTemporary(old_name)) {
    DropTable(old_name);
    CreateTable(table, true);
  } else {
    versions_->Alter(old_name, table);
    transaction().ChangeCatalog(
        [old_name, table](catalog::Catalog& catalog) { catalog.AlterTable(old_name.database, old_name.name, table); });
  }
}

void Execution::DropTable(const analyze::TableName& name) {
  if (session_.visible_catalog.IsTemporary(name)) {
    temporary_changes_.emplace_back([this, name] { session_.visible_catalog.DropTemporary(name); });
  } else {
    versions_->Drop(name);
    transaction().ChangeCatalog([name](catalog::Catalog& catalog) { catalog.DropTable(name.database, name.name); });
  }
}

void Execution::PutPartitions(const catalog::Table& table, std::vector<catalog::Partition> partitions) {
  if (partitions.empty()) return;
  versions_->ChangePartitions(table, partitions);
  transaction().ChangeCatalog([table, partitions = std::move(partitions)](catalog::Catalog& catalog) {
    catalog.PutPartitions(table, partitions);
  });
}

void Execution::DropPartitions(const catalog::Table& table, std::vector<catalog::Partition> partitions) {
  if (partitions.empty()) return;
  versions_->ChangePartitions(table, partitions);
  transaction().ChangeCatalog([table, partitions = std::move(partitions)](catalog::Catalog& catalog) {
    catalog.DropPartitions(table, partitions);
  });
}

void Execution::Commit() {
  ThrowIfCancelled();
  if (!operation_.empty()) versions_->Prepare(session_.user, operation_, is_rehearsal(), transaction());
  const std::vector<std::string> spared = transaction().Commit();
  for (const std::function<void()>& change : std::exchange(temporary_changes_, {})) change();
  for (const std::string& location : spared) {
    listener().Warning(fmt::format("kept {}, which something else in the catalog uses", fs::DisplayPath(location)));
  }
}

bool Execution::WritesTemporary(const analyze::TableName& name) const {
  return creates_temporary_.value_or(session_.visible_catalog.IsTemporary(name));
}

SharedSource& Execution::ShareSource(const syntax::Relation& source) {
  shared_source_ = std::make_unique<SharedSource>(*this);
  analysis_.note_source = [this, &source](const syntax::Relation& from, const auto& rows, const auto& where) {
    if (&from == &source) shared_source_->AddUse(rows, where);
  };
  return *shared_source_;
}

plan::PlanPtr Execution::Prepare(const plan::PlanPtr& plan, rewrite::Destination destination) {
  if (session_.read_only) {
    plan::ForEachNode(plan, [](const plan::Plan& node) {
      if (node.As<plan::Transform>() != nullptr) throw read_only::Refusal("run a program");
    });
  }
  listener().Running();
  plan::PlanPtr prepared = rewrite::Prepare(shared_source_ ? shared_source_->Apply(plan) : plan, destination,
                                            {session_.visible_catalog, files(), settings(), columns_});
  ThrowIfCancelled();
  return prepared;
}

void Execution::Query(const plan::PlanPtr& plan, RowSink& sink) {
  if (is_rehearsal()) return RehearseQuery(plan, *this);
  session_.engine->Query(OfferToSpark(Prepare(plan, rewrite::Destination::kResult), *this), sink);
  java_functions_.ThrowIfCloseFailed();
}

std::vector<engine::WrittenPartition> Execution::Write(const plan::PlanPtr& plan, const std::string& destination,
                                                       engine::WriteTarget target) {
  const auto outcome = OfferToSpark(Prepare(plan, rewrite::Destination::kFiles), destination, target, *this);
  if (!outcome.rest) return outcome.written;
  target.folder = transaction().Stage(destination);
  auto written = session_.engine->Write(outcome.rest, target);
  java_functions_.ThrowIfCloseFailed();
  return written;
}

void Execution::ThrowIfCancelled() const {
  if (session_.cancelled) throw Cancelled();
}

}  // namespace skep::session
