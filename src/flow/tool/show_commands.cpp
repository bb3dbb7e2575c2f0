#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <thread>

#include "base/strings.h"
#include "cli/display.h"
#include "flow/cron.h"
#include "flow/files.h"
#include "flow/project/project.h"
#include "flow/project/variables.h"
#include "flow/run/executions.h"
#include "flow/run/job_plan.h"
#include "flow/tool/commands.h"
#include "fs/path.h"
#include "types/text.h"

namespace skep::flow {
namespace {

using Table = std::vector<std::vector<std::string>>;

constexpr int64_t kLogPieceBytes = 1 << 20;
constexpr std::chrono::milliseconds kFollowInterval(200);

void PrintTable(Table rows, cli::Console& console) {
  std::vector<size_t> widths(rows[0].size());
  for (std::vector<std::string>& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] = cli::Printable(row[i]);
      widths[i] = std::max(widths[i], cli::DisplayWidth(row[i]));
    }
  }
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) line.append(row[i]).append(widths[i] - cli::DisplayWidth(row[i]) + 2, ' ');
    console.Output(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

std::string Started(Time started) { return started == kNever ? "" : FormatTime(started); }

std::string Took(Time started, Time ended) {
  return started == kNever ? "" : FormatDuration((ended == kNever ? Now() : ended) - started);
}

/// What Azkaban accepts, but is seldom what its author meant.
void AddDoubts(const Node& node, std::set<std::string>& doubts) {
  size_t expected = 1;
  while (node.own->contains(fmt::format("command.{}", expected))) ++expected;
  for (const auto& [key, value] : *node.own) {
    const auto number = key.starts_with("command.") ? ParseInteger<int64_t>(key.substr(8)) : std::nullopt;
    if (!number && key != "command") continue;
    if (number && std::cmp_greater(*number, expected))
      doubts.insert(fmt::format("`{}` of job `{}` never runs, as there is no `command.{}`", key, node.id, expected));
    for (const std::string& word : SplitCommand(value)) {
      if (word == "|" || word == "&&" || word == "||" || word == ">" || word == ">>" || word == "<")
        doubts.insert(
            fmt::format("job `{}` passes `{}` as an argument: for a shell, use sh -c \"...\"", node.id, word));
    }
  }
}

void CheckJob(const Flow& flow, const Node& node) {
  CheckJobType(node);
  // The flow around an embedded job may give it a command.
  if (node.type != "command" || !node.parent.empty() || flow.properties.contains("command")) return;
  if (Trim(GetText(*node.own, "command", GetText(*node.shared, "command"))).empty())
    throw Problem("{}: job `{}` has no `command`", node.file, node.id);
}

/// Returns the offset after what it printed.
int64_t PrintLog(const std::string& path, int64_t offset, cli::Console& console) {
  const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  for (LogPiece piece; !console.reader_left() && !(piece = ReadLogFile(path, offset, kLogPieceBytes)).text.empty();) {
    offset += piece.text.size();
    // Logs quote tables' data, which must not drive the terminal.
    if (is_terminal) std::ranges::replace(piece.text, '\x1b', '^');
    console.Print(piece.text);
  }
  console.Flush();
  return offset;
}

}  // namespace

int Check(const Request& request, cli::Console& console) {
  std::set<std::string> doubts;
  for (const Flow& flow : ReadFlows(ProjectFiles(request.source))) {
    Table rows = {{"  JOB", "TYPE", "AFTER", "IF"}};
    for (const Node& node : flow.nodes) {
      CheckJob(flow, node);
      AddDoubts(node, doubts);
      rows.push_back({"  " + node.id, node.type, fmt::to_string(fmt::join(node.dependencies, ", ")), node.condition});
    }
    console.Output(cli::Printable("Flow " + flow.name));
    PrintTable(std::move(rows), console);
    if (const std::vector<std::string> names = OpenParameters(flow); !names.empty())
      console.Output(fmt::format("  Needs from a parameter or a job's output: {}", fmt::join(names, ", ")));
  }
  for (const std::string& doubt : doubts) console.Warning(cli::Printable(doubt));
  return 0;
}

int List(const Request& request, cli::Console& console) {
  Store store(fs::HomeFolder());
  MarkInterrupted(store);
  Table rows;
  if (request.execution != 0) {
    rows = {{"JOB", "STATUS", "STARTED", "TOOK", "NOTE"}};
    for (const JobState& job : store.GetExecution(request.execution).jobs)
      rows.push_back(
          {job.id, std::string(NameOf(job.status)), Started(job.started), Took(job.started, job.ended), job.message});
  } else {
    rows = {{"ID", "PROJECT", "FLOW", "STATUS", "STARTED", "TOOK", "BY"}};
    for (const Execution& run : store.GetHistory({.length = request.count > 0 ? request.count : 20}).executions) {
      rows.push_back({std::to_string(run.id), run.project, run.flow,
                      std::string(run.interrupted ? "INTERRUPTED" : NameOf(run.status)), Started(run.started),
                      Took(run.started, run.ended), run.schedule_id != 0 ? "schedule" : run.user});
    }
  }
  PrintTable(std::move(rows), console);
  return 0;
}

int ShowLogs(const Request& request, cli::Console& console) {
  Store store(fs::HomeFolder());
  MarkInterrupted(store);
  const std::string path = FindLog(store, request.execution, request.job);
  int64_t offset = PrintLog(path, 0, console);
  for (bool is_open = request.follow; is_open && !console.reader_left();) {
    const std::vector<JobState> jobs = store.GetExecution(request.execution).jobs;
    is_open =
        std::ranges::any_of(jobs, [&](const auto& job) { return job.id == request.job && !IsFinished(job.status); });
    offset = PrintLog(path, offset, console);
    if (is_open) std::this_thread::sleep_for(kFollowInterval);
    MarkInterrupted(store);
  }
  if (!request.job.empty()) return 0;
  for (const JobState& job : store.GetExecution(request.execution).jobs) {
    if (job.type == "flow" || (job.started == kNever && job.earlier.empty())) continue;
    console.Print(fmt::format("\n==> {} <==\n", cli::Printable(job.id)));
    PrintLog(store.layout().OfExecution(request.execution).Log(job.id), 0, console);
  }
  return 0;
}

int ShowFirings(const Request& request, cli::Console& console) {
  const Time after = request.from.empty() ? Now() : ParseTime(request.from, "yyyy-MM-dd HH:mm:ss", TimeZone::Local());
  const std::vector<Time> times = NextFirings({.cron = request.cron}, after, request.count > 0 ? request.count : 5);
  for (const Time time : times) console.Output(FormatTime(time, "yyyy-MM-dd HH:mm:ss Z EEE"));
  if (times.empty()) throw Problem("the expression never fires");
  return 0;
}

}  // namespace skep::flow
