#include "engine/group_numbers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>

#include "batch/slot_ids.h"
#include "types/storage.h"

namespace skep::engine {

/// Numbers distinct words from 0. Unlike a general hash map, it looks up a batch at a time, so that the cache misses
/// of a large table overlap.
class GroupNumbers::WordNumbers {
 public:
  void Insert(std::span<const uint64_t> words, uint32_t* numbers) {
    constexpr size_t kAhead = 24;
    if (2 * (words_.size() + words.size()) > buckets_.size()) Rehash(std::bit_ceil(4 * (words_.size() + words.size())));
    for (size_t i = 0; i < words.size(); ++i) {
      __builtin_prefetch(&buckets_[Home(words[std::min(i + kAhead, words.size() - 1)])]);
      Bucket& bucket = Probe(words[i]);
      if (bucket.position == 0) {
        words_.push_back(words[i]);
        bucket = {words[i], static_cast<uint32_t>(words_.size())};
      }
      numbers[i] = bucket.position - 1;
    }
  }

  /// `change` must keep distinct words distinct.
  template <typename Change>
  void ChangeWords(Change change) {
    std::ranges::transform(words_, words_.begin(), change);
    Rehash(buckets_.size());
  }

  const std::vector<uint64_t>& words() const { return words_; }
  size_t MemoryBytes() const { return (words_.size() * sizeof(uint64_t)) + (buckets_.size() * sizeof(Bucket)); }

 private:
  struct [[gnu::packed]] Bucket {
    uint64_t word;
    uint32_t position;  ///< In `words_`, from 1; 0 for an empty bucket.
  };

