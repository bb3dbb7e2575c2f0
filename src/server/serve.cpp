#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "cli/options.h"
#include "cli/process.h"
#include "fs/path.h"
#include "server/hs2/hiveserver2.h"
#include "server/metastore/allowed_addresses.h"
#include "server/metastore/metastore_service.h"
#include "server/service.h"
#include "server/time_setting.h"
#include "server/tools.h"
#include "server/web/web_service.h"

namespace skep::server {
namespace {

struct ServiceKind {
  std::string_view name;
  std::unique_ptr<Service> (*start)(const Host& host);
};

/// In the order in which they stop.
std::vector<ServiceKind> ServiceKinds() {
  return {
      {"web", web::StartWebService},
      {"hiveserver2", hs2::Start},
      {"metastore", metastore::Start},
  };
}

constexpr std::string_view kUsage = R"(Usage: skep serve [SERVICE]... [OPTION]...

Starts the services that are named, or else all. SIGTERM or Ctrl-C stops them. They listen on loopback, and admit only
you until `skep user add` makes an account.

Services:
  hiveserver2                  for JDBC, beeline and Python, on hive.server2.thrift.port (10000)
  metastore                    for Spark and Hive, on hive.metastore.port (9083)
  web                          the console, the scheduler and Azkaban's API, on skep.console.port (8081)

Options:
      --hiveconf KEY=VALUE     change a setting
      --config FOLDER          take hive-site.xml from FOLDER instead of $HIVE_CONF_DIR
  -p PORT                      the metastore's port

Examples:
  skep serve
  skep serve hiveserver2 --hiveconf hive.server2.thrift.port=10002
)";

std::array<int, 2> stop_pipe;

/// A handler, since a blocked signal would stay blocked in the programs that statements and jobs start. A second signal
/// ends the process, which is as safe as any crash.
void CatchStopSignals() {
  if (pipe2(stop_pipe.data(), O_CLOEXEC) != 0) throw InternalError("no pipe for signals");
  struct sigaction action = {};
  action.sa_handler = [](int) { std::ignore = write(stop_pipe[1], "", 1); };
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  sigaction(SIGTERM, &action, nullptr);
  // A background job is not the one that Ctrl-C is meant for.
  if (std::signal(SIGINT, SIG_IGN) != SIG_IGN) sigaction(SIGINT, &action, nullptr);
  cli::Survive(SIGPIPE);
}

void WaitForStopSignal() {
  for (char byte = 0; read(stop_pipe[0], &byte, 1) != 1;) {
  }
}

/// Each session holds a socket, the catalog and its locks, so the usual 1,024 would last for a few hundred.
void RaiseFileLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

cli::Options ParseServeOptions(cli::Arguments arguments) {
  std::vector<std::string> words(arguments.begin(), arguments.end());
  if (const auto port = std::ranges::find(words, "-p"); words.end() - port >= 2) {
    port[0] = "--hiveconf";
    port[1].insert(0, "hive.metastore.port=");
  }
  return cli::ParseOptions(words);
}

std::vector<ServiceKind> ChooseServices(std::string_view tool, std::vector<std::string> names) {
  std::vector<ServiceKind> kinds = ServiceKinds();
  if (tool != "serve") names.emplace_back(tool);
  for (const std::string& name : names) {
    if (std::ranges::count(kinds, name, &ServiceKind::name) > 0) continue;
    throw UserError(ErrorCode::kStatementFailed, "there is no service `{}`", name).WithHint("--help lists them");
  }
  if (!names.empty()) std::erase_if(kinds, [&](const auto& kind) { return std::ranges::count(names, kind.name) == 0; });
  return kinds;
}

}  // namespace

int RunServe(cli::Arguments arguments, cli::Console& console) {
  const cli::Options options = ParseServeOptions(arguments);
  if (options.help) {
    console.Print(kUsage);
    return 0;
  }
  const std::vector<ServiceKind> kinds = ChooseServices(fs::BaseName("/" + arguments[0]), options.ignored);
  CatchStopSignals();
  RaiseFileLimit();

  session::Session own_session(options.session, console);
  Accounts accounts(fs::HomeFolder());
  Host host{own_session.settings(), options.session, accounts};
  host.session_options.shared_engine = own_session.ShareEngine();
  const auto patience = GetDuration(host.settings, "skep.server.drain.timeout", std::chrono::seconds(30));
  std::vector<std::unique_ptr<Service>> services;
  for (const ServiceKind& kind : kinds) services.push_back(kind.start(host));
  for (size_t i = 0; i < kinds.size(); ++i) {
    for (const std::string& address : services[i]->Addresses()) {
      console.Print(fmt::format("{:13}{}\n", kinds[i].name, address));
    }
  }
  const bool has_metastore = std::ranges::count(kinds, "metastore", &ServiceKind::name) > 0;
  if (has_metastore) {
    console.Print(fmt::format("The metastore admits {} from this machine, and everybody at the addresses in {}\n",
                              fs::NameOfUser(geteuid()), metastore::kAllowedAddresses));
  }
  if (accounts.List().empty() && kinds.size() > size_t{has_metastore}) {
    console.Print(fmt::format("Only {} may connect, from this machine. To admit others: skep user add NAME\n",
                              fs::NameOfUser(geteuid())));
  }
  console.Print("Ready\n");
  console.Flush();

  WaitForStopSignal();
  Log("stopping");
  const Clock::time_point deadline = Clock::now() + patience;
  for (std::unique_ptr<Service>& service : services) {
    service->Drain(deadline);
    service.reset();
  }
  return 0;
}

}  // namespace skep::server
