#pragma once

#include <string>
#include <vector>

#include "commit/lock_file.h"
#include "fs/file_system.h"
#include "session/session.h"

namespace skep::session {

/// The folders of one session's temporary tables and of the rows that its queries spill. They go when the session ends
/// or, if the process is killed, when a later session first needs either of its own.
class Scratch {
 public:
  Scratch(fs::FileSystem& files, const std::string& home, std::string session_id, Listener& listener);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// That of the temporary tables.
  const std::string& folder() const { return folder_; }
  /// A path below the folder that has not been handed out before.
  std::string NewLocation();
  /// A native path, which the engine makes.
  std::string SpillFolder();
  /// A folder on this machine, for copies of jars.
  const std::string& JarFolder();
  /// The folders of sessions that were killed. Ask before this one has any of its own.
  std::vector<std::string> Abandoned();

 private:
  void Claim();
  void Remove(const std::string& path);

  fs::FileSystem& files_;
  Listener& listener_;
  std::string id_;
  std::string folder_;
  std::string spill_folder_;
  std::string jar_folder_;
  commit::LockFile lock_file_;  ///< Shows others that the folders named for this session are in use.
  bool has_claimed_ = false;
  bool has_jars_ = false;
  int locations_ = 0;
};

}  // namespace skep::session
