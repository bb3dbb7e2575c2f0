#include "fs/path.h"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <vector>

#include "base/environment.h"
#include "base/error.h"
#include "base/strings.h"
#include "fs/descriptor.h"
#include "fs/file_system.h"

namespace skep::fs {
namespace {

constexpr std::string_view kLocalPrefix = "file://";

struct Uri {
  std::string scheme;
  std::string_view authority;
  std::string_view path;
};

bool IsScheme(std::string_view text) {
  const auto is_scheme_char = [](unsigned char c) { return std::isalnum(c) != 0 || c == '+' || c == '-' || c == '.'; };
  return !text.empty() && std::ranges::all_of(text, is_scheme_char);
}

Uri ParseUri(std::string_view text) {
  if (text.empty()) throw UserError(ErrorCode::kGeneric, "a path cannot be an empty string");
  if (text.find('\0') != text.npos) throw UserError(ErrorCode::kGeneric, "a path cannot hold a NUL character");
  const size_t colon = text.find(":/");
  if (colon == text.npos || !IsScheme(text.substr(0, colon))) return {.path = text};

  Uri uri{.scheme = ToLower(text.substr(0, colon)), .path = text.substr(colon + 1)};
  if (uri.path.starts_with("//")) {
    const size_t end = std::min(uri.path.find('/', 2), uri.path.size());
    uri.authority = uri.path.substr(2, end - 2);
    uri.path = end < uri.path.size() ? uri.path.substr(end) : "/";
  }
  return uri;
}

std::string Normalize(std::string_view absolute) {
  std::string result;
  for (const std::string_view name : SplitAt(absolute, '/')) {
    if (name == "..") {
      if (!result.empty()) result.erase(result.rfind('/'));
    } else if (!name.empty() && name != ".") {
      result.append("/").append(name);
    }
  }
  return result.empty() ? "/" : result;
}

std::string NativeAbsolute(std::string_view path) {
  if (path.starts_with('/')) return Normalize(path);
  const std::unique_ptr<char, decltype(&std::free)> working_folder(getcwd(nullptr, 0), &std::free);
  if (!working_folder) throw SystemError("find the working folder for", path);
  return Normalize(Join(working_folder.get(), path));
}

std::string ResolveFileUri(const Uri& uri, std::string_view text) {
  if (!uri.authority.empty() && uri.authority != "localhost") {
    throw UserError(ErrorCode::kGeneric, "{} names the host `{}`", text, uri.authority)
        .WithHint(fmt::format("a local path takes three slashes: file:///{}{}", uri.authority, uri.path));
  }
  return LocalPath(NativeAbsolute(uri.path));
}

/// An alias is `host:port`, or `host` for any port, with or without `hdfs://`.
bool IsAlias(std::string_view authority, const Properties& settings) {
  const std::string_view host = authority.substr(0, authority.find(':'));
  return std::ranges::any_of(SplitAt(GetText(settings, "skep.fs.aliases"), ','), [&](std::string_view alias) {
    alias = Trim(alias);
    if (alias.find("://") != alias.npos) alias = ParseUri(alias).authority;
    return EqualsIgnoreCase(alias, authority) || EqualsIgnoreCase(alias, host);
  });
}

/// It goes into URLs, and into the catalog, where a key must never stand.
void RequirePlainAuthority(const Uri& uri) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-._:[]").find(c) != std::string_view::npos;
  };
  if (!uri.authority.empty() && std::ranges::all_of(uri.authority, is_plain)) return;
  throw UserError(ErrorCode::kGeneric, "a path on {} must start with the bare name of a host or bucket", uri.scheme)
      .WithHint(uri.authority.find('@') != uri.authority.npos ? "credentials belong in the settings" : "");
}

/// One spelling for each cluster, since locations are compared by name.
std::string ClusterRoot(const Uri& uri, const Uri& default_uri, const Properties& settings) {
  if (IsAlias(uri.authority, settings)) return "";
  RequirePlainAuthority(uri);
  if (settings.contains(fmt::format("dfs.ha.namenodes.{}", uri.authority)))
    return fmt::format("hdfs://{}", uri.authority);
  const bool lacks_port = uri.authority.find(':') == uri.authority.npos || uri.authority.ends_with(']');
  if (!lacks_port) return "hdfs://" + ToLower(uri.authority);
  const bool is_default =
      default_uri.scheme == "hdfs" && ToLower(default_uri.authority).starts_with(ToLower(uri.authority) + ':');
  return is_default ? ClusterRoot(default_uri, {}, settings) : fmt::format("hdfs://{}:8020", ToLower(uri.authority));
}

