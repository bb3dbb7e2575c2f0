#include "engine/shards.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "types/storage.h"

namespace skep::engine {
namespace {

/// Of a string only the ends count: an uneven spread costs no more than some waiting.
void MixIn(const ColumnView& column, std::span<uint64_t> hashes) {
  VisitStorage(column.type, [&]<typename T>() {
    for (size_t row = 0; row < hashes.size(); ++row) {
      if (column.IsNull(row)) continue;
      uint64_t word = 0;
      if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(int64_t)) {
        word = static_cast<uint64_t>(int64_t{column.Get<T>(row)});
      } else if constexpr (std::is_same_v<T, std::string_view>) {
        const StringRef& string = static_cast<const StringRef*>(column.data)[column.Slot(row)];
        word = string.head() + LoadUnaligned<uint64_t>(string.data() + LastWordOffset(string.size()));
      }
      hashes[row] = (hashes[row] + (word ^ (word >> 32))) * 0xd6e8'feb8'6659'fd93;
    }
  });
}

}  // namespace

Shards::Shards(size_t threads) : locks_(threads == 1 ? 1 : std::min(std::bit_ceil(4 * threads), kMost)) {}

void Shards::Visit(std::span<const ColumnView> keys, size_t rows,
                   const std::function<void(size_t, std::span<const uint32_t>)>& visit) {
  std::array<uint64_t, kBatchRows> shard_of{};
  for (const ColumnView& key : size() > 1 ? keys : keys.first(0)) MixIn(key, {shard_of.data(), rows});
  std::array<uint32_t, kMost> counts{};
  for (uint64_t& shard : std::span(shard_of).first(rows)) ++counts[shard = (shard >> 56) & (size() - 1)];
  std::array<uint32_t, kMost> ends;
  std::exclusive_scan(counts.begin(), counts.end(), ends.begin(), 0U);
  std::array<uint32_t, kBatchRows> sorted;
  for (uint32_t row = 0; row < rows; ++row) sorted[ends[shard_of[row]]++] = row;

  // A shard that another thread has is left for the second round.
  for (const bool waits : {false, true}) {
    for (size_t shard = 0; shard < size(); ++shard) {
      if (counts[shard] == 0) continue;
      const auto lock = waits ? std::unique_lock(locks_[shard]) : std::unique_lock(locks_[shard], std::try_to_lock);
      if (!lock) continue;
      visit(shard, {&sorted[ends[shard] - counts[shard]], counts[shard]});
      counts[shard] = 0;
    }
  }
}

}  // namespace skep::engine
