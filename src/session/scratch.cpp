#include "session/scratch.h"

#include <unistd.h>

#include <utility>

#include "base/error.h"
#include "fs/path.h"

namespace skep::session {

Scratch::Scratch(fs::FileSystem& files, const std::string& home, std::string session_id, Listener& listener)
    : files_(files),
      listener_(listener),
      id_(std::move(session_id)),
      folder_(fs::Join("/tmp/hive/_tmp_space.db", id_)),
      spill_folder_(fs::Join(home, "spill/" + id_)),
      jar_folder_(fs::LocalPath(fs::Join(home, "jars/" + id_))),
      lock_file_(home, {}) {}

Scratch::~Scratch() {
  if (locations_ > 0) Remove(folder_);
  if (has_jars_) Remove(jar_folder_);
  if (has_claimed_) Remove(fs::LocalPath(spill_folder_));
}

std::string Scratch::NewLocation() {
  Claim();
  files_.MakeFolders(folder_);
  return fs::Join(folder_, std::to_string(++locations_));
}

std::string Scratch::SpillFolder() {
  Claim();
  files_.MakeFolders(fs::Parent(fs::LocalPath(spill_folder_)));  // The engine makes only the last part.
  return spill_folder_;
}

const std::string& Scratch::JarFolder() {
  Claim();
  has_jars_ = true;
  return jar_folder_;
}

/// A session claims its id before it makes a folder, so a folder whose id is free has been abandoned.
std::vector<std::string> Scratch::Abandoned() {
  std::vector<std::string> folders;
  for (const std::string& own : {folder_, fs::LocalPath(spill_folder_), jar_folder_}) {
    for (const fs::FileInfo& other : files_.List(fs::Parent(own))) {
      if (other.owner == geteuid() && !lock_file_.IsClaimedByOther(std::string(fs::BaseName(other.path))))
        folders.push_back(other.path);
    }
  }
  return folders;
}

void Scratch::Claim() {
  if (has_claimed_) return;
  lock_file_.Claim(id_);
  has_claimed_ = true;
  for (const std::string& folder : Abandoned()) Remove(folder);
}

void Scratch::Remove(const std::string& path) {
  try {
    files_.Remove(path);
  } catch (const UserError& error) {
    listener_.Warning(fmt::format("temporary files remain: {}", error.what()));
  }
}

}  // namespace skep::session
