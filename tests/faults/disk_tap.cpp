// Preloaded into the program under test, beneath Skep and SQLite alike. It logs each change to the files under
// TAP_ROOT, a line for each in TAP_LOG, and tests/faults/disk.py works out from that what a power cut could leave.
//
//   TAP_FAIL   "FIRST LAST ERRNO": those changes, counted from 0, fail. A full disk still lets files be deleted.
//   TAP_IDS    "INODE ID ...": the entries that disk.py has laid out afresh keep the inode numbers that they had.
//   TAP_RUN    Sets this run's other inode numbers apart from those.
//
// What lies under TAP_ROOT/far acts as another device.

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <string_view>

namespace {

std::string Setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

class Tap {
 public:
  Tap() {
    std::istringstream(Setting("TAP_FAIL")) >> first_failure_ >> last_failure_ >> error_;
    std::istringstream(Setting("TAP_RUN")) >> run_;
    std::istringstream ids(Setting("TAP_IDS"));
    for (uint64_t inode = 0, id = 0; ids >> inode >> id;) ids_[inode] = id;
  }

  bool Watches(std::string_view path) const { return path.starts_with(root_); }
  bool IsFar(std::string_view path) const { return path.starts_with(root_ + "far"); }
  uint64_t IdOf(uint64_t inode) const { return ids_.contains(inode) ? ids_.at(inode) : inode ^ (run_ << 48); }

  /// Makes the system call, unless it is due to fail. `details` is called once it has succeeded.
  int64_t Change(std::string_view kind, const std::string& path, const auto& call, const auto& details) {
    if (!Watches(path)) return call();
    const std::scoped_lock lock(mutex_);
    const bool is_exempt = error_ == ENOSPC && (kind == "remove" || kind == "truncate");
    if (changes_ >= first_failure_ && changes_ <= last_failure_ && !is_exempt) {
      Log("fail", path, std::string(kind));
      errno = error_;
      return -1;
    }
    const int64_t result = call();
    if (result >= 0) Log(kind, path, details(result));
    return result;
  }

 private:
  void Log(std::string_view kind, const std::string& path, const std::string& details) {
    ++changes_;
    const std::string line = std::string(kind) + '\t' + path + '\t' + details + '\n';
    syscall(SYS_write, log_, line.data(), line.size());
  }

  std::string root_ = Setting("TAP_ROOT") + "/";
  int64_t log_ = syscall(SYS_openat, AT_FDCWD, Setting("TAP_LOG").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  int64_t first_failure_ = INT64_MAX;
  int64_t last_failure_ = 0;
  int error_ = 0;
  uint64_t run_ = 0;
  std::map<uint64_t, uint64_t> ids_;
  std::mutex mutex_;
  int64_t changes_ = 0;
};

Tap& TheTap() {
  static Tap& tap = *new Tap();  // Files change until the very end.
  return tap;
}

std::string NoDetails(int64_t /*result*/) { return ""; }

std::string PathOf(int file) {
  std::array<char, PATH_MAX> path{};
  return readlink(("/proc/self/fd/" + std::to_string(file)).c_str(), path.data(), path.size() - 1) > 0 ? path.data()
                                                                                                       : "";
}

std::string IdAt(const char* path) {
  struct stat status{};
  lstat(path, &status);
  return std::to_string(TheTap().IdOf(status.st_ino));
}

std::string Hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const unsigned char byte : bytes) hex.append({kDigits[byte / 16], kDigits[byte % 16]});
  return hex;
}

int Open(const char* path, int flags, va_list arguments) {
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(arguments, mode_t) : 0;
  const auto call = [&] { return syscall(SYS_openat, AT_FDCWD, path, flags, mode); };
  if ((flags & O_CREAT) == 0 || access(path, F_OK) == 0) return static_cast<int>(call());
  return static_cast<int>(TheTap().Change("create", path, call, [&](int64_t) { return IdAt(path); }));
}

