#include "cli/shell.h"

#include <cstdio>
#include <utility>

#include "cli/process.h"
#include "cli/row_printer.h"
#include "cli/script_text.h"
#include "cli/source.h"
#include "cli/watcher.h"
#include "session/reader_left.h"

namespace skep::cli {
namespace {

using session::ReaderLeft;
using syntax::CommandKind;

constexpr auto kMissingScript = static_cast<ErrorCode>(3);

Watcher::Statement Watched(session::Session& session) {
  return {.cancel = [&] { session.Cancel(); }, .progress = [&] { return session.Progress(); }};
}

/// Says what Hive says around a result: `OK` before it, and afterwards the time and the number of rows.
class Announcer : public RowSink {
 public:
  Announcer(Console& console, RowPrinter& printer) : console_(console), printer_(printer) {}

  void Begin(const std::vector<Field>& columns) override {
    columns_ = columns;
    has_result_ = true;
  }

  void Append(std::span<const ColumnView> columns, size_t rows) override {
    SayOk();
    printer_.Append(columns, rows);
    rows_ += rows;
    if (console_.reader_left()) throw ReaderLeft();
  }

  void Finish(double seconds) {
    SayOk();
    printer_.Finish();
    const std::string fetched = rows_ > 0 ? fmt::format(", Fetched: {} row(s)", rows_) : "";
    console_.Notice(fmt::format("Time taken: {:.3f} seconds{}", seconds, fetched));
  }

 private:
  // Not before there are rows: a query that fails while it computes them prints neither OK nor a header.
  void SayOk() {
    if (std::exchange(said_ok_, true)) return;
    console_.Notice("OK");
    if (has_result_) printer_.Begin(columns_);
  }

  Console& console_;
  RowPrinter& printer_;
  std::vector<Field> columns_;
  size_t rows_ = 0;
  bool has_result_ = false;
  bool said_ok_ = false;
};

}  // namespace

Shell::Shell(const Options& options, Console& console)
    : console_(console),
      session_(options.session, console),
      encoding_(options.encoding),
      silent_(options.silent),
      verbose_(options.verbose) {}

int Shell::StartUp(const std::optional<std::string>& database, const std::vector<std::string>& files) {
  if (database) session_.Use(*database);
  const bool was_silent = std::exchange(silent_, true);
  for (const std::string& file : files) {
    if (const int status = RunFile(file); status != 0 || has_quit_) return status;
  }
  silent_ = was_silent;
  console_.set_silent(silent_);
  return 0;
}

int Shell::Run(const Source& source) {
  int status = 0;
  for (const syntax::ScriptStatement& statement : syntax::SplitScript(source.text)) {
    status = RunStatement(source, statement);
    if (Watcher::Interrupted()) return static_cast<int>(ErrorCode::kInterrupted);
    if (has_quit_ || (status != 0 && !IsSet("hive.cli.errors.ignore"))) break;
  }
  return status;
}

int Shell::RunFile(const std::string& path) { return Run(ReadSource(path, encoding_, session_, kMissingScript)); }

int Shell::RunStandardInput() {
  Source pending{"<stdin>"};
  int status = 0;
  for (int line = 1; !has_quit_ && !Watcher::Interrupted(); ++line) {
    const size_t line_begin = pending.text.size();
    std::string text;
    const bool more = AppendLine(stdin, text);
    pending.text += Decode(std::move(text), encoding_);
    if (more && (pending.text.find(';', line_begin) == std::string::npos || !syntax::IsComplete(pending.text)))
      continue;
    if (!syntax::SplitScript(pending.text).empty()) status = Run(pending);
    if (!more) break;
    pending = {pending.name, "", line + 1};
  }
  return status;
}

int Shell::RunStatement(const Source& source, const syntax::ScriptStatement& statement) {
  const syntax::Command command = syntax::ClassifyCommand(statement.text);
  console_.set_silent(silent_ || IsSet("hive.session.silent"));
  try {
    RequireUtf8(statement.text, command.kind == CommandKind::kSql);
    const int status = Dispatch(statement.text, command);
    console_.Flush();
    return status;
  } catch (const std::exception&) {
    const UserError error = CurrentError();
    if (command.kind != CommandKind::kSql && command.kind != CommandKind::kSource &&
        command.kind != CommandKind::kShell && !tables_) {
      console_.Output(fmt::format("Query returned non-zero code: {}, cause: {}", ExitStatus(error), error.what()));
    }
    console_.Complain(DescribeError(error, source, statement));
    return ExitStatus(error);
  }
}

int Shell::Dispatch(const std::string& text, const syntax::Command& command) {
  switch (command.kind) {
    case CommandKind::kQuit:
      has_quit_ = true;
      return 0;
    case CommandKind::kSource:
      return RunSourced(session_.Substitute(command.argument));
    case CommandKind::kShell: {
      const Watcher watcher(Watched(session_), console_);
      console_.HideProgress();
      RunCommand(session_.Substitute(command.argument));
      return 0;
    }
    default:
      Execute(text, command.kind == CommandKind::kSql);
      return 0;
  }
}

void Shell::Execute(const std::string& text, bool is_sql) {
  if (verbose_) {
    console_.Output(text);
    console_.Flush();
  }
  const bool as_table = GetBool(session_.settings(), "skep.cli.print.table", tables_);
  const std::unique_ptr<RowPrinter> printer =
      as_table ? MakeTablePrinter(console_) : MakePlainPrinter(console_, IsSet("hive.cli.print.header"));
  Announcer announcer(console_, *printer);
  const Watcher watcher(Watched(session_), console_);
  try {
    session_.Execute(text, announcer);
  } catch (const ReaderLeft&) {  // NOLINT(bugprone-empty-catch): as in Hive, the script goes on and succeeds.
  }
  if (is_sql) announcer.Finish(watcher.Seconds());
}

int Shell::RunSourced(const std::string& path) {
  const Source source = ReadSource(SourcedPath(path, source_depth_), encoding_, session_);
  ++source_depth_;
  const int status = Run(source);
  --source_depth_;
  return status;
}

bool Shell::IsSet(std::string_view setting) const { return GetBool(session_.settings(), setting, false); }

}  // namespace skep::cli
