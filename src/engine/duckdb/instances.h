#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>

namespace duckdb {
class DuckDB;
}  // namespace duckdb

namespace skep::engine {

/// Embedded DuckDBs with our functions, and with no way to reach files, the network or other extensions. Each starts on
/// first use, and again after a failure that leaves it unusable. Any thread may call.
class Instances {
 public:
  /// `memory_limit` is as `4GB`, or empty for DuckDB's share of the machine. Without `shared_threads` they serve one
  /// session, which may change the number of threads between its plans.
  Instances(std::string spill_folder, std::string memory_limit, size_t shared_threads = 0);

  /// An instance has one number of threads for all its queries. So sessions share two, within one memory limit: one in
  /// which each query runs on its caller's thread alone, and one with the pool of `shared_threads`.
  std::shared_ptr<duckdb::DuckDB> For(size_t threads);
  /// The ThreadBudget of that instance.
  size_t BudgetFor(size_t threads);

  bool is_shared() const { return shared_threads_ != 0; }
  const std::string& memory_limit() const { return memory_limit_; }

 private:
  /// Lasts until its last query has ended.
  struct Generation;
  std::shared_ptr<Generation> Start();

  const std::string spill_folder_;
  const std::string memory_limit_;
  const size_t shared_threads_;
  std::mutex mutex_;
  std::shared_ptr<Generation> current_;
  int folders_ = 0;
};

}  // namespace skep::engine
