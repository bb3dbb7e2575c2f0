#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "batch/column_view.h"

namespace skep::engine {

/// The locks of a hash table that all threads share. It is cut into shards, so that they seldom wait for each other.
/// Unlike a table for each thread, it holds each key once and needs no merging.
class Shards {
 public:
  static constexpr size_t kMost = 64;

  explicit Shards(size_t threads);

  size_t size() const { return locks_.size(); }

  /// Calls `visit` for each shard that some of the rows belong to, with its lock held. Rows with equal keys belong to
  /// one shard. The keys' types are those that GroupNumbers supports.
  void Visit(std::span<const ColumnView> keys, size_t rows,
             const std::function<void(size_t shard, std::span<const uint32_t> rows)>& visit);

 private:
  std::vector<std::mutex> locks_;
};

}  // namespace skep::engine
