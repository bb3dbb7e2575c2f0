#include "flow/files.h"

#include <fcntl.h>
#include <simdutf.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "fs/descriptor.h"
#include "fs/local_file.h"

namespace skep::flow {
namespace {

constexpr int64_t kMaxLogPiece = 4 << 20;

int64_t SizeOf(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 ? status.st_size : 0;
}

std::string ReadPart(const std::string& path, int64_t offset, int64_t length) {
  std::string bytes(length, '\0');
  bytes.resize(fs::OpenLocalFile(path)->ReadAt(offset, bytes));
  return bytes;
}

void Write(const std::string& path, int flags, std::string_view bytes) {
  const fs::Descriptor file(path, O_WRONLY | O_CREAT | flags);
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(file.number(), bytes.data(), bytes.size()));
    if (count < 0) throw fs::SystemError("write", path);
    bytes.remove_prefix(count);
  }
}

}  // namespace

std::string ReadFile(const std::string& path, size_t limit) {
  const int64_t size = SizeOf(path);
  if (std::cmp_greater(size, limit)) throw Problem("the file is larger than {} MiB", limit >> 20);
  return ReadPart(path, 0, size);
}

void WriteFile(const std::string& path, std::string_view bytes) { Write(path, O_TRUNC, bytes); }

void RemoveFolder(const std::string& path) {
  std::error_code ignored;  // What cannot be removed only takes up room.
  std::filesystem::remove_all(path, ignored);
}

void AppendToLog(const std::string& path, std::string_view line) {
  // A job's last line may lack its end.
  const bool is_open = ReadLogFile(path, -1, 1).text.find_first_not_of('\n') == 0;
  Write(path, O_APPEND, fmt::format("{}[{}] {}\n", is_open ? "\n" : "", FormatTime(Now()), line));
}

LogPiece ReadLogFile(const std::string& path, int64_t offset, int64_t length) {
  LogPiece piece{.size = SizeOf(path)};
  piece.offset = std::clamp<int64_t>(offset < 0 ? piece.size + offset : offset, 0, piece.size);
  length = std::clamp<int64_t>(length, 0, std::min(kMaxLogPiece, piece.size - piece.offset));
  if (length == 0) return piece;
  piece.text = ReadPart(path, piece.offset, length);
  // Nothing at all would leave the reader stuck at this offset.
  if (const size_t whole = simdutf::trim_partial_utf8(piece.text.data(), piece.text.size())) piece.text.resize(whole);
  return piece;
}

}  // namespace skep::flow
