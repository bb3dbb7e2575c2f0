#pragma once

// DuckDB counts only its own memory against the limit. These rules keep what our operators hold in proportion to it.

#include <cstddef>
#include <cstdint>

namespace duckdb {
class DatabaseInstance;
}  // namespace duckdb

namespace skep::engine {

/// A generous guess at a row in memory.
inline constexpr size_t kBytesPerHeldRow = 256;

/// How many threads the limit has room for.
size_t MostThreads(duckdb::DatabaseInstance& instance);
/// How much one thread may hold in an operator of ours, or in the writer's buffers.
size_t ThreadBudget(duckdb::DatabaseInstance& instance);

/// Whether so many rows may be held in a form that cannot spill.
bool FitsInMemory(duckdb::DatabaseInstance& instance, uint64_t rows);

}  // namespace skep::engine
