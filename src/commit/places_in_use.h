#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "fs/file_system.h"
#include "fs/links.h"

namespace skep::commit {

/// What must outlive a change to files: whatever a database, table or partition points to, by any name and through any
/// symbolic link, and Skep's own files. It remembers the catalog's answers, so use one after the catalog has changed.
class PlacesInUse {
 public:
  PlacesInUse(const std::string& home, fs::FileSystem& files, catalog::Catalog& catalog)
      : home_(home), files_(files), catalog_(catalog) {}

  /// Those that would go with the entry `path`, named as it is. A link that `path` ends in takes only itself along.
  std::vector<std::string> Within(const std::string& path);
  /// Those that would go with the entries of `folder`, apart from the folder itself.
  std::vector<std::string> Below(const std::string& folder, const std::vector<fs::FileInfo>& entries);
  /// Throws if `path` is one of Skep's own files or folders, or lies in one.
  void RequireUsers(const std::string& path);

 private:
  std::string TrueNameOf(const std::string& path);
  bool IsSkeps(const std::string& true_name);
  std::vector<std::string> Search(const std::string& path, const std::string& true_name);
  const std::set<std::string>& TrueNames();

  const std::string& home_;
  fs::FileSystem& files_;
  catalog::Catalog& catalog_;
  fs::LinkFollower links_;
  std::optional<std::string> true_home_;
  std::optional<std::set<std::string>> true_names_;
};

}  // namespace skep::commit
