#include "engine/seen_values.h"

#include <absl/container/flat_hash_set.h>

#include "batch/value_bytes.h"
#include "types/storage.h"

namespace skep::engine {
namespace {

/// For a group or string that has no number, and will get none.
constexpr uint32_t kNone = StringDictionary::kAbsent;
constexpr uint32_t kNotAsked = kNone - 1;
/// Keeps the numbers within 32 bits.
constexpr size_t kMostBytesForEach = size_t{16} << 30;

}  // namespace

class SeenValues::Shard {
 public:
  struct Batch {
    const ColumnView& values;
    const uint32_t* groups;  ///< By row, as are the verdicts.
    Verdict* verdicts;
  };

  void Decide(const Batch& batch, std::span<const uint32_t> rows, size_t most_bytes) {
    // A set that grows needs three times its memory for a moment.
    is_full_ = is_full_ || strings_.MemoryBytes() + (3 * sizeof(Pair) * pairs_.capacity()) > most_bytes;
    std::array<Pair, kBatchRows> pairs;
    std::array<uint32_t, kBatchRows> slots;
    std::array<uint32_t, kBatchRows> kept;
    size_t count = 0;
    for (const uint32_t row : rows) {
      pairs[count].group = batch.groups[row];
      slots[count] = batch.values.Slot(row);
      kept[count] = row;
      count += batch.values.IsNull(row) ? 0 : 1;
    }
    SetValues(batch.values, {slots.data(), count}, pairs.data());
    constexpr size_t kAhead = 16;
    for (size_t i = 0; i < count; ++i) {
      pairs_.prefetch(pairs[std::min(i + kAhead, count - 1)]);
      if (is_full_ || pairs[i].group == kNone) {
        batch.verdicts[kept[i]] = pairs_.contains(pairs[i]) ? kNotFirst : kUnknown;
      } else {
        batch.verdicts[kept[i]] = pairs_.insert(pairs[i]).second ? kFirst : kNotFirst;
      }
    }
  }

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

  /// An integer stands for itself, and a string has a number.
  void SetValues(const ColumnView& values, std::span<const uint32_t> slots, Pair* pairs) {
    VisitStorage(values.type, [&]<typename T>() {
      if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(int64_t)) {
        for (size_t i = 0; i < slots.size(); ++i)
          pairs[i].value = static_cast<uint64_t>(int64_t{values.GetSlot<T>(slots[i])});
      } else if constexpr (std::is_same_v<T, std::string_view>) {
        const auto* strings = static_cast<const StringRef*>(values.data);
        std::array<uint32_t, kBatchRows> ids;
        if (!is_full_) strings_.Insert(strings, slots, ids.data());
        for (size_t i = 0; i < slots.size(); ++i) pairs[i].value = is_full_ ? strings_.Find(strings[slots[i]]) : ids[i];
      }
    });
  }

  StringDictionary strings_;
  absl::flat_hash_set<Pair> pairs_;
  bool is_full_ = false;
};

SeenValues::SeenValues(size_t threads, size_t most_bytes)
    : locks_(threads),
      shards_(locks_.size()),
      bytes_for_each_(std::min(most_bytes / (shards_.size() + 1), kMostBytesForEach)) {}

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

SeenValues::Judge::Judge(SeenValues& seen, size_t keys) : seen_(seen), own_groups_(keys) {}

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
  std::ranges::fill(verdicts, kNotFirst);
  seen_.locks_.Visit({&values, 1}, verdicts.size(), [&](size_t shard, std::span<const uint32_t> rows) {
    seen_.shards_[shard].Decide({values, groups.data(), verdicts.data()}, rows, seen_.bytes_for_each_);
  });
}

}  // namespace skep::engine
