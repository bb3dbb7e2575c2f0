#include "admin/tools.h"
#include "base/counted.h"
#include "base/size_text.h"
#include "cli/command_line.h"
#include "commit/history.h"
#include "commit/staging.h"
#include "commit/trash.h"
#include "flow/store/old_logs.h"
#include "fs/path.h"
#include "session/state.h"

namespace skep::admin {
namespace {

constexpr int64_t kMsPerMinute = 60'000;
constexpr int64_t kMsPerDay = kMsPerMinute * 60 * 24;

struct Request {
  bool is_dry_run = false;
  bool takes_all = false;
  std::optional<int64_t> trash_age_ms;
  int64_t log_age_ms = 84 * kMsPerDay;  ///< As long as Azkaban keeps them.
  session::Options session;
};

class Vacuum {
 public:
  Vacuum(const Request& request, cli::Console& console)
      : request_(request),
        console_(console),
        session_(request.session, console),
        warehouse_{session_.home, *session_.files, *session_.catalog} {
    commit::ApplyTrashSettings(session_.configuration.settings(), warehouse_);
  }

  void Run() {
    if (!files().Stat(fs::LocalPath(session_.home))) return console_.Output(session_.home + " does not exist");
    if (!request_.is_dry_run) CompleteCommits();
    EmptyTrash();
    RemoveLeftovers();
    Report("old logs of flows", Delete(flow::LogsBefore(session_.home, commit::NowMs() - request_.log_age_ms)));

    console_.Output(fmt::format("{} {}", request_.is_dry_run ? "Would free" : "Freed", SizeText(total_)));
    if (kept_ == 0) return;
    console_.Output(fmt::format("The trash keeps {} for RESTORE and UNDROP; --all deletes that too", SizeText(kept_)));
  }

 private:
  using Sizes = std::vector<std::pair<std::string, uint64_t>>;

  fs::FileSystem& files() { return *session_.files; }
  uint64_t SizeOf(const std::string& path) { return commit::SizeOf(commit::FilesWithin(files(), {path})[0]); }

  /// Taking any lock does that.
  void CompleteCommits() {
    commit::LockSet locks;
    locks.Read("", "");
    const commit::Transaction reading(warehouse_, locks);
  }

  /// One that does not answer must not keep the others full.
  std::set<std::string> Clusters() {
    std::set<std::string> roots = commit::History::Clusters(*session_.catalog);
    const Properties& settings = session_.configuration.settings();
    for (const std::string& folder : {fs::ResolvePath("/", settings), fs::WarehouseFolder(settings)}) {
      if (folder.starts_with("hdfs://")) roots.emplace(fs::RootOf(folder));
    }
    std::erase_if(roots, [&](const std::string& root) {
      try {
        return !files().Stat(root + "/");
      } catch (const UserError& error) {
        console_.Warning(fmt::format("left the trash on {} alone: {}", root, error.what()));
        return true;
      }
    });
    return roots;
  }

  void EmptyTrash() {
    int64_t time_ms = request_.trash_age_ms ? commit::NowMs() - *request_.trash_age_ms : commit::ExpiryTime(warehouse_);
    if (request_.takes_all) time_ms = INT64_MAX;
    const std::vector<commit::TrashEntry> entries = commit::SurveyTrash(warehouse_, Clusters(), time_ms);
    if (!request_.is_dry_run) commit::EmptyTrash(warehouse_, entries, time_ms);
    Sizes due;
    for (const commit::TrashEntry& entry : entries) {
      if (entry.is_due) due.emplace_back(entry.path, entry.bytes);
      if (!entry.is_due) kept_ += entry.bytes;
    }
    Report("trash", due);
  }

  void RemoveLeftovers() {
    Sizes sizes = Delete(session_.scratch.Abandoned());
    commit::LockFile locks(session_.home, {});
    commit::SweepStaging(warehouse_, locks, commit::MarkOf(warehouse_.catalog), [&](const std::string& folder) {
      sizes.emplace_back(folder, SizeOf(folder));
      return !request_.is_dry_run;
    });
    Report("leftovers of killed processes", sizes);
  }

  Sizes Delete(const std::vector<std::string>& paths) {
    Sizes sizes;
    for (const std::string& path : paths) {
      sizes.emplace_back(path, SizeOf(path));
      if (!request_.is_dry_run) files().Remove(path);
    }
    return sizes;
  }

  void Report(std::string_view what, const Sizes& sizes) {
    uint64_t sum = 0;
    for (const auto& [path, bytes] : sizes) sum += bytes;
    console_.Output(fmt::format("{:>10}  {}: {}", SizeText(sum), what, Counted(sizes.size(), "item")));
    total_ += sum;
    if (!request_.is_dry_run) return;
    for (const auto& [path, bytes] : sizes) {
      console_.Output(fmt::format("{:>10}    {}", SizeText(bytes), fs::DisplayPath(path)));
    }
  }

  const Request& request_;
  cli::Console& console_;
  session::State session_;
  commit::Warehouse warehouse_;
  uint64_t total_ = 0;
  uint64_t kept_ = 0;
};

CLI::Option* AddAge(CLI::App& line, const std::string& name, auto& milliseconds, const std::string& description) {
  const std::map<std::string, int64_t> units = {{"m", kMsPerMinute}, {"h", 60 * kMsPerMinute}, {"d", kMsPerDay}};
  return line.add_option(name, milliseconds, description)
      ->type_name("AGE")
      ->transform(CLI::AsNumberWithUnit(units, CLI::AsNumberWithUnit::UNIT_REQUIRED).description(""))
      ->check(CLI::NonNegativeNumber.description(""));
}

}  // namespace

int RunVacuum(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine line("skep vacuum",
                        "Frees disk space: deletes expired trash and history, what killed processes left behind, and "
                        "old logs of flows. It touches no table, and may run beside other statements. An AGE is a "
                        "number with m, h or d.",
                        "skep vacuum --dry-run\nskep vacuum --older-than 2h\nskep vacuum --all --logs-older-than 7d");
  Request request;
  line.add_flag("-n,--dry-run", request.is_dry_run, "list what would be deleted, and delete nothing");
  CLI::Option* age = AddAge(line, "--older-than", request.trash_age_ms,
                            "delete the trash and history of this age; by default fs.trash.interval");
  line.add_flag("--all", request.takes_all, "delete all trash and history, so that nothing can be undone")
      ->excludes(age);
  AddAge(line, "--logs-older-than", request.log_age_ms,
         "delete the logs of flows that ended so long ago; by default 84d");
  cli::AddDefinitions(line, "--hiveconf", request.session.settings, "change a setting");
  if (!line.Read(arguments, console)) return 0;
  console.set_silent(true);
  Vacuum(request, console).Run();
  return 0;
}

}  // namespace skep::admin
