#include <algorithm>
#include <ctime>
#include <map>
#include <ranges>
#include <sstream>

#include "base/parallel.h"
#include "base/percent.h"
#include "base/stable_hash.h"
#include "fs/object_store.h"
#include "fs/path.h"
#include "fs/remote/remote_file_system.h"
#include "fs/remote/s3_client.h"

namespace skep::fs {
namespace {

constexpr size_t kPartsAtOnce = 4;
constexpr uint64_t kMostParts = 10'000;

uint64_t IdOf(std::string_view entity_tag) {
  std::string unquoted(entity_tag);
  std::erase(unquoted, '"');
  return StableHash(unquoted);
}

int64_t Milliseconds(const char* text, const char* pattern) {
  std::tm parts{};
  return strptime(text, pattern, &parts) != nullptr ? int64_t{timegm(&parts)} * 1000 : 0;
}

FileInfo Folder(std::string path) { return {.path = std::move(path), .is_directory = true, .permissions = 0777}; }

FileInfo File(std::string path, uint64_t size, int64_t modified_ms, std::string_view entity_tag) {
  return {
      .path = std::move(path), .size = size, .modified_ms = modified_ms, .permissions = 0666, .id = IdOf(entity_tag)};
}

/// A key may have `//` or `/../` in it. No path names such an object, and a request for it would reach another.
bool IsCanonical(const std::string& path) {
  const std::string names = Join(WithoutScheme(path), "x");
  return names.find("//") == names.npos && names.find("/./") == names.npos && names.find("/../") == names.npos;
}

UserError CannotAppend(std::string_view path) {
  return {ErrorCode::kStatementFailed, "cannot append to {}: S3 writes only whole files", path};
}

class WholeFile final : public OutputFile {
 public:
  explicit WholeFile(std::string path) : path_(std::move(path)) {}
  void Append(std::string_view /*bytes*/) override { throw CannotAppend(path_); }

 private:
  std::string path_;
};

class S3 final : public RemoteFileSystem, public ObjectStore {
 public:
  S3(const std::string& root, const Properties& settings) : root_(root), client_(AuthorityOf(root), settings) {}

  std::optional<FileInfo> Stat(const std::string& path) override {
    if (std::optional<FileInfo> file = StatObject(path)) return file;
    const bool is_folder = !ListBelow(path, Extent::kAny).empty() || BaseName(path).empty();
    return is_folder ? std::optional(Folder(path)) : std::nullopt;
  }

  std::vector<FileInfo> List(const std::string& path) override {
    std::vector<FileInfo> entries = ListBelow(path, Extent::kEntries);
    std::erase_if(entries, [&](const FileInfo& entry) { return entry.path == path; });  // Its own marker.
    return entries;
  }

  std::vector<FileInfo> Objects(const std::string& path) override {
    if (std::optional<FileInfo> file = StatObject(path)) return {std::move(*file)};
    return ListBelow(path, Extent::kTree);
  }

  void Download(const FileInfo& file, uint64_t offset, std::span<char> buffer) override {
    const net::HttpResponse response =
        client_.Send({.action = "read",
                      .path = file.path,
                      .headers = {fmt::format("Range: bytes={}-{}", offset, offset + buffer.size() - 1)},
                      .destination = buffer});
    const bool is_range = response.headers.contains("content-range") || offset == 0;
    if (is_range && IdOf(GetText(response.headers, "etag")) == file.id) return;
    throw UserError(ErrorCode::kStatementFailed, "{} changed while it was being read", file.path);
  }

  void Upload(InputFile& source, uint64_t size, const std::string& to) override {
    Put(to, size, [&](S3Client::Request request, uint64_t offset, uint64_t part_size) {
      request.body = BodyOf(source, offset, part_size);
      return std::string(GetText(client_.Send(request).headers, "etag"));
    });
  }

  void CopyObject(const FileInfo& from, const std::string& to) override {
    Put(to, from.size, [&](S3Client::Request request, uint64_t offset, uint64_t part_size) {
      request.headers = {
          fmt::format("x-amz-copy-source: /{}{}", AuthorityOf(root_), net::UrlEncode(WithoutScheme(from.path), "/"))};
      if (part_size < from.size) {
        request.headers.push_back(fmt::format("x-amz-copy-source-range: bytes={}-{}", offset, offset + part_size - 1));
      }
      return std::string(client_.Ask(request).document_element().child_value("ETag"));
    });
  }

