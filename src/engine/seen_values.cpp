#include "engine/seen_values.h"

#include <absl/container/flat_hash_set.h>

#include <bit>

#include "batch/value_bytes.h"
#include "types/storage.h"

namespace skep::engine {
namespace {

/// For a group or string that has no number, and will get none.
constexpr uint32_t kNone = StringDictionary::kAbsent;
constexpr uint32_t kNotAsked = kNone - 1;
/// Keeps the numbers within 32 bits.
constexpr size_t kMostBytesForEach = size_t{16} << 30;

/// An integer itself, and for a string something that is equal for equal strings.
void ReadWords(const ColumnView& values, std::span<uint64_t> words) {
  VisitStorage(values.type, [&]<typename T>() {
    for (size_t row = 0; row < words.size(); ++row) {
      if (values.IsNull(row)) continue;
      if constexpr (std::is_integral_v<T>) {
        words[row] = static_cast<uint64_t>(values.Get<T>(row));
      } else if constexpr (std::is_same_v<T, std::string_view>) {
        const StringRef& string = static_cast<const StringRef*>(values.data)[values.Slot(row)];
        words[row] = string.head() + LoadUnaligned<uint64_t>(string.data() + LastWordOffset(string.size()));
      }
    }
  });
}

}  // namespace

/// The values whose words have one hash. There are several, so that threads seldom wait for each other.
class SeenValues::Shard {
 public:
  /// All but `rows` are by row.
  struct Batch {
    const ColumnView& values;
    const uint32_t* groups;
    uint64_t* words;
    Verdict* verdicts;
  };

  void Decide(const Batch& batch, std::span<const uint32_t> rows, size_t most_bytes) {
    // A set that grows needs three times its memory for a moment.
    is_full_ = is_full_ || strings_.MemoryBytes() + (3 * sizeof(Pair) * pairs_.capacity()) > most_bytes;
    if (batch.values.type.HoldsBytes()) NumberStrings(batch, rows);
    const auto pair_of = [&](uint32_t row) { return Pair{batch.words[row], batch.groups[row]}; };
    constexpr size_t kAhead = 16;
    for (size_t i = 0; i < rows.size(); ++i) {
      pairs_.prefetch(pair_of(rows[std::min(i + kAhead, rows.size() - 1)]));
      const Pair pair = pair_of(rows[i]);
      if (is_full_ || pair.group == kNone) {
        batch.verdicts[rows[i]] = pairs_.contains(pair) ? kNotFirst : kUnknown;
      } else {
        batch.verdicts[rows[i]] = pairs_.insert(pair).second ? kFirst : kNotFirst;
      }
    }
  }

  std::mutex mutex;

 private:
  struct [[gnu::packed]] Pair {
    uint64_t value;
    uint32_t group;

    bool operator==(const Pair&) const = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Pair& pair) {
      return Hash::combine(std::move(hash), pair.value + (pair.group * 0x9e37'79b9'7f4a'7c15));
    }
  };

  void NumberStrings(const Batch& batch, std::span<const uint32_t> rows) {
    const auto* strings = static_cast<const StringRef*>(batch.values.data);
    std::array<uint32_t, kBatchRows> slots;
    std::array<uint32_t, kBatchRows> ids;
    for (size_t i = 0; i < rows.size(); ++i) slots[i] = batch.values.Slot(rows[i]);
    if (!is_full_) strings_.Insert(strings, {slots.data(), rows.size()}, ids.data());
    for (size_t i = 0; i < rows.size(); ++i)
      batch.words[rows[i]] = is_full_ ? strings_.Find(strings[slots[i]]) : ids[i];
  }

  StringDictionary strings_;
  absl::flat_hash_set<Pair> pairs_;
  bool is_full_ = false;
};

SeenValues::SeenValues(size_t threads, size_t most_bytes) : shards_(threads == 1 ? 1 : std::bit_ceil(4 * threads)) {
  bytes_for_each_ = std::min(most_bytes / (shards_.size() + 1), kMostBytesForEach);
}

SeenValues::~SeenValues() = default;

uint32_t SeenValues::GroupOf(std::span<const ColumnView> keys, size_t row) {
  thread_local std::string bytes;
  bytes.clear();
  for (const ColumnView& key : keys) AppendValueBytes(bytes, key, row);
  const StringRef string(bytes);
  if (groups_.MemoryBytes() > bytes_for_each_) return groups_.Find(string);
  uint32_t number = 0;
  groups_.Insert(&string, std::array{0U}, &number);
  return number;
}

SeenValues::Judge::Judge(SeenValues& seen, size_t keys)
    : seen_(seen), own_groups_(keys), rows_by_shard_(seen.shards_.size()) {}

/// Only the groups that are new to this thread need the lock.
void SeenValues::Judge::NumberGroups(std::span<const ColumnView> keys, std::span<uint32_t> groups) {
  std::unique_lock lock(seen_.mutex_, std::defer_lock);
  if (own_groups_.MemoryBytes() > seen_.bytes_for_each_ || !own_groups_.Assign(keys, groups.size(), groups.data())) {
    own_groups_ = GroupNumbers(keys.size());
    shared_numbers_.clear();
    lock.lock();
    for (size_t row = 0; row < groups.size(); ++row) groups[row] = seen_.GroupOf(keys, row);
    return;
  }
  shared_numbers_.resize(own_groups_.limit(), kNotAsked);
  for (size_t row = 0; row < groups.size(); ++row) {
    uint32_t& number = shared_numbers_[groups[row]];
    if (number == kNotAsked) [[unlikely]] {
      if (!lock) lock.lock();
      number = seen_.GroupOf(keys, row);
    }
    groups[row] = number;
  }
}

void SeenValues::Judge::Decide(std::span<const ColumnView> keys, const ColumnView& values,
                               std::span<Verdict> verdicts) {
  std::array<uint32_t, kBatchRows> groups{};
  if (!keys.empty()) NumberGroups(keys, {groups.data(), verdicts.size()});
  std::array<uint64_t, kBatchRows> words;
  ReadWords(values, {words.data(), verdicts.size()});
  std::ranges::fill(verdicts, kNotFirst);
  const size_t mask = rows_by_shard_.size() - 1;
  for (uint32_t row = 0; row < verdicts.size(); ++row) {
    if (values.IsNull(row)) continue;
    rows_by_shard_[(((words[row] ^ (words[row] >> 32)) * 0xd6e8'feb8'6659'fd93) >> 56) & mask].push_back(row);
  }
  // A shard that another thread has is left for the second round.
  for (const bool waits : {false, true}) {
    for (size_t i = 0; i < rows_by_shard_.size(); ++i) {
      if (rows_by_shard_[i].empty()) continue;
      Shard& shard = seen_.shards_[i];
      const auto lock = waits ? std::unique_lock(shard.mutex) : std::unique_lock(shard.mutex, std::try_to_lock);
      if (!lock) continue;
      shard.Decide({values, groups.data(), words.data(), verdicts.data()}, rows_by_shard_[i], seen_.bytes_for_each_);
      rows_by_shard_[i].clear();
    }
  }
}

}  // namespace skep::engine
