// Java, and the servers that only some statements need.

#include <algorithm>

#include "admin/doctor/checks.h"
#include "base/counted.h"
#include "base/environment.h"
#include "base/strings.h"
#include "flow/run/mail.h"
#include "fs/path.h"
#include "hbase/table.h"
#include "jvm/installation.h"
#include "rpc/hive_client.h"
#include "session/tables.h"
#include "types/hbase_rules.h"

namespace skep::admin {
namespace {

constexpr std::string_view kQuorum = "hbase.zookeeper.quorum";

bool IsHBaseTable(const catalog::Table& table) { return IsInHBase(table.properties); }

bool NamesHBase(const Properties& settings) { return settings.contains(kQuorum) || hbase::HasSiteFile(); }

}  // namespace

bool CheckJava(const Setup& setup, const Inventory& inventory, Findings& findings) {
  const std::string install = "install Java 8 or later, such as the package openjdk-17-jre-headless, or set JAVA_HOME";
  std::string library;
  if (!Findings().Try("", [&] { library = jvm::FindJvmLibrary(); })) {
    if (inventory.function_count > 0 || NamesHBase(setup.settings) ||
        std::ranges::any_of(inventory.tables, IsHBaseTable)) {
      findings.Fail("there is none, and the catalog's functions or HBase need it", install);
    } else {
      findings.Ok("there is none, and only Java functions and HBase need it");
    }
    return false;
  }
  if (const std::string home = Environment("JAVA_HOME"); !home.empty() && !library.starts_with(home)) {
    findings.Warn(fmt::format("JAVA_HOME is {}, which holds no Java", home), "correct JAVA_HOME, or unset it");
  }
  // In another process, since a Java that cannot start may end the one that it is in.
  return findings.Try("check JAVA_HOME and JAVA_TOOL_OPTIONS; Skep needs Java 8 or later", [&] {
    const std::string version = RunTrial("SELECT reflect('java.lang.System', 'getProperty', 'java.version')", {});
    findings.Ok(fmt::format("{}, from {}", version, library));
  });
}

void CheckHBase(const Setup& setup, const Inventory& inventory, Findings& findings) {
  const std::string fix = fmt::format("check that HBase and its ZooKeeper run, and {}", kQuorum);
  if (NamesHBase(setup.settings)) {
    catalog::Table any{.database = "default",
                       .name = "any",
                       .storage = {.columns = {{"k", TypeKind::kString}, {"v", TypeKind::kString}}}};
    any.properties = {{std::string(kStorageHandler), std::string(kHBaseHandler)},
                      {"hbase.columns.mapping", ":key,f:v"}};
    const auto ping = [&] { hbase::Table(catalog::LayoutOf(any, any.storage, setup.settings)).Ping(); };
    if (!findings.Try(fix, ping)) return;
  }
  size_t count = 0;
  for (const catalog::Table& table : inventory.tables) {
    if (!IsHBaseTable(table)) continue;
    const FileLayout layout = catalog::LayoutOf(table, table.storage, setup.settings);
    if (!NamesHBase(layout.properties)) {
      findings.Warn(fmt::format("{} was not checked, as no setting names its cluster", session::FullName(table)),
                    fmt::format("set {} in hive-site.xml", kQuorum));
    } else if (findings.Try(fix, [&] { hbase::Table(layout).Check(); })) {
      ++count;
    }
  }
  if (findings.has_problem() || (count == 0 && !NamesHBase(setup.settings))) return;
  findings.Ok(fmt::format("answers, and has {} of the catalog", Counted(count, "table")));
}

void CheckMail(const Setup& setup, Findings& findings) {
  if (!setup.settings.contains("skep.mail.url")) return;
  if (findings.Try("check skep.mail.url, skep.mail.user, skep.mail.password and skep.mail.ca.file",
                   [&] { flow::GreetMailServer(setup.settings); })) {
    findings.Ok("the server answers; no mail was sent");
  }
}

void CheckSpark(const Setup& setup, Findings& findings) {
  const std::string_view text = Trim(GetText(setup.settings, "skep.spark.url"));
  const std::string_view engine =
      GetText(setup.settings, "skep.engine", GetText(setup.settings, "hive.execution.engine"));
  if (text.empty() && EqualsIgnoreCase(engine, "spark")) {
    findings.Warn("the settings ask for Spark, but name no server, so queries run on this machine",
                  "set skep.spark.url to the address of a Spark Thrift Server, if you want them to run there");
  }
  if (text.empty()) return;
  findings.Try("start the Spark Thrift Server, with sbin/start-thriftserver.sh, or correct skep.spark.url", [&] {
    rpc::HiveUrl url = rpc::HiveUrl::Parse(text);
    url.options.emplace("user", fs::UserName());
    const std::string server = rpc::HiveClient(url).DescribeServer();
    if (server.find("Spark") != std::string::npos) return findings.Ok(fmt::format("{} is {}", url.ToString(), server));
    findings.Fail(fmt::format("{} is {}, not Spark", url.ToString(), server),
                  "set skep.spark.url to the address of a Spark Thrift Server");
  });
}

}  // namespace skep::admin
