#include "beeline/result.h"

#include <atomic>

#include "base/counted.h"
#include "beeline/formats.h"
#include "cli/watcher.h"
#include "session/reader_left.h"
#include "types/text.h"

namespace skep::beeline {
namespace {

namespace wire = rpc::hs2;
using session::ReaderLeft;

/// As JDBC's `getString` gives a value that is not NULL.
void AppendCell(std::string& out, const wire::Column& column, size_t row, bool is_timestamp) {
  if (column.__isset.strings) {
    out += column.strings.values[row];
    if (is_timestamp && out.find('.') == std::string::npos) out += ".0";
  } else if (column.__isset.ints) {
    AppendInteger(out, column.ints.values[row]);
  } else if (column.__isset.bigints) {
    AppendInteger(out, column.bigints.values[row]);
  } else if (column.__isset.doubles) {
    AppendDouble(out, column.doubles.values[row]);
  } else if (column.__isset.bools) {
    out += column.bools.values[row] ? "true" : "false";
  } else if (column.__isset.tinyints) {
    AppendInteger(out, column.tinyints.values[row]);
  } else if (column.__isset.smallints) {
    AppendInteger(out, column.smallints.values[row]);
  } else {
    out += column.binaries.values[row];
  }
}

class Printer {
 public:
  Printer(const Preferences& preferences, cli::Console& console) : preferences_(preferences), console_(console) {}

  void Begin(const wire::Schema& schema) {
    Row header;
    for (const wire::ColumnDescription& column : schema.columns) {
      header.push_back(column.name);
      const std::vector<wire::TypeEntry>& type = column.type.entries;
      is_timestamp_.push_back(!type.empty() && type[0].primitive.id == wire::TIMESTAMP_TYPE);
    }
    format_ = MakeFormat(std::move(header), preferences_, console_);
  }

  void Append(const std::vector<wire::Column>& columns, size_t rows) {
    Row cells(columns.size());
    for (size_t row = 0; row < rows; ++row) {
      for (size_t i = 0; i < columns.size(); ++i) {
        cells[i].clear();
        if (!rpc::IsNull(columns[i], row)) {
          AppendCell(cells[i], columns[i], row, is_timestamp_[i]);
        } else if (!preferences_.null_is_empty) {
          cells[i] = "NULL";
        }
      }
      format_->Print(cells);
    }
    rows_ += rows;
    if (console_.reader_left()) throw ReaderLeft();
  }

  void Finish(double seconds) {
    if (format_) format_->Finish();
    console_.Notice(fmt::format("{} {} ({:.3f} seconds)", rows_ == 0 ? "No rows" : Counted(rows_, "row"),
                                format_ ? "selected" : "affected", seconds));
  }

 private:
  const Preferences& preferences_;
  cli::Console& console_;
  std::unique_ptr<Format> format_;
  std::vector<bool> is_timestamp_;
  size_t rows_ = 0;
};

}  // namespace

void ShowResult(const std::function<void(const rpc::StatementObserver&)>& call, const Preferences& preferences,
                cli::Console& console) {
  Printer printer(preferences, console);
  std::atomic<double> progress = -1;
  const cli::Watcher watcher(
      {.cancel = [] {}, .progress = [&] { return progress >= 0 ? std::optional<double>(progress) : std::nullopt; }},
      console);
  const auto print_log = [&](const std::string& line) {
    if (line.starts_with("WARN") || !preferences.is_silent) console.Complain(line + "\n");
  };
  try {
    call({.on_log = print_log,
          .on_progress = [&](double fraction) { progress = fraction; },
          .should_cancel = cli::Watcher::Interrupted,
          .on_schema = [&](const wire::Schema& schema) { printer.Begin(schema); },
          .on_rows = [&](const std::vector<wire::Column>& columns, size_t rows) { printer.Append(columns, rows); }});
  } catch (const ReaderLeft&) {
    return;
  }
  printer.Finish(watcher.Seconds());
  console.Flush();
}

}  // namespace skep::beeline
