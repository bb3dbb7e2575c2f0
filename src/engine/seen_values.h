#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "batch/string_dictionary.h"
#include "engine/group_numbers.h"
#include "engine/shards.h"

namespace skep::engine {

/// Which values each group has had so far, for all threads. `count(DISTINCT x)` is then a plain count of the rows that
/// were first, which needs neither a second pass nor any merging.
///
/// Once its memory is used up it learns nothing more, and leaves the values that it does not know to the caller.
class SeenValues {
 public:
  enum Verdict : uint8_t {
    kFirst,
    kNotFirst,  ///< Also for NULL.
    kUnknown,   ///< No row with this group and value has been or will be kFirst.
  };

  SeenValues(size_t threads, size_t most_bytes);
  ~SeenValues();

  /// One thread's access.
  class Judge {
   public:
    Judge(SeenValues& seen, size_t keys);

    /// The types are those that GroupNumbers supports.
    void Decide(std::span<const ColumnView> keys, const ColumnView& values, std::span<Verdict> verdicts);

   private:
    void NumberGroups(std::span<const ColumnView> keys, std::span<uint32_t> groups);

    SeenValues& seen_;
    GroupNumbers own_groups_;
    std::vector<uint32_t> shared_numbers_;  ///< By the numbers in `own_groups_`.
  };

 private:
  class Shard;

  /// The number of the group that has these keys in `row`. The caller holds the lock.
  uint32_t GroupOf(std::span<const ColumnView> keys, size_t row);

  Shards locks_;
  std::vector<Shard> shards_;
  size_t bytes_for_each_;  ///< Of the shards, and for the groups.
  std::mutex mutex_;
  StringDictionary groups_;
};

}  // namespace skep::engine
