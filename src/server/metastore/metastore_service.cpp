#include "server/metastore/metastore_service.h"

#include <mutex>
#include <set>

#include "base/strings.h"
#include "catalog/choice.h"
#include "catalog/thrift/client.h"
#include "server/listener.h"
#include "server/metastore/allowed_addresses.h"
#include "server/metastore/handler.h"
#include "server/time_setting.h"

namespace skep::server::metastore {
namespace {

constexpr uint16_t kDefaultPort = 9083;
constexpr int64_t kMaxMessageBytes = int64_t{100} << 20;
constexpr std::chrono::hours kIdleTimeout{12};

/// The protocol has no place for what a session says.
class LoggingListener : public session::Listener {
 public:
  void Output(std::string_view /*line*/) override {}
  void Notice(std::string_view /*line*/) override {}
  void Warning(std::string_view line) override { Log(fmt::format("metastore: {}", line)); }
};

/// Where the clients will come from, if no setting says so.
std::string DefaultHost(const Properties& settings, const AllowedAddresses& allowed) {
  if (!allowed.empty()) return "0.0.0.0";
  const std::string_view uris = catalog::MetastoreOf(settings);
  return uris.empty() ? "" : catalog::ParseMetastoreUris(uris).front().first;
}

class MetastoreService final : public Service {
 public:
  explicit MetastoreService(const Host& host)
      : options_(host.session_options),
        allowed_(GetText(host.settings, kAllowedAddresses)),
        max_message_bytes_(GetInteger(host.settings, "hive.metastore.server.max.message.size", kMaxMessageBytes)),
        idle_timeout_(GetDuration(host.settings, "skep.metastore.idle.timeout", kIdleTimeout)) {
    options_.settings[std::string(catalog::kMetastoreSetting)] = "";  // It may well name this very service.
    session::State(options_, log_).catalog->DatabaseNames();          // A catalog that is unfit stops it at once.
    const std::string default_host = DefaultHost(host.settings, allowed_);
    listener_.emplace(
        Listener::Options{.name = "metastore",
                          .host = std::string(GetText(host.settings, "hive.metastore.thrift.bind.host", default_host)),
                          .port = GetPort(host.settings, "hive.metastore.port", kDefaultPort)},
        [this](rpc::Socket& socket, const Peer& peer) { Serve(socket, peer); });
  }

  std::vector<std::string> Addresses() const override {
    std::vector<std::string> addresses;
    for (const rpc::Endpoint& endpoint : listener_->endpoints()) addresses.push_back("thrift://" + endpoint.ToString());
    return addresses;
  }

  /// Calls are short, unless they wait for a lock. Those are cancelled, and the listener waits for the others.
  void Drain(Clock::time_point /*deadline*/) override {
    listener_->StopAccepting();
    const std::scoped_lock lock(mutex_);
    for (session::State* session : sessions_) session->cancelled = true;
  }

 private:
  void Serve(rpc::Socket& socket, const Peer& peer) {
    if (!allowed_.Contains(peer.remote.address) && !IsOwnUser(peer)) {
      return Log(fmt::format("metastore: refused {}; to admit everybody there, add it to {}", peer.remote.address,
                             kAllowedAddresses));
    }
    socket.SetTimeout(idle_timeout_);
    session::State session(options_, log_);
    const auto forget = [this](session::State* ended) {
      const std::scoped_lock lock(mutex_);
      sessions_.erase(ended);
    };
    const std::unique_ptr<session::State, decltype(forget)> registration(&session, forget);
    {
      const std::scoped_lock lock(mutex_);
      sessions_.insert(&session);
    }
    AnswerCalls(session, rpc::MakeProtocol(socket, rpc::Framing::kNone, max_message_bytes_));
  }

  session::Options options_;
  const AllowedAddresses allowed_;
  const size_t max_message_bytes_;
  const std::chrono::seconds idle_timeout_;
  LoggingListener log_;
  std::mutex mutex_;
  std::set<session::State*> sessions_;
  std::optional<Listener> listener_;
};

}  // namespace

std::unique_ptr<Service> Start(const Host& host) { return std::make_unique<MetastoreService>(host); }

}  // namespace skep::server::metastore
