#include "commit/lock_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/stable_hash.h"
#include "fs/path.h"

namespace skep::commit {
namespace {

struct flock OneByte(int64_t offset, int type) {
  return {.l_type = static_cast<short>(type), .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
}

}  // namespace

LockFile::LockFile(const std::string& home, WaitHandler on_wait)
    : path_(fs::Join(home, "locks")), on_wait_(std::move(on_wait)) {}

void LockFile::LockForWork(const LockSet& locks) {
  std::set<std::string> names = locks.databases;
  names.insert(locks.writes.begin(), locks.writes.end());
  for (const std::string& name : names) Set(name, Role::kWriter, locks.writes.contains(name) ? F_WRLCK : F_RDLCK);
  for (const std::string& name : locks.reads) LockData(name, F_RDLCK);
}

void LockFile::LockForPublishing(const LockSet& locks) {
  for (const std::string& name : locks.reads) Set(name, Role::kData, F_UNLCK);
  for (const std::string& name : locks.writes) LockData(name, F_WRLCK);
  // Tables may share folders, so locks on names alone do not keep two commits out of each other's files.
  Set("the warehouse", Role::kData, F_WRLCK);
}

void LockFile::Claim(const std::string& id) { Set(id, Role::kClaim, F_WRLCK); }

bool LockFile::IsClaimedByOther(const std::string& id) {
  struct flock lock = OneByte(Offset(id, Role::kClaim), F_WRLCK);
  if (fcntl(Descriptor(), F_OFD_GETLK, &lock) != 0) throw fs::SystemError("test a lock in", path_);
  return lock.l_type != F_UNLCK;
}

int64_t LockFile::Offset(const std::string& name, Role role) {
  return static_cast<int64_t>((StableHash(name) << 4 >> 2) | static_cast<uint64_t>(role));
}

int LockFile::Descriptor() {
  if (!file_) file_.emplace(path_, O_RDWR | O_CREAT);
  return file_->number();
}

bool LockFile::TrySet(const std::string& name, Role role, int type) {
  struct flock lock = OneByte(Offset(name, role), type);
  if (fcntl(Descriptor(), F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw fs::SystemError("take a lock in", path_);
}

/// Polls, since a wait inside the kernel could be neither reported nor cancelled from another thread.
void LockFile::Set(const std::string& name, Role role, int type) {
  constexpr useconds_t kLongestPause = 20'000;
  for (useconds_t pause = 250; !TrySet(name, role, type); pause = std::min(pause * 2, kLongestPause)) {
    if (on_wait_) on_wait_(name);
    usleep(pause);
  }
}

/// A waiting writer holds the gate, so a stream of overlapping readers cannot keep it out for ever.
void LockFile::LockData(const std::string& name, int type) {
  Set(name, Role::kGate, type);
  Set(name, Role::kData, type);
  Set(name, Role::kGate, F_UNLCK);
}

}  // namespace skep::commit
