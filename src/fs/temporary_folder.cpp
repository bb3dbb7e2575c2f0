#include "fs/temporary_folder.h"

#include <cstdlib>
#include <filesystem>

#include "base/environment.h"
#include "fs/descriptor.h"

namespace skep::fs {

TemporaryFolder::TemporaryFolder(const std::string& parent) : path_(parent + "/skep-XXXXXX") {
  MakeNativeFolders(parent);
  if (mkdtemp(path_.data()) == nullptr) throw SystemError("create", path_);
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(Environment("TMPDIR", "/tmp")) {}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;  // What cannot be removed only takes up room.
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace skep::fs
