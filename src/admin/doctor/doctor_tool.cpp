#include <fmt/format.h>

#include <chrono>
#include <future>
#include <thread>

#include "admin/doctor/checks.h"
#include "admin/tools.h"
#include "base/counted.h"
#include "cli/command_line.h"
#include "fs/path.h"
#include "fs/temporary_folder.h"

namespace skep::admin {
namespace {

using Clock = std::chrono::steady_clock;
using enum Finding::Level;

/// A check on a thread of its own, which is left behind if its server never answers. So `work` must own what it uses.
template <typename Result>
class Check {
 public:
  Check(std::string subject, std::chrono::seconds patience, std::function<Result(Findings&)> work)
      : subject_(std::move(subject)), patience_(patience), deadline_(Clock::now() + patience) {
    std::packaged_task task([work = std::move(work)] {
      Findings findings;
      Result result = work(findings);
      return std::pair(std::move(findings), std::move(result));
    });
    outcome_ = task.get_future();
    std::thread(std::move(task)).detach();
  }

  const std::string& subject() const { return subject_; }

  std::pair<Findings, Result> Wait() {
    if (outcome_.wait_until(deadline_) == std::future_status::ready) return outcome_.get();
    Findings findings;
    findings.Fail(fmt::format("no answer within {}", Counted(patience_.count(), "second")),
                  "check that the server runs, and that its address and port are right; or allow more with --timeout");
    return {std::move(findings), Result()};
  }

 private:
  std::string subject_;
  std::chrono::seconds patience_;
  Clock::time_point deadline_;
  std::future<std::pair<Findings, Result>> outcome_;
};

class Doctor {
 public:
  Doctor(std::chrono::seconds patience, cli::Console& console) : patience_(patience), console_(console) {}

  int Run(const session::Options& options) {
    Findings of_home;
    CheckHome(fs::HomeFolder(), of_home);
    Print("home", of_home);
    Findings of_settings;
    const std::optional<Properties> settings = CheckSettings(options, of_settings);
    Print("settings", of_settings);
    if (settings) CheckTheRest({fs::HomeFolder(), spare_home_.path(), *settings});
    console_.Output(fmt::format("\n{}, {}{}", Counted(problems_, "problem"), Counted(warnings_, "warning"),
                                settings ? "" : "; the other checks need the settings"));
    return problems_ > 0 ? 1 : 0;
  }

 private:
  using PlainCheck = Check<std::monostate>;

  PlainCheck Start(std::string subject, std::function<void(Findings&)> work) const {
    return {std::move(subject), patience_, [work = std::move(work)](Findings& findings) {
              work(findings);
              return std::monostate();
            }};
  }

  template <typename Result>
  Result Finish(Check<Result> check) {
    auto [findings, result] = check.Wait();
    Print(check.subject(), findings);
    return std::move(result);
  }

  void CheckTheRest(const Setup& setup) {
    PlainCheck mail = Start("mail", [=](Findings& findings) { CheckMail(setup, findings); });
    PlainCheck spark = Start("spark", [=](Findings& findings) { CheckSpark(setup, findings); });
    const Inventory inventory = Finish(
        Check<Inventory>("catalog", patience_, [=](Findings& findings) { return CheckCatalog(setup, findings); }));

    Check<bool> java("java", patience_, [=](Findings& findings) { return CheckJava(setup, inventory, findings); });
    std::vector<PlainCheck> storages;
    for (const std::string& root : StorageRoots(setup, inventory)) {
      storages.push_back(Start(root.empty() ? "storage" : root.substr(0, root.find_first_of("a:")),
                               [=](Findings& findings) { CheckStorage(root, setup, inventory, findings); }));
    }
    for (PlainCheck& storage : storages) Finish(std::move(storage));
    if (Finish(std::move(java))) {
      Finish(Start("hbase", [=](Findings& findings) { CheckHBase(setup, inventory, findings); }));
    }
    Finish(std::move(mail));
    Finish(std::move(spark));
  }

  void Print(std::string_view subject, const Findings& findings) {
    for (const auto& [level, text, fix] : findings.all) {
      const std::string_view trouble = level == kProblem ? "PROBLEM" : "warning";
      console_.Output(fmt::format("{:<8} {:<9} {}", level == kOk ? "ok" : trouble, subject, text));
      if (level == kOk) continue;
      console_.Output(fmt::format("{:<18} fix: {}", "", fix));
      ++(level == kProblem ? problems_ : warnings_);
    }
    console_.Flush();
  }

  std::chrono::seconds patience_;
  cli::Console& console_;
  fs::TemporaryFolder spare_home_;
  size_t problems_ = 0;
  size_t warnings_ = 0;
};

}  // namespace

int RunDoctor(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine line("skep doctor",
                        "Checks SKEP_HOME, the settings, the catalog, the tables' folders, Java and the servers that "
                        "are configured, and says how to fix each problem. It changes nothing. The exit status is 1 "
                        "if there is a problem.",
                        "skep doctor\nskep doctor --hiveconf hive.metastore.uris=thrift://metastore:9083");
  session::Options options;
  int seconds = 60;
  cli::AddDefinitions(line, "--hiveconf", options.settings, "change a setting");
  line.add_option("--timeout", seconds, "how long each check may take; by default 60")
      ->type_name("SECONDS")
      ->check(CLI::PositiveNumber.description(""));
  if (!line.Read(arguments, console)) return 0;
  return Doctor(std::chrono::seconds(seconds), console).Run(options);
}

}  // namespace skep::admin
