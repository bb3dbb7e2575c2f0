#pragma once

#include <string>

namespace skep::fs {

/// A new native folder inside `parent`, for its owner only, which goes with this object.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::string& parent);
  /// In the machine's folder for such things.
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace skep::fs
