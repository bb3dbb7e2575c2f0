#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <thread>

#include "engine/duckdb/database.h"
#include "engine/duckdb/duckdb_sql.h"
#include "engine/duckdb/leaves.h"
#include "engine/engine.h"
#include "engine/file_copy.h"
#include "plan/traverse.h"

namespace skep::engine {
namespace {

std::vector<Field> FieldsOf(const plan::Plan& plan) {
  std::vector<Field> fields;
  for (const plan::Column& column : plan.columns) fields.push_back({column.name, column.type});
  return fields;
}

size_t ThreadSetting(const Properties& settings) {
  constexpr int64_t kMostThreads = 1024;
  return std::clamp<int64_t>(GetInteger(settings, "skep.threads", std::thread::hardware_concurrency()), 1,
                             kMostThreads);
}

class RouterSink final : public RowSink {
 public:
  explicit RouterSink(RowRouter& router) : router_(router) {}
  void Begin(const std::vector<Field>& /*columns*/) override {}
  void Append(std::span<const ColumnView> columns, size_t rows) override { router_.Append(columns, rows); }

 private:
  RowRouter& router_;
};

class DuckDbEngine final : public Engine {
 public:
  DuckDbEngine(fs::FileSystem& files, const Properties& settings, Host host, std::shared_ptr<Instances> shared)
      : files_(files), settings_(settings), host_(std::move(host)), instances_(std::move(shared)) {}

  void Query(const plan::PlanPtr& plan, RowSink& sink) override {
    if (const auto* values = plan->As<plan::Values>()) return SendRows(FieldsOf(*plan), EvaluateRows(*values), sink);
    Run(plan, ThreadsFor(plan), nullptr, &sink);
  }

  std::vector<WrittenPartition> Write(const plan::PlanPtr& plan, const WriteTarget& target) override {
    const size_t threads = ThreadsFor(plan);
    if (auto copied = CopyWholeFiles(plan, target, files_, threads)) return *std::move(copied);
    const bool is_literal = plan->As<plan::Values>() != nullptr;
    TableWriter writer(target, files_, threads, is_literal ? SIZE_MAX : CurrentInstances().BudgetFor(threads));
    if (is_literal) {
      RouterSink sink(writer.Borrow());
      Query(plan, sink);
    } else {
      Run(plan, threads, &writer, nullptr);
    }
    return writer.Finish();
  }

  MeasuredStep Profile(const plan::PlanPtr& plan) override {
    DiscardingSink sink;
    MeasuredStep steps;
    Run(plan, ThreadsFor(plan), nullptr, &sink, &steps);
    return steps;
  }

  void Cancel() override {
    const std::scoped_lock lock(mutex_);
    meter_.is_cancelled = true;
    cancellation_.request_stop();
    if (database_) database_->Interrupt();
  }

  std::optional<double> Progress() const override {
    const uint64_t total = meter_.total;
    if (total == 0) return std::nullopt;
    return std::min(1.0, static_cast<double>(meter_.read) / static_cast<double>(total));
  }

 private:
  /// A small input gets one thread: that is as quick, keeps its rows in order, and writes one file.
  size_t ThreadsFor(const plan::PlanPtr& plan) const {
    constexpr uint64_t kSmallInput = uint64_t{1} << 20;
    const size_t threads = ThreadSetting(settings_);
    return plan::InputBytes(plan) < kSmallInput ? 1 : threads;
  }

  Instances& CurrentInstances() {
    const std::string limit(GetText(settings_, "skep.memory.limit"));
    if (!instances_ || (!instances_->is_shared() && instances_->memory_limit() != limit)) {
      instances_ = std::make_shared<Instances>(host_.spill_folder(), limit);
    }
    return *instances_;
  }

  void Replace(std::unique_ptr<Database> database) {
    const std::scoped_lock lock(mutex_);
    database_.swap(database);
  }

  std::stop_token StartAfresh() {
    const std::scoped_lock lock(mutex_);
    meter_.is_cancelled = false;
    meter_.read = 0;
    cancellation_ = {};
    return cancellation_.get_token();
  }

  void Run(const plan::PlanPtr& plan, size_t threads, TableWriter* writer, RowSink* sink,
           MeasuredStep* profile = nullptr) {
    const absl::Cleanup end_progress = [&] { meter_.total = 0; };
    BadValueReport bad_values(settings_);
    ScriptContext scripts{settings_, host_, bad_values, {files_, host_.spill_folder}, StartAfresh()};
    Instances& instances = CurrentInstances();
    Leaves leaves(files_, meter_, scripts, instances, threads);
    Bindings bindings([&](const plan::Plan& leaf) { return leaves.Make(leaf); });
    bindings.scripts = cancellation_;
    bindings.writer = writer;
    bindings.outputs = plan->columns;
    const std::string sql = DuckDbSql(plan, bindings);

    Replace(std::make_unique<Database>(instances, threads));
    const absl::Cleanup disconnect = [&] {
      cancellation_.request_stop();  // If the sink has failed, some thread may still be waiting for a script.
      Replace(nullptr);
    };
    if (sink != nullptr) sink->Begin(FieldsOf(*plan));
    database_->Run(sql, bindings, sink, profile);
    for (const std::string& line : bad_values.Lines()) host_.warn(line);
  }

  fs::FileSystem& files_;
  const Properties& settings_;
  Host host_;
  std::shared_ptr<Instances> instances_;
  InputMeter meter_;
  std::stop_source cancellation_;
  std::mutex mutex_;  ///< Keeps Cancel away from a database that is being replaced.
  std::unique_ptr<Database> database_;
};

}  // namespace

std::unique_ptr<Engine> MakeDuckDbEngine(fs::FileSystem& files, const Properties& settings, Host host,
                                         std::shared_ptr<Instances> shared) {
  return std::make_unique<DuckDbEngine>(files, settings, std::move(host), std::move(shared));
}

std::shared_ptr<Instances> MakeSharedInstances(const Properties& settings, const std::string& spill_folder) {
  auto instances = std::make_shared<Instances>(spill_folder, std::string(GetText(settings, "skep.memory.limit")),
                                               ThreadSetting(settings));
  instances->For(1);  // A wrong setting should fail now, and not each client later.
  return instances;
}

}  // namespace skep::engine
