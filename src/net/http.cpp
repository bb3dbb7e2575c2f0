#include "net/http.h"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <exception>
#include <memory>

#include "base/strings.h"
#include "net/curl.h"

namespace skep::net {
namespace {

constexpr long kBufferBytes = 1 << 20;
constexpr size_t kLongestBody = size_t{1} << 30;

class Exchange {
 public:
  explicit Exchange(const HttpRequest& request) : request_(request) {
    curl_.Set(CURLOPT_URL, request.url.c_str());
    curl_.Set(CURLOPT_PROTOCOLS_STR, "http,https");
    curl_.Set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    curl_.Set(CURLOPT_NOBODY, request.method == "HEAD" ? 1L : 0L);
    curl_.Set(CURLOPT_WRITEDATA, this);
    curl_.Set(CURLOPT_WRITEFUNCTION, &Callback<&Exchange::Receive>);
    if (!request.destination.empty()) curl_.Set(CURLOPT_BUFFERSIZE, kBufferBytes);
    if (request.method == "PUT" || request.method == "POST") OfferBody();
    if (!request.login.empty()) curl_.Set(CURLOPT_USERPWD, request.login.c_str());
    if (const std::string& trusted = request.trusted_certificates; !trusted.empty()) {
      curl_blob blob{const_cast<char*>(trusted.data()), trusted.size(), CURL_BLOB_NOCOPY};
      curl_.Set(CURLOPT_CAINFO_BLOB, &blob);
    }
    if (request.aws_key) Sign(*request.aws_key);
    for (const std::string& header : request.headers) headers_.Add(header);
    curl_.Set(CURLOPT_HTTPHEADER, headers_.get());
  }

  HttpResponse Perform() {
    const CURLcode code = curl_.Perform();
    if (failure_) std::rethrow_exception(failure_);
    if (code != CURLE_OK) throw NetworkError(curl_.Explain(code), Number(CURLINFO_REQUEST_SIZE) > 0);
    response_.status = static_cast<int>(Number(CURLINFO_RESPONSE_CODE));
    curl_header* header = nullptr;
    while ((header = SKEP_CURL(easy_nextheader)(curl_.get(), CURLH_HEADER, -1, header)) != nullptr) {
      response_.headers[ToLower(header->name)] = header->value;
    }
    return std::move(response_);
  }

 private:
  /// An exception must not pass through libcurl.
  template <size_t (Exchange::*kMethod)(std::span<char>)>
  static size_t Callback(char* bytes, size_t /*one*/, size_t size, void* context) {
    auto& self = *static_cast<Exchange*>(context);
    try {
      return (self.*kMethod)({bytes, size});
    } catch (...) {
      self.failure_ = std::current_exception();
      return CURL_READFUNC_ABORT;
    }
  }

  void OfferBody() {
    curl_.Set(CURLOPT_UPLOAD, 1L);
    curl_.Set(CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(request_.body.size));
    curl_.Set(CURLOPT_READDATA, this);
    curl_.Set(CURLOPT_READFUNCTION, &Callback<&Exchange::Supply>);
    if (request_.body.size > kBufferBytes) curl_.Set(CURLOPT_UPLOAD_BUFFERSIZE, kBufferBytes);
    // libcurl starts again by itself if a connection that it kept has been closed.
    curl_.Set(CURLOPT_SEEKDATA, this);
    curl_.Set(
        CURLOPT_SEEKFUNCTION, +[](void* context, curl_off_t offset, int /*from_start*/) {
          static_cast<Exchange*>(context)->sent_ = offset;
          return CURL_SEEKFUNC_OK;
        });
  }

  void Sign(const AwsKey& key) {
    curl_.Set(CURLOPT_AWS_SIGV4, fmt::format("aws:amz:{}:s3", key.region).c_str());
    curl_.Set(CURLOPT_USERNAME, key.id.c_str());
    curl_.Set(CURLOPT_PASSWORD, key.secret.c_str());
  }

  size_t Supply(std::span<char> buffer) {
    const size_t size = std::min<uint64_t>(buffer.size(), request_.body.size - sent_);
    if (size > 0) request_.body.fill(sent_, buffer.first(size));
    sent_ += size;
    return size;
  }

  size_t Receive(std::span<char> bytes) {
    response_.status = static_cast<int>(Number(CURLINFO_RESPONSE_CODE));
    if (response_.ok() && !request_.destination.empty()) {
      const std::span<char> room = request_.destination.subspan(response_.received);
      const size_t size = std::min(bytes.size(), room.size());
      std::copy_n(bytes.data(), size, room.data());
      response_.received += size;
    } else if (response_.body.size() < kLongestBody) {
      response_.body.append(bytes.data(), bytes.size());
    } else {
      throw UserError(ErrorCode::kStatementFailed, "an answer over HTTP is longer than the limit of 1 GiB");
    }
    return bytes.size();
  }

  long Number(CURLINFO what) const {
    long number = 0;
    SKEP_CURL(easy_getinfo)(curl_.get(), what, &number);
    return number;
  }

  const HttpRequest& request_;
  CurlList headers_;
  Curl curl_;
  HttpResponse response_;
  uint64_t sent_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

Body Body::Of(std::string_view bytes) {
  return {bytes.size(),
          [bytes](uint64_t offset, std::span<char> buffer) { bytes.copy(buffer.data(), buffer.size(), offset); }};
}

HttpResponse Send(const HttpRequest& request) { return Exchange(request).Perform(); }

std::string UrlEncode(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) || std::string_view("-._~").find(c) != text.npos;
    encoded += is_plain || kept.find(c) != kept.npos ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace skep::net
