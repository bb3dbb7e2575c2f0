#include "fs/listing.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "fs/links.h"
#include "fs/path.h"
#include "fs/wildcard.h"

namespace skep::fs {
namespace {

void CollectDataFiles(FileSystem& files, FileInfo entry, std::vector<FileInfo>& found) {
  if (!entry.is_directory) {
    found.push_back(std::move(entry));
    return;
  }
  for (FileInfo& child : files.List(entry.path)) {
    if (!IsHidden(BaseName(child.path))) CollectDataFiles(files, std::move(child), found);
  }
}

/// Where the first group of alternatives has its opening brace, its commas and its closing brace; empty if none.
std::vector<size_t> FindAlternatives(std::string_view pattern) {
  std::vector<size_t> marks;
  int depth = 0;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '\\') ++i;
    if (c == '{') ++depth;
    if (depth == 1 && (c == '{' || c == ',' || c == '}')) marks.push_back(i);
    if (c == '}' && depth == 1) return marks;
    if (c == '}' && depth > 1) --depth;
  }
  return {};
}

void ExpandAlternatives(const std::string& pattern, std::vector<std::string>& patterns) {
  constexpr size_t kMaxPatterns = 100'000;
  const std::vector<size_t> marks = FindAlternatives(pattern);
  if (marks.empty()) patterns.push_back(pattern);
  if (patterns.size() > kMaxPatterns) {
    throw UserError(ErrorCode::kStatementFailed, "a file pattern has more than {} alternatives", kMaxPatterns);
  }
  for (size_t i = 1; i < marks.size(); ++i) {
    const std::string choice = pattern.substr(marks[i - 1] + 1, marks[i] - marks[i - 1] - 1);
    ExpandAlternatives(pattern.substr(0, marks.front()) + choice + pattern.substr(marks.back() + 1), patterns);
  }
}

void CollectMatches(FileSystem& files, const std::string& path, std::span<const std::string_view> names,
                    std::vector<FileInfo>& found) {
  if (names.empty()) {
    if (auto entry = files.Stat(path)) found.push_back(std::move(*entry));
    return;
  }
  const std::string name(names.front());
  if (name == "." || name == "..") return;  // Only braces can have put these here.
  if (name.find_first_of("*?[\\") == name.npos) {
    CollectMatches(files, Join(path, name), names.subspan(1), found);
    return;
  }
  for (const FileInfo& child : files.List(path)) {
    if (MatchesWildcard(name, BaseName(child.path))) {
      CollectMatches(files, child.path, names.subspan(1), found);
    }
  }
}

}  // namespace

std::vector<FileInfo> ListDataFiles(FileSystem& files, const std::string& location) {
  std::vector<FileInfo> found;
  if (auto entry = files.Stat(location)) CollectDataFiles(files, std::move(*entry), found);
  return found;
}

std::vector<FileInfo> Glob(FileSystem& files, const std::string& pattern) {
  constexpr size_t kMaxBytes = 32 << 10;
  if (pattern.size() > kMaxBytes) {
    throw UserError(ErrorCode::kStatementFailed, "a file pattern is longer than {} bytes", kMaxBytes);
  }
  std::vector<std::string> patterns;
  ExpandAlternatives(std::string(WithoutScheme(pattern)), patterns);
  std::vector<FileInfo> found;
  for (const std::string& plain : patterns) {
    CollectMatches(files, fmt::format("{}/", RootOf(pattern)), SplitAt(plain, '/'), found);
  }
  std::ranges::sort(found, {}, &FileInfo::path);
  found.erase(std::ranges::unique(found, {}, &FileInfo::path).begin(), found.end());
  return found;
}

FileInfo NearestExisting(FileSystem& files, std::string path) {
  for (;; path = Parent(path)) {
    if (auto entry = files.Stat(path)) return *entry;
    if (BaseName(path).empty()) throw UserError(ErrorCode::kStatementFailed, "{} is gone", TrueName(files, path));
  }
}

std::string TrueName(FileSystem& files, const std::string& path) {
  return IsRemote(path) ? path : LocalPath(LinkFollower().Follow(files.NativePath(path)).end);
}

void CopyTrees(FileSystem& files, const std::vector<TreeCopy>& trees) {
  std::vector<TreeCopy> leaves;  // Copying a file makes the folders above it.
  const std::function<void(const FileInfo&, const std::string&)> collect = [&](const FileInfo& from,
                                                                               const std::string& to) {
    const std::vector<FileInfo> children = from.is_directory ? files.List(from.path) : std::vector<FileInfo>();
    if (children.empty()) leaves.push_back({from, to});
    for (const FileInfo& child : children) collect(child, Join(to, BaseName(child.path)));
  };
  for (const auto& [from, to] : trees) collect(from, to);
  ParallelFor(leaves.size(), kRemoteRequestsAtOnce / 2, [&](size_t i) {
    const auto& [from, to] = leaves[i];
    from.is_directory ? files.MakeFolders(to) : files.Copy(from.path, to);
  });
}

void ReadInPieces(InputFile& file, const std::function<void(std::string_view)>& consume, uint64_t offset,
                  uint64_t limit) {
  std::string buffer(std::min<uint64_t>(limit, 1 << 20), '\0');
  while (const size_t count = file.ReadAt(offset, {buffer.data(), std::min<uint64_t>(limit, buffer.size())})) {
    consume({buffer.data(), count});
    offset += count;
    limit -= count;
  }
}

std::string ReadFile(FileSystem& files, const std::string& path) {
  const auto file = files.Open(path);
  std::string bytes(files.Stat(path).value_or(FileInfo{}).size, '\0');
  bytes.resize(file->ReadAt(0, bytes));
  return bytes;
}

}  // namespace skep::fs