std::string ResolveRoot(const Uri& uri, std::string_view text, const Properties& settings) {
  const std::string_view default_text = Trim(GetText(settings, "fs.defaultFS", GetText(settings, "fs.default.name")));
  const Uri default_uri = default_text.empty() ? Uri{} : ParseUri(default_text);
  if (uri.scheme.empty() || (uri.scheme == "hdfs" && uri.authority.empty())) {
    const bool applies =
        !default_uri.scheme.empty() && (default_uri.scheme != "hdfs" || !default_uri.authority.empty());
    if (!applies) return "";
    return default_uri.scheme == "file" ? std::string(kLocalPrefix) : ResolveRoot(default_uri, default_text, settings);
  }
  if (uri.scheme == "hdfs") return ClusterRoot(uri, default_uri, settings);
  if (uri.scheme != "s3a" && uri.scheme != "s3" && uri.scheme != "s3n") {
    throw NotSupported(fmt::format("the file system `{}` in {}", uri.scheme, text));
  }
  RequirePlainAuthority(uri);
  return fmt::format("s3a://{}", uri.authority);
}

}  // namespace

std::string ResolvePath(std::string_view text, const Properties& settings) {
  const Uri uri = ParseUri(text);
  if (uri.scheme == "file") return ResolveFileUri(uri, text);
  return ResolveRoot(uri, text, settings) + (uri.path.starts_with('/')
                                                 ? Normalize(uri.path)
                                                 : Normalize(fmt::format("/user/{}/{}", UserName(), uri.path)));
}

std::string ResolveLocalPath(std::string_view text) {
  const Uri uri = ParseUri(text);
  if (!uri.scheme.empty() && uri.scheme != "file") {
    throw UserError(ErrorCode::kGeneric, "{} is not a local path", text);
  }
  return ResolveFileUri(uri, text);
}

std::string WarehouseFolder(const Properties& settings) {
  return ResolvePath(GetText(settings, "hive.metastore.warehouse.dir", "/user/hive/warehouse"), settings);
}

std::string DisplayPath(std::string_view path) {
  if (path.empty() || IsRemote(path)) return std::string(path);
  return fmt::format("{}{}", IsLocal(path) ? "file:" : "hdfs://", WithoutScheme(path));
}

std::string LocalPath(std::string_view native) { return fmt::format("{}{}", kLocalPrefix, native); }

bool IsLocal(std::string_view path) { return path.starts_with(kLocalPrefix); }

bool IsRemote(std::string_view path) { return !IsLocal(path) && !RootOf(path).empty(); }

size_t RequestsAtOnce(std::string_view path) { return IsRemote(path) ? kRemoteRequestsAtOnce : 1; }

std::string_view RootOf(std::string_view path) {
  const size_t colon = path.starts_with('/') ? path.npos : path.find("://");
  return colon == path.npos ? "" : path.substr(0, path.find('/', colon + 3));
}

std::string_view AuthorityOf(std::string_view path) { return BaseName(RootOf(path)); }

std::string_view WithoutScheme(std::string_view path) { return path.substr(RootOf(path).size()); }

std::string Join(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!path.ends_with('/') && !name.empty()) path += '/';
  return path.append(name);
}

std::string Parent(std::string_view path) {
  const size_t root_size = path.size() - WithoutScheme(path).size() + 1;
  return std::string(path.substr(0, std::max(path.rfind('/'), root_size)));
}

std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool IsWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

bool IsHidden(std::string_view name) { return name.starts_with('.') || name.starts_with('_'); }

bool IsChecksumFile(std::string_view path) { return BaseName(path).starts_with('.') && path.ends_with(".crc"); }

bool IsLzoIndex(std::string_view path) { return path.ends_with(".lzo.index"); }

std::string HomeFolder() {
  if (const std::string home = Environment("SKEP_HOME"); !home.empty()) return NativeAbsolute(home);
  if (const std::string home = Environment("HOME"); !home.empty()) return NativeAbsolute(Join(home, ".skep"));
  throw UserError(ErrorCode::kStatementFailed, "neither SKEP_HOME nor HOME is set")
      .WithHint("set SKEP_HOME to the folder that should hold the warehouse");
}

std::string UserName() {
  std::string name = Environment("HADOOP_USER_NAME");
  return name.empty() ? NameOfUser(geteuid()) : name;
}

std::string NameOfUser(uint32_t id) {
  passwd entry{};
  passwd* found = nullptr;
  std::vector<char> buffer(16384);
  getpwuid_r(id, &entry, buffer.data(), buffer.size(), &found);
  return found != nullptr ? found->pw_name : std::to_string(id);
}

}  // namespace skep::fs
