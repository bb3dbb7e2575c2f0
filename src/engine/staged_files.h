#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"

namespace skep::engine {

/// Throws a UserError if the target may not have so many.
void CheckPartitionCount(size_t count, const WriteTarget& target);

/// The text of a dynamic partition key in its folder's name.
std::string PartitionText(const Value& value, const Type& type);

/// Names the files of one write and counts their rows. Any thread may call it.
class StagedFiles {
 public:
  explicit StagedFiles(const WriteTarget& target) : target_(target) {}

  /// The path for a new file of a partition: the one for `bucket`, or else the next free one.
  std::string NewFile(const std::vector<std::string>& values, std::optional<int32_t> bucket = {});
  void AddRows(const std::vector<std::string>& values, uint64_t rows);
  std::vector<WrittenPartition> Partitions() const;

 private:
  struct Partition {
    std::string folder;
    int32_t files = 0;
    uint64_t rows = 0;
  };

  const WriteTarget& target_;
  mutable std::mutex mutex_;
  std::map<std::vector<std::string>, Partition> partitions_;
};

}  // namespace skep::engine
