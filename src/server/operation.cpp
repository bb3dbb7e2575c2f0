#include "server/operation.h"

#include "cli/error_report.h"
#include "engine/engine.h"
#include "server/time_setting.h"
#include "syntax/command.h"
#include "syntax/script.h"

namespace skep::server {
namespace {

using namespace std::chrono_literals;

// How long a statement waits for its client to fetch, before it uses the file and before it gives up.
constexpr auto kPatienceOfMemory = 1s;
constexpr auto kPatienceOfFile = 60s;

constexpr size_t kMostLogLines = 10'000;

/// Hive's name for the one column of a command's result.
std::string HeaderOfCommand(syntax::CommandKind kind) {
  if (kind == syntax::CommandKind::kSet) return "set";
  return kind == syntax::CommandKind::kDfs ? "DFS Output" : "resource";
}

}  // namespace

Operation::Operation(std::shared_ptr<ClientSession> session, std::string statement, Properties settings,
                     Duration timeout)
    : session_(std::move(session)) {
  Start([this, statement = std::move(statement), settings = std::move(settings)](
            session::Session& /*session*/, RowSink& /*rows*/) { Execute(statement, settings); },
        timeout);
}

Operation::Operation(std::shared_ptr<ClientSession> session, Work work) : session_(std::move(session)) {
  Start(std::move(work), {});
}

Operation::~Operation() {
  Cancel();
  worker_.join();
  if (watcher_.joinable()) watcher_.join();
}

void Operation::Start(Work work, Duration timeout) {
  status_.started = std::chrono::system_clock::now();
  session_->Enqueue(*this);
  try {
    worker_ = std::thread([this, work = std::move(work)] { Run(work); });
  } catch (const std::system_error&) {
    session_->Dequeue(*this);
    throw;
  }
  if (timeout > 0ms) StopAt(Clock::now() + timeout, State::kTimedOut);
}

void Operation::Run(const Work& work) {
  std::optional<UserError> error;
  try {
    if (!session_->AwaitTurn(*this)) throw Cancelled();
    {
      const std::scoped_lock lock(mutex_);
      has_session_ = true;
    }
    work(session_->session_, *this);
  } catch (const std::exception&) {
    error = cli::CurrentError();
  }
  {
    const std::scoped_lock lock(mutex_);
    has_session_ = false;
  }
  session_->Dequeue(*this);

  const std::scoped_lock lock(mutex_);
  // A statement that committed before it noticed has succeeded, whoever wanted it stopped.
  if (error && is_stopping_) {
    status_.state = stop_state_;
    error = UserError(ErrorCode::kInterrupted, "the statement {}",
                      stop_state_ == State::kTimedOut ? "timed out" : "was cancelled");
    pages_.Clear();
  } else if (status_.state == State::kRunning) {
    status_.state = error ? State::kFailed : State::kReady;
  }
  status_.error = error;
  status_.has_ended = true;
  status_.ended = std::chrono::system_clock::now();
  changed_.notify_all();
}

void Operation::Execute(const std::string& statement, const Properties& settings) {
  session::Session& session = session_->session_;
  const std::vector<syntax::ScriptStatement> script = syntax::SplitScript(statement);
  const std::string& text = script.size() == 1 ? script[0].text : statement;
  const auto parsed = [&](syntax::CommandKind kind, bool has_result) {
    if (has_result && kind != syntax::CommandKind::kSql) Begin({{HeaderOfCommand(kind), TypeKind::kString}});
    const std::scoped_lock lock(mutex_);
    status_.is_parsed = true;
    status_.has_result = has_result;
  };
  // A wrong value must not keep `set` from replacing it.
  if (syntax::ClassifyCommand(text).kind == syntax::CommandKind::kSql) {
    const auto timeout = GetDuration(session.settings(), "hive.query.timeout.seconds", 0s);
    if (timeout > 0s) StopAt(Clock::now() + timeout, State::kTimedOut);
  }
  try {
    session.Execute(text, *this, {.settings = settings, .on_parsed = parsed});
  } catch (const UserError& error) {
    const auto offset = static_cast<uint32_t>(script.size() == 1 ? script[0].offset : 0);
    throw error.At({error.span().begin + offset, error.span().end + offset});
  }
  SendLines();
}

void Operation::Cancel() { StopAt(Clock::now(), State::kCancelled); }

void Operation::StopAt(Clock::time_point time, State state) {
  const std::scoped_lock lock(mutex_);
  if (status_.has_ended || time >= stop_time_) return;
  stop_time_ = time;
  stop_state_ = state;
  if (!watcher_.joinable()) watcher_ = std::thread(&Operation::Watch, this);
  changed_.notify_all();
}

void Operation::Watch() {
  std::unique_lock lock(mutex_);
  while (!status_.has_ended && Clock::now() < stop_time_) changed_.wait_until(lock, Clock::time_point(stop_time_));
  if (status_.has_ended) return;
  is_stopping_ = true;
  changed_.notify_all();
  lock.unlock();
  session_->Wake();
  lock.lock();
  // A session forgets a cancellation that comes just before a statement, or one of its plans, starts.
  while (!status_.has_ended) {
    if (has_session_) session_->session_.Cancel();
    changed_.wait_for(lock, 10ms);
  }
}

Operation::Status Operation::WaitFor(Duration patience, const std::function<bool()>& condition) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [&] { return status_.has_ended || condition(); });
  Status status = status_;
  if (has_session_) status.progress = session_->session_.Progress();
  return status;
}