/// A negative `offset` is the file's own position.
ssize_t Write(int file, const void* bytes, size_t size, off_t offset) {
  return TheTap().Change(
      "write", PathOf(file),
      [&] {
        return offset < 0 ? syscall(SYS_write, file, bytes, size) : syscall(SYS_pwrite64, file, bytes, size, offset);
      },
      [&](int64_t count) {
        return std::to_string(offset < 0 ? lseek(file, 0, SEEK_CUR) - count : offset) + '\t' +
               Hex({static_cast<const char*>(bytes), static_cast<size_t>(count)});
      });
}

int Remove(const char* path, int flags) {
  return static_cast<int>(
      TheTap().Change("remove", path, [&] { return syscall(SYS_unlinkat, AT_FDCWD, path, flags); }, NoDetails));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

int open(const char* path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  const int file = Open(path, flags, arguments);
  va_end(arguments);
  return file;
}
[[gnu::alias("open")]] int open64(const char* path, int flags, ...);

ssize_t write(int file, const void* bytes, size_t size) { return Write(file, bytes, size, -1); }
ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) { return Write(file, bytes, size, offset); }
ssize_t pwrite64(int file, const void* bytes, size_t size, off_t offset) { return Write(file, bytes, size, offset); }

ssize_t sendfile(int to, int from, off_t* /*offset*/, size_t size) noexcept {
  std::array<char, 4096> bytes{};
  const ssize_t count = read(from, bytes.data(), std::min(size, bytes.size()));
  const ssize_t written = count > 0 ? Write(to, bytes.data(), count, -1) : count;
  if (written < count) lseek(from, -count, SEEK_CUR);
  return written;
}
ssize_t copy_file_range(int from, off64_t* /*offset*/, int to, off64_t* /*offset*/, size_t size, unsigned /*flags*/) {
  return sendfile(to, from, nullptr, size);
}

int ftruncate(int file, off_t size) noexcept {
  return static_cast<int>(TheTap().Change(
      "truncate", PathOf(file), [&] { return syscall(SYS_ftruncate, file, size); },
      [&](int64_t) { return std::to_string(size); }));
}
int ftruncate64(int file, off64_t size) noexcept { return ftruncate(file, size); }

int mkdir(const char* path, mode_t mode) noexcept {
  const auto call = [&] { return syscall(SYS_mkdirat, AT_FDCWD, path, mode); };
  if (access(path, F_OK) == 0) return static_cast<int>(call());
  return static_cast<int>(TheTap().Change("mkdir", path, call, [&](int64_t) { return IdAt(path); }));
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) noexcept {
  if (TheTap().IsFar(from) != TheTap().IsFar(to)) {
    errno = EXDEV;
    return -1;
  }
  return static_cast<int>(TheTap().Change(
      flags == RENAME_EXCHANGE ? "exchange" : "rename", from,
      [&] { return syscall(SYS_renameat2, from_folder, from, to_folder, to, flags); },
      [&](int64_t) { return std::string(to); }));
}
int rename(const char* from, const char* to) noexcept { return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0); }

int unlink(const char* path) noexcept { return Remove(path, 0); }
int rmdir(const char* path) noexcept { return Remove(path, AT_REMOVEDIR); }
int remove(const char* path) noexcept {
  const int result = unlink(path);
  return result != 0 && errno == EISDIR ? rmdir(path) : result;
}

/// The real disk need not wait: no power is cut there.
int fsync(int file) {
  return static_cast<int>(TheTap().Change("sync", PathOf(file), [] { return 0; }, NoDetails));
}
int fdatasync(int file) { return fsync(file); }

int statx(int folder, const char* path, int flags, unsigned mask, struct statx* status) noexcept {
  if (syscall(SYS_statx, folder, path, flags, mask, status) != 0) return -1;
  if (!TheTap().Watches(path)) return 0;
  status->stx_ino = TheTap().IdOf(status->stx_ino);
  // Skep knows a file by these too, and laying it out afresh must not change them.
  status->stx_btime = {.tv_sec = 1};
  if (S_ISREG(status->stx_mode)) status->stx_mtime = status->stx_btime;
  if (TheTap().IsFar(path)) ++status->stx_dev_minor;
  return 0;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