  void DeleteObject(const std::string& path) override {
    client_.Send({.action = "delete", .path = path, .method = "DELETE", .may_be_missing = true});
  }

  void DeleteEmptyFolders(const std::set<std::string>& folders) override {
    std::map<ptrdiff_t, std::vector<std::string>, std::greater<>> levels;
    for (const std::string& folder : folders) levels[std::ranges::count(folder, '/')].push_back(folder);
    for (const auto& [depth, level] : levels) {
      ParallelFor(level.size(), kRemoteRequestsAtOnce, [&](size_t i) {
        if (!BaseName(level[i]).empty() && List(level[i]).empty()) DeleteObject(level[i] + '/');
      });
    }
  }

  void Copy(const std::string& from, const std::string& to) override { CopyObject(RequireFile(from), to); }

  std::unique_ptr<OutputFile> Create(const std::string& path) override {
    client_.Send({.action = "write", .path = path, .method = "PUT"});
    return std::make_unique<WholeFile>(path);
  }

  std::unique_ptr<OutputFile> OpenToAppend(const std::string& path) override { throw CannotAppend(path); }

  void MakeFolders(const std::string& path) override {
    if (!BaseName(path).empty()) client_.Send({.action = "make the folder", .path = path + '/', .method = "PUT"});
  }

  bool CanMove(const std::string& path, const std::string& /*folder*/) override { return !BaseName(path).empty(); }

  /// Not atomic, so only for `skep fs`. All is copied before anything is deleted.
  bool Rename(const std::string& from, const std::string& to) override {
    if (Stat(to)) return false;
    const std::vector<FileInfo> objects = Objects(from);
    ParallelFor(objects.size(), kRemoteRequestsAtOnce, [&](size_t i) {
      const std::string target = to + objects[i].path.substr(from.size());
      objects[i].is_directory ? MakeFolders(target) : CopyObject(objects[i], target);
    });
    DeleteAll(from, objects);
    return true;
  }

  void Remove(const std::string& path) override { DeleteAll(path, Objects(path)); }

  void SetPermissions(const std::string& /*path*/, uint32_t /*permissions*/) override {}  // As in Hadoop.

 private:
  enum class Extent : uint8_t { kAny, kEntries, kTree };
  /// Sends a range of the file as `request`, and returns its entity tag.
  using PartSender = std::function<std::string(S3Client::Request request, uint64_t offset, uint64_t size)>;

  std::optional<FileInfo> StatObject(const std::string& path) {
    if (BaseName(path).empty()) return std::nullopt;
    net::HttpResponse response =
        client_.Send({.action = "look up", .path = path, .method = "HEAD", .may_be_missing = true});
    if (!response.ok()) return std::nullopt;
    return File(path, GetInteger(response.headers, "content-length", 0),
                Milliseconds(response.headers["last-modified"].c_str(), "%a, %d %b %Y %H:%M:%S"),
                response.headers["etag"]);
  }

  std::vector<FileInfo> ListBelow(const std::string& path, Extent extent) {
    const std::string prefix = Join(WithoutScheme(path), "x").substr(1);
    const std::string query =
        fmt::format("list-type=2&encoding-type=url&prefix={}{}{}",
                    net::UrlEncode(std::string_view(prefix).substr(0, prefix.size() - 1)),
                    extent == Extent::kTree ? "" : "&delimiter=%2F", extent == Extent::kAny ? "&max-keys=2" : "");
    std::vector<FileInfo> entries;
    for (std::string next;;) {
      const pugi::xml_document page =
          client_.Ask({.action = "list", .path = path, .query = query + next, .is_for_bucket = true});
      const pugi::xml_node result = page.document_element();
      AddEntries(result, entries);
      const std::string_view token = result.child_value("NextContinuationToken");
      if (!result.child("IsTruncated").text().as_bool() || (extent == Extent::kAny && !entries.empty())) break;
      if (token.empty()) throw UserError(ErrorCode::kStatementFailed, "cannot list {}: the server cut it short", path);
      next = "&continuation-token=" + net::UrlEncode(token);
    }
    std::ranges::sort(entries, {}, &FileInfo::path);
    return entries;
  }

