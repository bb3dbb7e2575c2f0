#include <fmt/ranges.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include "admin/doctor/checks.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/strings.h"
#include "base/subprocess.h"
#include "catalog/choice.h"
#include "fs/path.h"
#include "fs/temporary_folder.h"
#include "session/hive_site.h"

namespace skep::admin {
namespace {

/// Their values are judged by running statements with them. None names a server or a secret.
constexpr auto kTriedKeys =
    std::to_array<std::string_view>({"fs.trash.interval", "hive.default.fileformat", "hive.default.fileformat.managed",
                                     "hive.exec.max.dynamic.partitions", "hive.local.time.zone", "skep.memory.limit",
                                     "skep.on.bad.value", "skep.threads", "skep.trash.max.size"});

constexpr const char* kTrial =
    "CREATE TABLE t (n INT, s STRING) PARTITIONED BY (a INT, b INT); "
    "INSERT INTO t PARTITION (a=1, b) SELECT 1, from_unixtime(0), 1; SELECT n, count(*) FROM t GROUP BY n";

/// Only to tell a slip of the pen from a key of the user's own.
constexpr std::string_view kSkepKeys =
    "acid.uncommitted.writes cli.print.table console.allowed.hosts console.host console.port engine fs.aliases "
    "fs.retry.seconds ip.database ip.language mail.ca.file mail.password mail.sender mail.url mail.user memory.limit "
    "metastore.allowed.addresses metastore.idle.timeout on.bad.value results.for.shell script.split.bytes "
    "server.drain.timeout spark.check.values spark.min.input.bytes spark.url text.check.separators threads "
    "trash.max.size udf.deterministic";

class Heard final : public session::Listener {
 public:
  explicit Heard(Findings& findings) : findings_(findings) {}

  void Output(std::string_view /*line*/) override {}
  void Notice(std::string_view /*line*/) override {}
  void Warning(std::string_view line) override { findings_.Warn(std::string(line), "correct the file"); }

 private:
  Findings& findings_;
};

void CheckFolders(Findings& findings) {
  for (const char* variable : {"HIVE_CONF_DIR", "HIVE_HOME", "HADOOP_CONF_DIR", "HBASE_CONF_DIR"}) {
    const std::string folder = Environment(variable);
    struct stat status{};
    if (folder.empty() || (stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode))) continue;
    findings.Fail(fmt::format("{} is {}, which is not a folder, so no settings come from there", variable, folder),
                  fmt::format("correct {}, or unset it", variable));
  }
}

void CheckValues(const Properties& settings, Findings& findings) {
  Properties tried;
  for (const std::string_view key : kTriedKeys) {
    if (const auto found = settings.find(key); found != settings.end()) tried.insert(*found);
  }
  const std::string reinstall = "install Skep again, and keep its bin and lib folders together";
  if (Findings().Try("", [&] { RunTrial(kTrial, tried); })) return;
  if (!findings.Try(reinstall, [] { RunTrial(kTrial, {}); })) return;
  for (const auto& setting : tried) {
    try {
      RunTrial(kTrial, {setting});
    } catch (const UserError& error) {
      findings.Fail(fmt::format("with {}={}, statements fail: {}", setting.first, setting.second, error.what()),
                    fmt::format("correct {}, or remove it", setting.first));
    }
  }
}

void CheckSpelling(const Properties& settings, Findings& findings) {
  std::vector<std::string> known;
  for (const std::string_view key : SplitAt(kSkepKeys, ' ')) known.push_back(fmt::format("skep.{}", key));
  for (const auto& [key, value] : settings) {
    if (!key.starts_with("skep.") || std::ranges::count(known, key) > 0) continue;
    if (std::string hint = DidYouMean(key, known); !hint.empty()) findings.Warn(key + " has no effect", hint);
  }
}

void CheckMeaning(const Properties& settings, Findings& findings) {
  if (Trim(GetText(settings, "fs.trash.interval")) == "0") {
    findings.Warn("fs.trash.interval is 0, so no DROP or overwrite can be undone", "set it to 1440, for a day");
  }
  if (EqualsIgnoreCase(Trim(GetText(settings, "hadoop.security.authentication")), "kerberos")) {
    findings.Fail("hadoop.security.authentication is kerberos, which Skep does not support",
                  "use a cluster without Kerberos, or copy the files to this machine");
  }
  const std::string_view url = GetText(settings, catalog::kUrlSetting);
  if (!url.empty() && !catalog::IsCatalogUrl(url) && catalog::MetastoreOf(settings).empty()) {
    findings.Warn(
        fmt::format("{} names no MySQL, PostgreSQL or SQLite database, and is not used", catalog::kUrlSetting),
        "for the tables that Hive keeps there, start its metastore and set hive.metastore.uris");
  }
  findings.Try("correct fs.defaultFS and hive.metastore.warehouse.dir", [&] { fs::WarehouseFolder(settings); });
}

}  // namespace

std::string RunTrial(const std::string& script, const Properties& settings) {
  const fs::TemporaryFolder home;
  ChildOptions options{.arguments = {"/proc/self/exe", "hive", "-S", "-e", script},
                       .environment = {{"SKEP_HOME", home.path()}, {"HOME", home.path()}},
                       .input = ChildStream::Null(),
                       .output = ChildStream::Pipe(),
                       .errors = ChildStream::SameAsOutput()};
  for (const char* name : {"HIVE_CONF_DIR", "HIVE_HOME", "HADOOP_CONF_DIR"}) options.environment[name] = home.path();
  options.environment["HIVE_AUX_JARS_PATH"] = "";
  for (const auto& [key, value] : settings) {
    options.arguments.insert(options.arguments.end(), {"--hiveconf", fmt::format("{}={}", key, value)});
  }
  Subprocess child(std::move(options));
  std::string output;
  std::array<char, 4096> buffer{};
  while (const size_t size = child.output().Read(buffer)) output.append(buffer.data(), size);
  const ExitStatus status = child.Wait();
  if (status.ok()) return std::string(SplitAt(Trim(output), '\n').back());

  // Skep's own message comes after its place in the script. Java's has neither, and may take several lines.
  std::string cause = fmt::to_string(fmt::join(SplitAt(Trim(output), '\n'), "; "));
  if (const size_t place = output.find("<command line>:"); place != std::string::npos) {
    const size_t start = output.find(": ", place) + 2;
    cause = output.substr(start, output.find('\n', start) - start);
  }
  throw UserError(ErrorCode::kStatementFailed, "{}", cause.empty() ? "skep " + status.Describe() : cause);
}

std::optional<Properties> CheckSettings(const session::Options& options, Findings& findings) {
  CheckFolders(findings);
  Properties settings;
  std::vector<std::string> files;
  Heard heard(findings);
  const bool is_read = findings.Try("correct the file", [&] {
    files = session::SiteFiles();
    settings = session::Session(options, heard).settings();
  });
  if (!is_read) return std::nullopt;
  CheckValues(settings, findings);
  CheckSpelling(settings, findings);
  CheckMeaning(settings, findings);
  if (findings.has_problem()) return settings;
  findings.Ok(files.empty() ? "there is no hive-site.xml, so the defaults apply"
                            : fmt::format("from {}", fmt::join(files, ", ")));
  return settings;
}

}  // namespace skep::admin
