#include "engine/staged_files.h"

#include "types/partition_name.h"
#include "types/text.h"

namespace skep::engine {

void CheckPartitionCount(size_t count, const WriteTarget& target) {
  if (count <= target.max_partitions) return;
  throw UserError(ErrorCode::kQueryFailed, "the query would write more than {} partitions", target.max_partitions)
      .WithHint("check that the partition columns come last in the SELECT, or raise hive.exec.max.dynamic.partitions");
}

std::string PartitionText(const Value& value, const Type& type) {
  std::string text = value.is_null() ? "" : ToText(value, type);
  return text.empty() ? std::string(kDefaultPartition) : text;
}

std::string StagedFiles::NewFile(const std::vector<std::string>& values, std::optional<int32_t> bucket) {
  const std::scoped_lock lock(mutex_);
  Partition& partition = partitions_[values];
  CheckPartitionCount(partitions_.size(), target_);
  if (partition.folder.empty()) {
    partition.folder =
        values.empty() ? target_.folder : target_.folder + '/' + PartitionName(target_.dynamic_keys, values);
  }
  return fmt::format("{}/{:06}_0", partition.folder, bucket.value_or(partition.files++));
}

void StagedFiles::AddRows(const std::vector<std::string>& values, uint64_t rows) {
  const std::scoped_lock lock(mutex_);
  partitions_.at(values).rows += rows;
}

std::vector<WrittenPartition> StagedFiles::Partitions() const {
  const std::scoped_lock lock(mutex_);
  std::vector<WrittenPartition> written;
  for (const auto& [values, partition] : partitions_) written.push_back({values, partition.folder, partition.rows});
  return written;
}

}  // namespace skep::engine