  size_t Home(uint64_t word) const { return ((word ^ (word >> 29)) * 0x9e37'79b9'7f4a'7c15) >> shift_; }

  Bucket& Probe(uint64_t word) {
    size_t place = Home(word);
    while (buckets_[place].word != word && buckets_[place].position != 0) place = (place + 1) & (buckets_.size() - 1);
    return buckets_[place];
  }

  void Rehash(size_t size) {
    buckets_.assign(size, {});
    shift_ = std::countl_zero(size) + 1;
    for (size_t i = 0; i < words_.size(); ++i) Probe(words_[i]) = {words_[i], static_cast<uint32_t>(i + 1)};
  }

  std::vector<uint64_t> words_;
  std::vector<Bucket> buckets_;
  int shift_ = 0;
};

/// The codes of one key column: 0 for NULL, and the others in the order in which values first appear.
class GroupNumbers::KeyCodes {
 public:
  void Assign(const ColumnView& column, size_t rows, uint32_t* codes) {
    const size_t distinct_rows = column.is_constant ? 1 : rows;
    std::array<uint32_t, kBatchRows> slots;
    size_t count = 0;
    for (size_t row = 0; row < distinct_rows; ++row) {
      slots[count] = column.Slot(row);
      count += column.IsNullSlot(slots[count]) ? 0 : 1;
    }
    Insert(column, std::span(slots).first(count), codes);
    if (count == distinct_rows) {
      for (size_t row = 0; row < distinct_rows; ++row) ++codes[row];
    } else {
      for (size_t row = distinct_rows; row-- > 0;) codes[row] = column.IsNull(row) ? 0 : codes[--count] + 1;
    }
    std::fill(codes + distinct_rows, codes + rows, codes[0]);
  }

  void Write(uint32_t code, size_t row, ColumnWriter& out) const {
    if (code == 0) return out.SetNull(row);
    if (out.type().HoldsBytes()) return out.Set(row, StringRef(strings_.At(code - 1)));
    VisitInteger(out.type(), [&]<typename T>() { out.Set(row, static_cast<T>(integers_.words()[code - 1])); });
  }

  size_t limit() const { return 1 + strings_.size() + integers_.words().size(); }
  size_t MemoryBytes() const { return strings_.MemoryBytes() + slot_ids_.MemoryBytes() + integers_.MemoryBytes(); }

 private:
  template <typename Visitor>
  static void VisitInteger(const Type& type, Visitor visit) {
    VisitStorage(type, [&]<typename T>() {
      if constexpr (std::is_integral_v<T>) visit.template operator()<T>();
    });
  }

  void Insert(const ColumnView& column, std::span<const uint32_t> slots, uint32_t* ids) {
    if (!column.type.HoldsBytes()) {
      std::array<uint64_t, kBatchRows> words;
      VisitInteger(column.type, [&]<typename T>() {
        std::ranges::transform(slots, words.begin(), [&](uint32_t slot) { return column.GetSlot<T>(slot); });
      });
      integers_.Insert(std::span(words).first(slots.size()), ids);
    } else if (SlotIds::Helps(column, slots.size())) {
      slot_ids_.Lookup(column, slots, strings_, ids);
    } else {
      strings_.Insert(static_cast<const StringRef*>(column.data), slots, ids);
    }
  }

  StringDictionary strings_;
  SlotIds slot_ids_;
  WordNumbers integers_;
};

bool GroupNumbers::Supports(const Type& key) {
  return key.HoldsBytes() || key.IsIntegral() || key.kind() == TypeKind::kBoolean;
}

GroupNumbers::GroupNumbers(size_t keys)
    : columns_(keys), shifts_(keys + 1), groups_(std::make_unique<WordNumbers>()), codes_(keys * kBatchRows) {}
GroupNumbers::GroupNumbers(GroupNumbers&&) noexcept = default;
GroupNumbers& GroupNumbers::operator=(GroupNumbers&&) noexcept = default;
GroupNumbers::~GroupNumbers() = default;

uint32_t GroupNumbers::CodeIn(uint64_t word, size_t column) const {
  return (word >> shifts_[column]) & ((uint64_t{1} << (shifts_[column + 1] - shifts_[column])) - 1);
}

/// The spare bits are shared out evenly, so that the words seldom need packing again.
bool GroupNumbers::MakeRoomForCodes() {
  constexpr size_t kBits = 63;
  const auto needed = [&](size_t column) -> size_t { return std::bit_width(columns_[column].limit() - 1); };
  size_t total = 0;
  bool fits = true;
  for (size_t i = 0; i < columns_.size(); ++i) {
    total += needed(i);
    fits = fits && needed(i) <= shifts_[i + 1] - shifts_[i];
  }
  if (fits || total > kBits) return fits;

  std::vector<uint32_t> shifts{0};
  for (size_t i = 0; i < columns_.size(); ++i)
    shifts.push_back(shifts.back() + needed(i) + ((kBits - total) / columns_.size()));
  groups_->ChangeWords([&](uint64_t word) {
    uint64_t packed = 0;
    for (size_t i = 0; i < columns_.size(); ++i) packed |= uint64_t{CodeIn(word, i)} << shifts[i];
    return packed;
  });
  shifts_ = std::move(shifts);
  return true;
}

bool GroupNumbers::Assign(std::span<const ColumnView> keys, size_t rows, uint32_t* numbers) {
  if (columns_.size() == 1) {
    columns_[0].Assign(keys[0], rows, numbers);
    return true;
  }
  for (size_t i = 0; i < columns_.size(); ++i) columns_[i].Assign(keys[i], rows, &codes_[i * kBatchRows]);
  if (!MakeRoomForCodes()) return false;
  std::array<uint64_t, kBatchRows> words{};
  for (size_t i = 0; i < columns_.size(); ++i) {
    const uint32_t* codes = &codes_[i * kBatchRows];
    const uint32_t shift = shifts_[i];
    // In whole blocks, because a fixed count lets the compiler use vectors.
    constexpr size_t kBlock = 64;
    for (size_t first = 0; first < rows; first += kBlock) {
      for (size_t row = 0; row < kBlock; ++row) words[first + row] |= uint64_t{codes[first + row]} << shift;
    }
  }
  groups_->Insert(std::span(words).first(rows), numbers);
  return true;
}

size_t GroupNumbers::limit() const { return columns_.size() == 1 ? columns_[0].limit() : groups_->words().size(); }

size_t GroupNumbers::MemoryBytes() const {
  return std::transform_reduce(columns_.begin(), columns_.end(), groups_->MemoryBytes(), std::plus(),
                               std::mem_fn(&KeyCodes::MemoryBytes));
}

void GroupNumbers::WriteKeys(std::span<const uint32_t> numbers, std::span<ColumnWriter> keys) const {
  for (size_t i = 0; i < columns_.size(); ++i) {
    for (size_t row = 0; row < numbers.size(); ++row) {
      columns_[i].Write(columns_.size() == 1 ? numbers[row] : CodeIn(groups_->words()[numbers[row]], i), row, keys[i]);
    }
  }
}

}  // namespace skep::engine
