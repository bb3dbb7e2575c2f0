#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/properties.h"

namespace skep::net {

/// Bytes to send, which need not be in memory.
struct Body {
  /// `bytes` must outlive the request.
  static Body Of(std::string_view bytes);

  uint64_t size = 0;
  std::function<void(uint64_t offset, std::span<char> buffer)> fill;
};

struct AwsKey {
  std::string region;
  std::string id;
  std::string secret;
};

struct HttpRequest {
  std::string method = "GET";
  std::string url;
  std::vector<std::string> headers;  ///< Each is `Name: value`.
  Body body;                         ///< For PUT and POST.
  std::span<char> destination;       ///< If not empty, the body of a success goes here. What does not fit is dropped.
  std::optional<AwsKey> aws_key;     ///< Signs the request for S3.
  std::string login;                 ///< `name:password`, for Basic authentication.
  std::string trusted_certificates;  ///< PEM, in place of the machine's authorities.
};

struct HttpResponse {
  bool ok() const { return status >= 200 && status < 300; }

  int status = 0;
  Properties headers;  ///< By their names in lower case.
  std::string body;
  size_t received = 0;  ///< How much of `destination` is filled.
};

/// No whole answer came.
class NetworkError : public UserError {
 public:
  NetworkError(std::string_view cause, bool was_sent)
      : UserError(ErrorCode::kStatementFailed, "{}", cause), was_sent_(was_sent) {}

  /// Whether the server may have acted on the request.
  bool was_sent() const { return was_sent_; }

 private:
  bool was_sent_;
};

/// Sends one request, and follows no redirect. Any thread may call.
HttpResponse Send(const HttpRequest& request);

/// Percent-encodes all but letters, digits, `-._~` and the characters of `kept`.
std::string UrlEncode(std::string_view text, std::string_view kept = {});

}  // namespace skep::net
