#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/cancelled.h"
#include "base/properties.h"
#include "batch/row_sink.h"
#include "fs/file_system.h"
#include "plan/plan.h"

namespace skep::engine {

/// Where and how the rows of a plan are written. The plan's columns are the layout's, then one for each dynamic
/// partition key, then, if `bucket_count` is set, an INT from 0 that names the row's bucket.
struct WriteTarget {
  std::string folder;  ///< An empty staging folder. Files are named 000000_0, 000001_0, and so on.
  FileLayout layout;
  std::vector<std::string> dynamic_keys;
  int32_t bucket_count = 0;
  size_t max_partitions = SIZE_MAX;
};

struct WrittenPartition {
  std::vector<std::string> values;  ///< Of the dynamic keys, with kDefaultPartition for NULL and "".
  std::string folder;               ///< The target's folder, followed by the PartitionName of `values`, if any.
  uint64_t rows = 0;
};

/// A step as the engine ran it, which may be after reordering or merging those of the plan.
struct MeasuredStep {
  std::string name;
  uint64_t rows = 0;   ///< That it yielded.
  double seconds = 0;  ///< Of all threads, without its inputs.
  std::vector<MeasuredStep> inputs;
};

/// Runs plans that `rewrite` has prepared, one at a time.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Calls the sink's Begin with the plan's column names, then sends it the rows in the plan's order.
  virtual void Query(const plan::PlanPtr& plan, RowSink& sink) = 0;
  /// Returns the partitions that got rows, sorted. The files are complete, but not synced.
  virtual std::vector<WrittenPartition> Write(const plan::PlanPtr& plan, const WriteTarget& target) = 0;
  /// Runs the plan, and throws its rows away.
  virtual MeasuredStep Profile(const plan::PlanPtr& plan) = 0;

  /// Any thread may call these two. Cancel makes the running call, if any, throw a UserError with kInterrupted.
  virtual void Cancel() = 0;
  /// The share of the running plan's input that has been read, from 0 to 1.
  virtual std::optional<double> Progress() const = 0;
};

/// Memory and threads for the engines of many sessions, as `skep.memory.limit` and `skep.threads` say.
class Instances;
std::shared_ptr<Instances> MakeSharedInstances(const Properties& settings, const std::string& spill_folder);

/// What an engine asks of the session that it works for.
struct Host {
  /// A native folder for spilled rows and for scripts to work in, which the engine makes.
  std::function<std::string()> spill_folder;
  /// After a plan, hears of text that did not fit its table, unless `skep.on.bad.value` made that an error.
  std::function<void(std::string_view)> warn;
  /// Hears what scripts write to standard error: from any thread, but one line at a time.
  std::function<void(std::string_view)> notice;
  /// The settings that are no secret, for the environment of scripts.
  std::function<Properties()> visible_settings;
};

/// The embedded engine. Starts DuckDB only when a plan needs it. Reads `skep.threads` and `skep.memory.limit` from
/// `settings` before each plan. With `shared`, it works within those limits, and its own settings can only make a plan
/// run on one thread.
std::unique_ptr<Engine> MakeDuckDbEngine(fs::FileSystem& files, const Properties& settings, Host host,
                                         std::shared_ptr<Instances> shared = nullptr);

}  // namespace skep::engine
