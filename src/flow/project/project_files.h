#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "flow/model.h"
#include "fs/temporary_folder.h"

namespace skep::flow {

/// Throws a UserError for a zip file that is damaged, leads out of `folder`, or holds more than a project may.
void UnpackProject(const std::string& zip, const std::string& folder);

/// The files of a project, as they were when this was made.
class ProjectFiles {
 public:
  /// `source` is a folder, or a zip file, which stays unpacked for as long as this lives.
  explicit ProjectFiles(const std::string& source);

  /// Relative to the project, and sorted.
  const std::vector<std::string>& paths() const { return paths_; }
  std::string Read(const std::string& path) const;
  void Sync() const;

  /// Makes or refreshes the copy that an execution works in. Every file there may be run, and scripts lose the line
  /// ends and byte-order mark of Windows. Each is dated `stamp`, by which RemoveUnchanged knows it.
  void CopyTo(const std::string& folder, Time stamp) const;

 private:
  void List(const std::string& prefix);

  std::unique_ptr<fs::TemporaryFolder> unpacked_;
  std::string root_;
  std::vector<std::string> paths_;
  std::vector<std::string> folders_;
  uint64_t bytes_ = 0;
};

/// Leaves only what jobs wrote, and no folder if they wrote nothing.
void RemoveUnchanged(const std::string& folder, Time stamp);

}  // namespace skep::flow
