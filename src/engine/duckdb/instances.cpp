#include "engine/duckdb/instances.h"

#include <duckdb/main/database.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/main/extension_helper.hpp>
#include <duckdb/main/valid_checker.hpp>
#include <duckdb/parallel/task_scheduler.hpp>
#include <duckdb/parser/parser.hpp>
#include <duckdb/storage/buffer/buffer_pool.hpp>
#include <future>
#include <optional>

#include "engine/duckdb/extensions.h"
#include "engine/duckdb/memory.h"
#include "fs/descriptor.h"
#include "fs/path.h"

namespace skep::engine {
namespace {

/// DuckDB's own allocator takes its memory a small page at a time, and shares none with the rest of the program.
duckdb::unique_ptr<duckdb::Allocator> ProgramAllocator() {
  using duckdb::data_ptr_t;
  using duckdb::idx_t;
  using Unused = duckdb::PrivateAllocatorData;
  constexpr auto kAllocate = [](Unused*, idx_t size) { return new (std::nothrow) duckdb::data_t[size]; };
  constexpr auto kFree = [](Unused*, data_ptr_t memory, idx_t) { delete[] memory; };
  constexpr auto kMove = [](Unused*, data_ptr_t memory, idx_t old_size, idx_t size) {
    auto* moved = new duckdb::data_t[size];
    std::copy_n(memory, std::min(old_size, size), moved);
    delete[] memory;
    return moved;
  };
  return duckdb::make_uniq<duckdb::Allocator>(kAllocate, kFree, kMove, nullptr);
}

void Configure(duckdb::DBConfig& config, const std::string& memory_limit) {
  config.allocator = ProgramAllocator();
  config.options.load_extensions = false;
  config.options.maximum_threads = 1;
  config.options.async_threads = 0;
  // It would scan and parse the input twice.
  config.options.disabled_optimizers.insert(duckdb::OptimizerType::WINDOW_SELF_JOIN);
  // It would turn keys into unsigned types, which our own operators do not take.
  config.options.disabled_optimizers.insert(duckdb::OptimizerType::COMPRESSED_MATERIALIZATION);
  // It would hold the whole input, to read it once for each DISTINCT and once for the other aggregates.
  config.options.disabled_optimizers.insert(duckdb::OptimizerType::DISTINCT_AGGREGATE_REWRITE);
  for (const char* option : {"autoinstall_known_extensions", "autoload_known_extensions", "enable_external_access"}) {
    config.SetOptionByName(option, duckdb::Value::BOOLEAN(false));
  }
  try {
    if (!memory_limit.empty())
      config.options.maximum_memory = duckdb::DBConfig::ParseMemoryLimit(memory_limit).GetIndex();
  } catch (const duckdb::Exception&) {
    throw UserError(ErrorCode::kStatementFailed, "`skep.memory.limit` must be a size such as 4GB, not '{}'",
                    memory_limit);
  }
  duckdb::OptimizerExtension::Register(config, EqualScansExtension());
  duckdb::OptimizerExtension::Register(config, SemiJoinsExtension());
  duckdb::OptimizerExtension::Register(config, TotalsExtension());
  duckdb::OptimizerExtension::Register(config, WriteExtension());
}

void LoadFunctions(duckdb::DuckDB& database) {
  duckdb::ExtensionHelper::LoadExtension(database, "core_functions");
  duckdb::ExtensionLoader loader(*database.instance, "skep");
  loader.RegisterFunction(RowsFunction());
  loader.RegisterFunction(ValueFunction());
  loader.RegisterFunction(CallFunction());
  loader.RegisterFunction(AggregatorFunction());
}

void SetThreads(duckdb::DatabaseInstance& instance, size_t threads) {
  threads = std::min(threads, MostThreads(instance));
  if (std::exchange(instance.config.options.maximum_threads, threads) == threads) return;
  duckdb::TaskScheduler::GetScheduler(instance).SetThreads(threads, 1);
  duckdb::TaskScheduler::GetScheduler(instance).RelaunchThreads();
}

/// A pool of memory may serve several instances, but takes the object cache of only one, and needs one when it is full.
/// Nothing that Skep runs uses that cache.
struct SharedPool : duckdb::BufferPool {
  static duckdb::optional_ptr<duckdb::ObjectCache>& CacheOf(duckdb::BufferPool& pool) {
    return pool.*(&SharedPool::object_cache);
  }
};

duckdb::DuckDB Open(const std::string& spill_folder, const std::string& memory_limit, duckdb::DuckDB* memory_owner) {
  duckdb::DBConfig config;
  Configure(config, memory_limit);
  config.options.temporary_directory = spill_folder;
  if (memory_owner != nullptr) {
    config.buffer_pool = memory_owner->instance->config.buffer_pool;
    SharedPool::CacheOf(*config.buffer_pool) = nullptr;
  }
  duckdb::DuckDB database(nullptr, &config);
  if (memory_owner != nullptr) {  // It is the one that lives longer.
    SharedPool::CacheOf(*memory_owner->instance->config.buffer_pool) = &memory_owner->instance->GetObjectCache();
  }
  database.instance->config.AddAllowedDirectory(spill_folder);
  LoadFunctions(database);
  return database;
}

}  // namespace

struct Instances::Generation {
  bool IsUsable() {
    return !duckdb::ValidChecker::IsInvalidated(*first.instance) &&
           !(pooled && duckdb::ValidChecker::IsInvalidated(*pooled->instance));
  }

  duckdb::DuckDB first;
  std::optional<duckdb::DuckDB> pooled;
};

Instances::Instances(std::string spill_folder, std::string memory_limit, size_t shared_threads)
    : spill_folder_(std::move(spill_folder)), memory_limit_(std::move(memory_limit)), shared_threads_(shared_threads) {}

std::shared_ptr<Instances::Generation> Instances::Start() {
  // DuckDB builds its grammar and its keywords once a process, which takes as long as opening an instance.
  [[maybe_unused]] const std::future<void> awaited_on_return = std::async([] {
    duckdb::Parser::GetBuiltinParser().ParseQuery("SELECT 1");
    duckdb::Parser::IsKeyword("select");
  });
  if (!is_shared()) return std::make_shared<Generation>(Open(spill_folder_, memory_limit_, nullptr));
  // An instance makes only the last part of its folder, and takes all files there for its own.
  fs::MakeNativeFolders(spill_folder_);
  const auto new_folder = [&] { return fs::Join(spill_folder_, std::to_string(++folders_)); };
  auto generation = std::make_shared<Generation>(Open(new_folder(), memory_limit_, nullptr));
  generation->pooled.emplace(Open(new_folder(), memory_limit_, &generation->first));
  SetThreads(*generation->pooled->instance, shared_threads_);
  return generation;
}

std::shared_ptr<duckdb::DuckDB> Instances::For(size_t threads) {
  const std::scoped_lock lock(mutex_);
  if (current_ && !current_->IsUsable()) current_.reset();
  if (!current_) current_ = Start();
  if (is_shared() && threads > 1) return {current_, &*current_->pooled};
  SetThreads(*current_->first.instance, threads);
  return {current_, &current_->first};
}

size_t Instances::BudgetFor(size_t threads) { return ThreadBudget(*For(threads)->instance); }

}  // namespace skep::engine
