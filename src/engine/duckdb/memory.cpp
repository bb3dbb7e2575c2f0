#include "engine/duckdb/memory.h"

#include <algorithm>
#include <duckdb/main/database.hpp>
#include <duckdb/storage/buffer_manager.hpp>

namespace skep::engine {
namespace {

size_t Limit(duckdb::DatabaseInstance& instance) { return instance.GetBufferManager().GetMaxMemory(); }

}  // namespace

size_t MostThreads(duckdb::DatabaseInstance& instance) {
  constexpr size_t kLeastBytesPerThread =
      64'000'000;  // With less, DuckDB's joins and windows fail instead of spilling.
  return std::max<size_t>(Limit(instance) / kLeastBytesPerThread, 1);
}

size_t ThreadBudget(duckdb::DatabaseInstance& instance) {
  return Limit(instance) / instance.config.options.maximum_threads / 4;
}

bool FitsInMemory(duckdb::DatabaseInstance& instance, uint64_t rows) {
  return rows <= Limit(instance) / kBytesPerHeldRow;
}

}  // namespace skep::engine
