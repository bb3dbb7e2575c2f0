#include "net/curl.h"

#include <mutex>
#include <new>
#include <vector>

#include "base/environment.h"
#include "base/error.h"

namespace skep::net {
namespace {

constexpr long kConnectSeconds = 5;
constexpr long kSilentSeconds = 60;

struct IdleHandles {
  std::mutex mutex;
  std::vector<CURL*> handles;
};

/// Never destroyed, since a thread that reads ahead may outlive `main`.
IdleHandles& Idle() {
  static auto* const idle = [] {
    SKEP_CURL(global_init)(CURL_GLOBAL_DEFAULT);
    return new IdleHandles;
  }();
  return *idle;
}

CURL* Borrow() {
  IdleHandles& idle = Idle();
  const std::scoped_lock lock(idle.mutex);
  if (idle.handles.empty()) return SKEP_CURL(easy_init)();
  CURL* handle = idle.handles.back();
  idle.handles.pop_back();
  return handle;
}

}  // namespace

CurlList::~CurlList() {
  if (list_ != nullptr) SKEP_CURL(slist_free_all)(list_);
}

void CurlList::Add(const std::string& line) {
  if (line.find_first_of("\r\n") != std::string::npos) {
    throw UserError(ErrorCode::kStatementFailed, "a header or address cannot hold a line break");
  }
  list_ = SKEP_CURL(slist_append)(list_, line.c_str());
}

Curl::Curl() : handle_(Borrow()) {
  if (handle_ == nullptr) throw std::bad_alloc();
  Set(CURLOPT_ERRORBUFFER, error_.data());
  Set(CURLOPT_NOSIGNAL, 1L);
  Set(CURLOPT_PROXY, "");
  if (const std::string trusted = Environment("SSL_CERT_FILE"); !trusted.empty()) Set(CURLOPT_CAINFO, trusted.c_str());
  Set(CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  Set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  Set(CURLOPT_LOW_SPEED_TIME, kSilentSeconds);
}

Curl::~Curl() {
  SKEP_CURL(easy_reset)(handle_);
  const std::scoped_lock lock(Idle().mutex);
  Idle().handles.push_back(handle_);
}

std::string Curl::Explain(CURLcode code) const {
  return error_[0] != '\0' ? error_.data() : SKEP_CURL(easy_strerror)(code);
}

}  // namespace skep::net