  void AddEntries(const pugi::xml_node& result, std::vector<FileInfo>& entries) const {
    const bool is_encoded = !result.child("EncodingType").empty();
    for (const pugi::xml_node entry : result.children()) {
      const std::string_view kind = entry.name();
      if (kind != "Contents" && kind != "CommonPrefixes") continue;
      const char* key = entry.child_value(kind == "Contents" ? "Key" : "Prefix");
      const std::string path = fmt::format("{}/{}", root_, is_encoded ? PercentDecode(key, Plus::kSpace) : key);
      if (!IsCanonical(path)) continue;
      entries.push_back(path.ends_with('/') ? Folder(path.substr(0, path.size() - 1))
                                            : File(path, entry.child("Size").text().as_ullong(),
                                                   Milliseconds(entry.child_value("LastModified"), "%Y-%m-%dT%H:%M:%S"),
                                                   entry.child_value("ETag")));
    }
  }

  /// The object appears only when all of its parts are there.
  void Put(const std::string& path, uint64_t size, const PartSender& send) {
    const auto request = [&](std::string method, std::string query) {
      return S3Client::Request{.action = "write", .path = path, .method = std::move(method), .query = std::move(query)};
    };
    const uint64_t part_size = std::max(client_.settings().part_bytes, (size / kMostParts) + 1);
    if (size <= part_size) {
      send(request("PUT", ""), 0, size);
      return;
    }
    const std::string upload =
        "uploadId=" +
        net::UrlEncode(client_.Ask(request("POST", "uploads=")).document_element().child_value("UploadId"));
    try {
      std::vector<std::string> tags((size + part_size - 1) / part_size);
      ParallelFor(tags.size(), kPartsAtOnce, [&](size_t i) {
        tags[i] = send(request("PUT", fmt::format("partNumber={}&{}", i + 1, upload)), i * part_size,
                       std::min(part_size, size - (i * part_size)));
      });
      const std::string parts = PartList(tags);
      S3Client::Request complete = request("POST", upload);
      complete.body = net::Body::Of(parts);
      client_.Ask(complete);
    } catch (const UserError&) {
      Abandon(request("DELETE", upload));
      throw;
    }
  }

  static std::string PartList(const std::vector<std::string>& tags) {
    pugi::xml_document document;
    pugi::xml_node list = document.append_child("CompleteMultipartUpload");
    for (size_t i = 0; i < tags.size(); ++i) {
      pugi::xml_node part = list.append_child("Part");
      part.append_child("PartNumber").text() = i + 1;
      part.append_child("ETag").text() = tags[i].c_str();
    }
    std::ostringstream xml;
    document.save(xml, "", pugi::format_raw);
    return xml.str();
  }

  /// Parts cost money until their upload is ended.
  void Abandon(const S3Client::Request& abort) {
    try {
      client_.Send(abort);
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): the failure of the upload is the one to report.
    }
  }

  void DeleteAll(const std::string& top, const std::vector<FileInfo>& objects) {
    ParallelFor(objects.size(), kRemoteRequestsAtOnce, [&](size_t i) {
      if (!objects[i].is_directory) DeleteObject(objects[i].path);
    });
    if (objects.size() == 1 && objects[0].path == top && !objects[0].is_directory) return;
    std::set<std::string> folders;
    CollectLeftFolders(top, folders);
    DeleteEmptyFolders(folders);
  }

  /// By listing them, since a server with real folders shows the empty ones in no other way.
  void CollectLeftFolders(const std::string& top, std::set<std::string>& folders) {
    for (std::vector<std::string> level = {top}; !level.empty();) {
      folders.insert(level.begin(), level.end());
      std::vector<std::vector<FileInfo>> listings(level.size());
      ParallelFor(level.size(), kRemoteRequestsAtOnce, [&](size_t i) { listings[i] = List(level[i]); });
      level.clear();
      for (const FileInfo& entry : listings | std::views::join) {
        if (entry.is_directory) level.push_back(entry.path);
      }
    }
  }

  std::string root_;
  S3Client client_;
};

}  // namespace

std::shared_ptr<RemoteFileSystem> MakeS3(const std::string& root, const Properties& settings) {
  return std::make_shared<S3>(root, settings);
}

}  // namespace skep::fs
