#include <fcntl.h>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <unistd.h>

#include "admin/doctor/checks.h"
#include "base/error.h"
#include "base/size_text.h"
#include "fs/listing.h"
#include "fs/path.h"

namespace skep::admin {
namespace {

constexpr uint64_t kLeastSpace = uint64_t{16} << 20;
constexpr uint64_t kLittleSpace = uint64_t{1} << 30;

/// One run under `sudo` is enough to leave a file that its user cannot write.
void CheckWritable(const fs::FileInfo& entry, Findings& findings) {
  const std::string path(fs::WithoutScheme(entry.path));
  if (faccessat(AT_FDCWD, path.c_str(), R_OK | W_OK, AT_EACCESS) == 0) return;
  if (errno == EROFS) return findings.Fail(path + " is on a read-only disk", "set SKEP_HOME to another folder");
  const std::string user = fs::NameOfUser(geteuid());
  findings.Fail(fmt::format("{} may not write to {}, which belongs to {}", user, path, fs::NameOfUser(entry.owner)),
                entry.owner == geteuid() ? fmt::format("chmod u+rw '{}'", path)
                                         : "give it to yourself with chown, or set SKEP_HOME to a folder of your own");
}

/// Returns how much is free.
uint64_t CheckDisk(const std::string& folder, Findings& findings) {
  struct statfs disk{};
  if (statfs(folder.c_str(), &disk) != 0) return 0;
  if (disk.f_type == NFS_SUPER_MAGIC) {
    findings.Fail(folder + " is on NFS, where the catalog is not safe", "set SKEP_HOME to a folder on a local disk");
  }
  const uint64_t free = disk.f_bavail * disk.f_frsize;
  const std::string text = fmt::format("only {} is free on the disk of {}", SizeText(free), folder);
  const std::string fix = "`skep vacuum --all --dry-run` shows what emptying the trash would free";
  if (free < kLittleSpace) free < kLeastSpace ? findings.Fail(text, fix) : findings.Warn(text, fix);
  return free;
}

}  // namespace

void CheckHome(const std::string& home, Findings& findings) {
  const std::unique_ptr<fs::FileSystem> files = fs::MakeLocalFileSystem(home);
  findings.Try("set SKEP_HOME to a folder of your own", [&] {
    const fs::FileInfo nearest = fs::NearestExisting(*files, fs::LocalPath(home));
    const std::string folder = files->NativePath(nearest.path);
    if (!nearest.is_directory) throw UserError(ErrorCode::kStatementFailed, "{} is not a folder", folder);
    CheckWritable(nearest, findings);
    for (const char* name : {"catalog.db", "catalog.db-wal", "catalog.db-shm", "metastore.db", "locks", "store",
                             "staging", "trash", "spill", "jars", "flows"}) {
      if (const auto entry = files->Stat(fs::LocalPath(fs::Join(home, name)))) CheckWritable(*entry, findings);
    }
    const uint64_t free = CheckDisk(folder, findings);
    if (findings.has_problem()) return;
    findings.Ok(fmt::format("{}{}, with {} free", home, folder == home ? "" : " will be made", SizeText(free)));
  });
}

}  // namespace skep::admin
