#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "engine/row_router.h"

namespace skep::engine {

/// Writes the rows of a plan to a staging folder, from several threads at once.
class TableWriter {
 public:
  /// Each thread flushes its files once they buffer `thread_budget` bytes, if not sooner.
  TableWriter(const WriteTarget& target, fs::FileSystem& files, size_t threads, size_t thread_budget);

  /// A bucket is one file, so its rows must come from one thread.
  bool needs_one_thread() const { return target_.bucket_count > 0; }

  /// A router that no other thread has. They are reused, so that there are no more files than threads need.
  RowRouter& Borrow();
  void GiveBack(RowRouter& router);

  std::vector<WrittenPartition> Finish();

 private:
  const WriteTarget& target_;
  fs::FileSystem& files_;
  size_t threads_;
  size_t thread_budget_;
  std::unique_ptr<formats::FileFormat> format_;
  StagedFiles staged_;
  OpenFiles shared_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<RowRouter>> routers_;
  std::vector<RowRouter*> idle_;
};

}  // namespace skep::engine
