#include "flow/run/mail.h"

#include <fmt/ranges.h>
#include <simdutf.h>

#include <memory>

#include "flow/model.h"
#include "net/curl.h"

namespace skep::flow {
namespace {

// libcurl takes its numbers as `long`.
constexpr long kYes = 1;
constexpr long kTimeoutSeconds = 60;

/// RFC 2047: a header holds only ASCII, in words of at most 75 bytes.
std::string EncodedWords(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const size_t size = text.size() <= 39 ? text.size() : simdutf::trim_partial_utf8(text.data(), 39);
    std::string digits(simdutf::base64_length_from_binary(size), '\0');
    simdutf::binary_to_base64(text.data(), size, digits.data());
    words.push_back(fmt::format("=?UTF-8?B?{}?=", digits));
    text.remove_prefix(size);
  }
  return fmt::to_string(fmt::join(words, " "));
}

/// Reaches the server and logs in, and then does what `curl` has been told.
void Converse(net::Curl& curl, const Properties& settings) {
  const std::string url(GetText(settings, "skep.mail.url"));
  if (!url.starts_with("smtp://") && !url.starts_with("smtps://"))
    throw Problem("set `skep.mail.url` in hive-site.xml to smtp://HOST:PORT or smtps://HOST:PORT");
  const std::string user(GetText(settings, "skep.mail.user"));
  const std::string password(GetText(settings, "skep.mail.password"));
  const std::string authorities(GetText(settings, "skep.mail.ca.file"));
  curl.Set(CURLOPT_URL, url.c_str());
  curl.Set(CURLOPT_PROTOCOLS_STR, "smtp,smtps");
  curl.Set(CURLOPT_TIMEOUT, kTimeoutSeconds);
  curl.Set(CURLOPT_FORBID_REUSE, kYes);
  if (!authorities.empty()) curl.Set(CURLOPT_CAINFO, authorities.c_str());
  if (!user.empty()) {
    curl.Set(CURLOPT_USE_SSL, long{CURLUSESSL_ALL});  // A password never travels in the clear.
    curl.Set(CURLOPT_USERNAME, user.c_str());
    curl.Set(CURLOPT_PASSWORD, password.c_str());
  }
  if (const CURLcode code = curl.Perform(); code != CURLE_OK) throw Problem("{}", curl.Explain(code));
}

}  // namespace

void GreetMailServer(const Properties& settings) {
  net::Curl curl;
  curl.Set(CURLOPT_CUSTOMREQUEST, "NOOP");
  curl.Set(CURLOPT_NOBODY, kYes);
  Converse(curl, settings);
}

void SendMail(const Mail& mail, const Properties& settings) {
  const std::string_view user = GetText(settings, "skep.mail.user");
  const std::string sender(GetText(settings, "skep.mail.sender", user.empty() ? "skep@localhost" : user));

  net::CurlList recipients;
  for (const std::string& address : mail.recipients) recipients.Add(address);
  net::CurlList headers;
  headers.Add("Date: " + FormatTime(Now(), "EEE, d MMM yyyy HH:mm:ss Z"));
  headers.Add("From: " + sender);
  headers.Add(fmt::format("To: {}", fmt::join(mail.recipients, ", ")));
  headers.Add("Subject: " + EncodedWords(mail.subject));

  net::Curl curl;
  const std::unique_ptr<curl_mime, void (*)(curl_mime*)> message(SKEP_CURL(mime_init)(curl.get()),
                                                                 SKEP_CURL(mime_free));
  curl_mimepart* part = SKEP_CURL(mime_addpart)(message.get());
  SKEP_CURL(mime_data)(part, mail.body.data(), mail.body.size());
  SKEP_CURL(mime_type)(part, "text/plain; charset=utf-8");
  SKEP_CURL(mime_encoder)(part, "base64");

  curl.Set(CURLOPT_MAIL_FROM, sender.c_str());
  curl.Set(CURLOPT_MAIL_RCPT, recipients.get());
  curl.Set(CURLOPT_MAIL_RCPT_ALLOWFAILS, kYes);  // One stale address must not silence the alert for all.
  curl.Set(CURLOPT_HTTPHEADER, headers.get());
  curl.Set(CURLOPT_MIMEPOST, message.get());
  Converse(curl, settings);
}

}  // namespace skep::flow
