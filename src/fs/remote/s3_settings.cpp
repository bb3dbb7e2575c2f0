#include "fs/remote/s3_settings.h"

#include <algorithm>
#include <fstream>

#include "base/environment.h"
#include "base/error.h"
#include "base/strings.h"

namespace skep::fs {
namespace {

constexpr uint64_t kSmallestPart = uint64_t{5} << 20;  // S3's limits.
constexpr uint64_t kLargestPart = uint64_t{5} << 30;

/// The chosen profile's lines of `key = value`. The credentials file wins over the configuration file.
Properties ReadProfile() {
  const std::string name = Environment("AWS_PROFILE", "default");
  const std::string folder = Environment("HOME") + "/.aws";
  Properties profile;
  for (const std::string& path : {Environment("AWS_CONFIG_FILE", folder + "/config"),
                                  Environment("AWS_SHARED_CREDENTIALS_FILE", folder + "/credentials")}) {
    std::ifstream file(path);
    bool is_chosen = false;
    for (std::string line; std::getline(file, line);) {
      const std::string_view text = Trim(line);
      if (const size_t equals = text.find('='); equals != text.npos) {
        if (is_chosen) profile[ToLower(Trim(text.substr(0, equals)))] = Trim(text.substr(equals + 1));
      } else if (text.ends_with(']')) {
        is_chosen = text.ends_with(fmt::format("[{}]", name)) || text.ends_with(fmt::format("[profile {}]", name));
      }
    }
  }
  return profile;
}

/// `fs.s3a.bucket.NAME.key` wins over `fs.s3a.key`. The result has the bare keys.
Properties OptionsOf(std::string_view bucket, const Properties& settings) {
  Properties options;
  for (const std::string& prefix : {std::string("fs.s3a."), fmt::format("fs.s3a.bucket.{}.", bucket)}) {
    for (const auto& [key, value] : settings) {
      if (key.starts_with(prefix) && !Trim(value).empty()) options[key.substr(prefix.size())] = Trim(value);
    }
  }
  return options;
}

/// The three belong together, so all come from the first source that has a key.
void FindCredentials(S3Settings& s3, const Properties& options, const Properties& profile) {
  const auto take = [&](std::string_view id, std::string_view secret, std::string_view token) {
    if (!s3.key_id.empty() || id.empty() || secret.empty()) return;
    s3.key_id = id;
    s3.secret = secret;
    s3.session_token = token;
  };
  take(GetText(options, "access.key"), GetText(options, "secret.key"), GetText(options, "session.token"));
  take(Environment("AWS_ACCESS_KEY_ID"), Environment("AWS_SECRET_ACCESS_KEY"), Environment("AWS_SESSION_TOKEN"));
  take(GetText(profile, "aws_access_key_id"), GetText(profile, "aws_secret_access_key"),
       GetText(profile, "aws_session_token"));
  if (!s3.key_id.empty()) return;
  throw UserError(ErrorCode::kStatementFailed, "there are no credentials for s3a://{}", s3.bucket)
      .WithHint(
          "set fs.s3a.access.key and fs.s3a.secret.key, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or put them in "
          "~/.aws/credentials");
}

}  // namespace

std::string S3Settings::Url(std::string_view actual_region) const {
  std::string url = !endpoint.empty() ? endpoint
                                      : fmt::format("https://s3.{}.amazonaws.com{}", actual_region,
                                                    actual_region.starts_with("cn-") ? ".cn" : "");
  return path_style ? fmt::format("{}/{}", url, bucket) : url.insert(url.find("://") + 3, bucket + '.');
}

S3Settings ReadS3Settings(std::string_view bucket, const Properties& settings) {
  const Properties options = OptionsOf(bucket, settings);
  const Properties profile = ReadProfile();
  const auto choose = [&](std::string_view option, const char* variable, std::string_view key, std::string_view last) {
    return std::string(GetText(options, option, Environment(variable, GetText(profile, key, last))));
  };
  S3Settings s3{.bucket = std::string(bucket),
                .endpoint = choose("endpoint", "AWS_ENDPOINT_URL", "endpoint_url", ""),
                .region = choose("endpoint.region", "AWS_REGION", "region", "us-east-1"),
                .part_bytes = std::clamp(GetBytes(options, "multipart.size", 64 << 20), kSmallestPart, kLargestPart)};
  while (s3.endpoint.ends_with('/')) s3.endpoint.pop_back();
  if (!s3.endpoint.empty() && s3.endpoint.find("://") == std::string::npos) {
    s3.endpoint.insert(0, GetBool(options, "connection.ssl.enabled", true) ? "https://" : "http://");
  }
  // A bucket's name cannot go in front of an IP address, and a dot in it would not fit the server's certificate.
  const std::string_view host =
      s3.endpoint.empty() ? "s3" : std::string_view(s3.endpoint).substr(s3.endpoint.find("://"));
  s3.path_style = GetBool(options, "path.style.access", false) ||
                  host.find_first_not_of("0123456789.:/") == host.npos || bucket.find('.') != bucket.npos;
  if (!GetText(options, "aws.credentials.provider").ends_with(".AnonymousAWSCredentialsProvider")) {
    FindCredentials(s3, options, profile);
  }
  return s3;
}

}  // namespace skep::fs
