#include "fs/local_file.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "fs/descriptor.h"

namespace skep::fs {
namespace {

constexpr int kCreateNew = O_WRONLY | O_CREAT | O_EXCL;

/// Only a hint: the sync that follows reports any failure.
void StartWriteBack(const Descriptor& file, off_t begin, off_t end) {
  // A page that is still filling would be written twice, and the next append might have to wait for it.
  constexpr off_t kPage = 4096;
  begin -= begin % kPage;
  end -= end % kPage;
  if (end > begin) sync_file_range(file.number(), begin, end - begin, SYNC_FILE_RANGE_WRITE);
}

class LocalInputFile final : public InputFile {
 public:
  explicit LocalInputFile(const std::string& path) : path_(path), file_(path, O_RDONLY) {}

  size_t ReadAt(uint64_t offset, std::span<char> buffer) override {
    size_t done = 0;
    while (done < buffer.size()) {
      const ssize_t count = pread(file_.number(), &buffer[done], buffer.size() - done, offset + done);
      if (count == 0) break;
      if (count > 0) done += count;
      if (count < 0 && errno != EINTR) throw SystemError("read", path_);
    }
    return done;
  }

 private:
  std::string path_;
  Descriptor file_;
};

class LocalOutputFile final : public OutputFile {
 public:
  LocalOutputFile(const std::string& path, int flags) : path_(path) { const Descriptor created(path, flags); }

  void Append(std::string_view bytes) override {
    const Descriptor file(path_, O_WRONLY | O_APPEND);
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t count = write(file.number(), rest.data(), rest.size());
      if (count > 0) rest.remove_prefix(count);
      if (count < 0 && errno != EINTR) throw SystemError("write", path_);
    }
    const off_t end = lseek(file.number(), 0, SEEK_CUR);
    StartWriteBack(file, end - std::ssize(bytes), end);
  }

 private:
  std::string path_;
};

}  // namespace

std::unique_ptr<InputFile> OpenLocalFile(const std::string& path) { return std::make_unique<LocalInputFile>(path); }

std::unique_ptr<OutputFile> CreateLocalFile(const std::string& path) {
  return std::make_unique<LocalOutputFile>(path, kCreateNew);
}

std::unique_ptr<OutputFile> AppendToLocalFile(const std::string& path) {
  return std::make_unique<LocalOutputFile>(path, O_WRONLY | O_CREAT);
}

void CopyLocalFile(const std::string& from, const std::string& to) {
  constexpr size_t kPiece = 8 << 20;  // One piece is on its way to disk while the next is copied.
  const Descriptor source(from, O_RDONLY);
  const Descriptor target(to, kCreateNew);
  for (off_t size = 0;;) {
    // copy_file_range shares blocks where the file system can, but refuses to cross from one to another.
    ssize_t count = copy_file_range(source.number(), nullptr, target.number(), nullptr, kPiece, 0);
    if (count < 0) count = sendfile(target.number(), source.number(), nullptr, kPiece);
    if (count < 0) count = splice(source.number(), nullptr, target.number(), nullptr, kPiece, 0);  // From a pipe.
    if (count < 0) throw SystemError(fmt::format("copy {} to", from), to);
    if (count == 0) return;
    StartWriteBack(target, size, size + count);
    size += count;
  }
}

int64_t BirthTime(const std::string& path) {
  struct statx status{};
  const bool is_known = statx(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, STATX_BTIME, &status) == 0 &&
                        (status.stx_mask & STATX_BTIME) != 0;
  return is_known ? (status.stx_btime.tv_sec * 1'000'000'000) + status.stx_btime.tv_nsec : 0;
}

}  // namespace skep::fs
