#include "flow/tool/live_view.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/strings.h"
#include "cli/display.h"
#include "flow/files.h"
#include "types/utf8.h"

namespace skep::flow {
namespace {

constexpr size_t kLinesOfFailure = 12;
constexpr int64_t kTailBytes = 2048;
constexpr Time kRedrawIntervalMs = 80;

bool IsCapableTerminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

std::vector<std::string> LastLines(const std::string& log, size_t count) {
  std::string text = ReadLogFile(log, -kTailBytes, kTailBytes).text;
  std::ranges::replace(text, '\r', '\n');  // A progress bar's last state counts as a line.
  std::ranges::replace(text, '\t', ' ');
  std::vector<std::string> lines;
  for (const std::string_view line : SplitAt(text, '\n')) {
    if (!Trim(line).empty()) lines.push_back(cli::Printable(line));
  }
  lines.erase(lines.begin(), lines.end() - std::min(count, lines.size()));
  return lines;
}

/// A line that wrapped could not be erased.
std::string_view Clipped(std::string_view line, size_t columns) {
  for (size_t count = columns; cli::DisplayWidth(line) > columns; --count)
    line = line.substr(0, CharacterOffset(line, count));
  return line;
}

}  // namespace

LiveView::LiveView(cli::Console& console, ExecutionFolder folder)
    : console_(console), folder_(std::move(folder)), is_terminal_(IsCapableTerminal()) {}

void LiveView::JobChanged(const JobState& job) {
  if (is_terminal_ && !IsFinished(job.status)) return;
  std::string lines = fmt::format("{} {}\n", FormatTime(job.updated, "HH:mm:ss"), Painted(job.status, Describe(job)));
  if (job.status == Status::kFailed && job.type != "flow") {
    std::vector<std::string> tail = LastLines(folder_.Log(job.id), kLinesOfFailure + 1);
    if (!tail.empty()) tail.pop_back();  // That is the line above.
    for (const std::string& line : tail) lines += fmt::format("       | {}\n", line);
  }
  Say(lines);
}

void LiveView::Warning(std::string_view line) {
  Say(fmt::format("{} {}\n", FormatTime(Now(), "HH:mm:ss"), Painted(Status::kKilled, line)));
}

void LiveView::Tick(const Execution& execution) {
  const Time now = Now();
  if (!is_terminal_ || IsFinished(execution.status) || now - drawn_at_ < kRedrawIntervalMs) return;
  drawn_at_ = now;
  winsize window = {};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) window = {.ws_row = 24, .ws_col = 80};
  std::vector<std::string> lines;
  size_t finished = 0;
  for (const JobState& job : execution.jobs) {
    finished += IsFinished(job.status);
    if (job.status != Status::kRunning || job.type == "flow" || lines.size() + 3 > window.ws_row) continue;
    const std::vector<std::string> tail = LastLines(folder_.Log(job.id), 1);
    lines.push_back(fmt::format("{:>8} {}  {}", FormatDuration(now - job.started), cli::Printable(job.id),
                                tail.empty() ? "" : tail[0]));
  }
  lines.push_back(fmt::format("{:>8} {}: {} of {} jobs done. Ctrl-C {}.", FormatDuration(now - execution.started),
                              NameOf(execution.status), finished, execution.jobs.size(),
                              execution.status == Status::kKilling ? "again kills them at once" : "cancels"));
  std::string text;
  for (const std::string& line : lines) text.append(Clipped(line, window.ws_col - 1)).append("\n");
  Say(text);
  redrawn_lines_ = lines.size();
}

void LiveView::Say(std::string_view lines) {
  const std::string erase = redrawn_lines_ == 0 ? "" : fmt::format("\r\x1b[{}A\x1b[J", redrawn_lines_);
  console_.Complain(erase + std::string(lines));
  redrawn_lines_ = 0;
}

std::string LiveView::Painted(Status status, std::string_view line) const {
  if (!is_terminal_ || std::getenv("NO_COLOR") != nullptr) return cli::Printable(line);
  const int colour = status == Status::kSucceeded ? 32 : status == Status::kFailed ? 31 : 33;  // Green, red, yellow.
  return fmt::format("\x1b[{}m{}\x1b[m", colour, cli::Printable(line));
}

}  // namespace skep::flow
