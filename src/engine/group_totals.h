#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/group_numbers.h"

namespace skep::engine {

/// Each has one argument. A count is a BIGINT, a sum of integers a DECIMAL(38, 0), and a sum of DOUBLEs a DOUBLE.
enum class Measure : uint8_t { kCount, kSum };

/// Counts and sums by group, in memory, for one thread at a time.
class GroupTotals {
 public:
  GroupTotals(size_t keys, const std::vector<Measure>& measures);

  /// Takes the keys and then the measures' arguments, and sets the number of each row's group. False, with no row
  /// counted, if GroupNumbers has no room for the keys; with one or two there always is.
  bool Add(std::span<const ColumnView> columns, size_t rows, uint32_t* numbers);
  /// The numbers of up to a batch of groups, from `next` on, which it advances. None after the last.
  std::vector<uint32_t> NextGroups(size_t& next) const;
  void WriteKeys(std::span<const uint32_t> numbers, std::span<ColumnWriter> keys) const {
    groups_.WriteKeys(numbers, keys);
  }
  void WriteTotals(std::span<const uint32_t> numbers, std::span<ColumnWriter> totals) const;
  /// Writes those of each number below size(), from `first_row` on.
  void WriteAllTotals(std::span<ColumnWriter> totals, size_t first_row) const;
  /// What WriteTotals would give if each row were a group of its own.
  void WriteRowsAsTotals(std::span<const ColumnView> args, size_t rows, std::span<ColumnWriter> totals) const;

  size_t size() const { return groups_.limit(); }
  size_t MemoryBytes() const;

 private:
  struct Tally {
    Measure measure;
    size_t place = 0;  ///< Of a sum, in a group's totals.
    bool is_real = false;
    std::vector<int64_t> counts;  ///< Of each group's values. Empty for as long as every row has had one.
    /// The multiples of 2 to the 64 that each integer sum has lost by overflowing. It grows only as far as it is used.
    std::vector<int64_t> carries;

    template <typename T>
    void AddTo(int64_t& sum, size_t group, T value);
  };

  void WriteTotal(const Tally& tally, size_t number, ColumnWriter& out, size_t row) const;
  void AddMeasure(Tally& tally, const ColumnView& arg, std::span<const uint32_t> numbers);

  size_t key_count_;
  std::vector<Tally> tallies_;
  size_t width_ = 1;  ///< Of a group's totals: its number of rows, then the sums.
  GroupNumbers groups_;
  std::vector<int64_t> totals_;  ///< By group. A DOUBLE is kept as its bits.
};

}  // namespace skep::engine