Operation::Status Operation::Wait(Duration patience) {
  return WaitFor(patience, [&] { return status_.state != State::kRunning; });
}

Operation::Status Operation::WaitUntilCompiled(Duration patience) {
  return WaitFor(patience, [&] { return status_.is_compiled || status_.state != State::kRunning; });
}

Operation::Status Operation::WaitUntilEnded(Duration patience) {
  return WaitFor(patience, [] { return false; });
}

std::vector<Field> Operation::Columns() {
  const std::scoped_lock lock(mutex_);
  return columns_;
}

std::vector<Slice> Operation::Fetch(size_t max_rows) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return status_.has_ended || pages_.Holds(max_rows) || pages_.IsMemoryFull(); });
  if (pages_.empty() && status_.error) throw UserError(*status_.error);
  last_fetch_ = Clock::now();
  changed_.notify_all();
  return pages_.Take(max_rows);
}

void Operation::Rewind() {
  const std::scoped_lock lock(mutex_);
  if (pages_.Rewind()) return;
  throw UserError(ErrorCode::kStatementFailed, "cannot go back to the first row after more than {} MiB were fetched",
                  PageQueue::kMemoryBytes >> 20);
}

size_t Operation::fetched_rows() {
  const std::scoped_lock lock(mutex_);
  return pages_.taken_rows();
}

std::vector<std::string> Operation::ReadLog(size_t first) {
  const std::scoped_lock lock(mutex_);
  return {log_.begin() + static_cast<ptrdiff_t>(std::min(first, log_.size())), log_.end()};
}

void Operation::Begin(const std::vector<Field>& columns) {
  const std::scoped_lock lock(mutex_);
  columns_ = columns;
  status_.has_result = true;
}

void Operation::Append(std::span<const ColumnView> columns, size_t rows) {
  if (rows == 0) return;
  Page page(columns, rows);
  std::unique_lock lock(mutex_);
  if (pages_.IsMemoryFull() && status_.state == State::kRunning) {
    status_.state = State::kReady;
    last_fetch_ = Clock::now();
    changed_.notify_all();
  }
  while (pages_.IsMemoryFull() && !is_stopping_ && !is_awaited_) {
    const Clock::time_point limit = last_fetch_ + (pages_.IsFileFull() ? kPatienceOfFile : kPatienceOfMemory);
    if (Clock::now() >= limit) break;
    changed_.wait_until(lock, limit);
  }
  if (is_stopping_) throw Cancelled();
  if (pages_.IsFileFull()) {
    throw UserError(ErrorCode::kQueryFailed, "the rest of the result was dropped, as {} MiB of it were left unfetched",
                    PageQueue::kFileBytes >> 20)
        .WithHint("fetch without long pauses, and before the next statement, or add a LIMIT");
  }
  pages_.Push(std::move(page));
  changed_.notify_all();
}

void Operation::AppendLine(std::string_view line) {
  lines_.push_back({Value(std::string(line))});
  if (lines_.size() == kBatchRows) SendLines();
}

void Operation::SendLines() {
  if (!lines_.empty()) SendRows(Columns(), std::exchange(lines_, {}), *this);
}

void Operation::AddToLog(std::string line) {
  const std::scoped_lock lock(mutex_);
  if (log_.size() < kMostLogLines) log_.push_back(std::move(line));
}

void Operation::MarkCompiled() {
  const std::scoped_lock lock(mutex_);
  status_.is_compiled = true;
  changed_.notify_all();
}

void Operation::MarkAwaited() {
  const std::scoped_lock lock(mutex_);
  is_awaited_ = true;
  changed_.notify_all();
}

}  // namespace skep::server
