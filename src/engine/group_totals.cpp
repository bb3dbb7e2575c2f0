#include "engine/group_totals.h"

#include <array>
#include <bit>

#include "types/storage.h"

namespace skep::engine {
namespace {

/// Calls `visit` with the C++ type of a sum's argument.
template <typename Visitor>
void VisitSummand(const Type& type, Visitor visit) {
  VisitStorage(type, [&]<typename T>() {
    if constexpr ((std::signed_integral<T> && sizeof(T) <= sizeof(int64_t)) || std::is_same_v<T, double>) {
      visit.template operator()<T>();
    }
  });
}

/// Of as many rows as `buffer` has places. NULLs come at random, as in a sum of CASE, so no branch depends on one.
std::span<const uint32_t> RowsWithValues(const ColumnView& column, std::span<uint32_t> buffer) {
  size_t count = 0;
  uint32_t row = 0;
  for (; column.slots == nullptr && column.validity != nullptr && row + 64 <= buffer.size(); row += 64) {
    for (uint64_t bits = column.validity[row / 64]; bits != 0; bits &= bits - 1)
      buffer[count++] = row + std::countr_zero(bits);
  }
  for (; row < buffer.size(); ++row) {
    buffer[count] = row;
    count += column.IsNull(row) ? 0 : 1;
  }
  return buffer.first(count);
}

}  // namespace

template <typename T>
[[gnu::always_inline]] inline void GroupTotals::Tally::AddTo(int64_t& sum, size_t group, T value) {
  if constexpr (std::is_same_v<T, double>) {
    sum = std::bit_cast<int64_t>(std::bit_cast<double>(sum) + value);
  } else if (__builtin_add_overflow(sum, value, &sum)) [[unlikely]] {
    if (group >= carries.size()) carries.resize(group + 1);
    carries[group] += value < 0 ? -1 : 1;
  }
}

GroupTotals::GroupTotals(size_t keys, const std::vector<Measure>& measures) : key_count_(keys), groups_(keys) {
  for (const Measure measure : measures) tallies_.push_back({measure, measure == Measure::kSum ? width_++ : 0});
}

bool GroupTotals::Add(std::span<const ColumnView> columns, size_t rows, uint32_t* numbers) {
  if (!groups_.Assign(columns.first(key_count_), rows, numbers)) return false;
  totals_.resize(size() * width_);
  const size_t width = width_;
  for (size_t i = 0; i < tallies_.size(); ++i) {
    if (columns[key_count_ + i].validity == nullptr || !tallies_[i].counts.empty()) continue;
    for (size_t number = 0; number < size(); ++number) tallies_[i].counts.push_back(totals_[number * width]);
  }
  // This loop comes first because it waits for many groups' memory at once.
  for (int64_t* totals = totals_.data(); const size_t number : std::span(numbers, rows)) ++totals[number * width];
  for (size_t i = 0; i < tallies_.size(); ++i) AddMeasure(tallies_[i], columns[key_count_ + i], {numbers, rows});
  return true;
}

void GroupTotals::AddMeasure(Tally& tally, const ColumnView& arg, std::span<const uint32_t> numbers) {
  // A copy, which the compiler knows the sums cannot overwrite.
  const ColumnView values{.data = arg.data, .slots = arg.slots, .validity = arg.validity};
  std::array<uint32_t, kBatchRows> buffer;
  std::span<const uint32_t> kept;
  if (!tally.counts.empty()) {
    tally.counts.resize(size());
    kept = RowsWithValues(values, std::span(buffer).first(numbers.size()));
    for (int64_t* counts = tally.counts.data(); const uint32_t row : kept) ++counts[numbers[row]];
  }
  if (tally.measure != Measure::kSum) return;
  tally.is_real = arg.type.IsFloating();
  VisitSummand(arg.type, [&, sums = totals_.data() + tally.place, width = width_]<typename T>() {
    const auto add = [&](size_t row) { tally.AddTo(sums[numbers[row] * width], numbers[row], values.Get<T>(row)); };
    if (values.validity != nullptr) {
      for (const uint32_t row : kept) add(row);
    } else {
      for (size_t row = 0; row < numbers.size(); ++row) add(row);
    }
  });
}

std::vector<uint32_t> GroupTotals::NextGroups(size_t& next) const {
  std::vector<uint32_t> numbers;
  for (; next < size() && numbers.size() < kBatchRows; ++next) {
    if (next * width_ < totals_.size() && totals_[next * width_] > 0) numbers.push_back(next);
  }
  return numbers;
}

inline void GroupTotals::WriteTotal(const Tally& tally, size_t number, ColumnWriter& out, size_t row) const {
  const int64_t* group = &totals_[number * width_];
  const int64_t count = tally.counts.empty() ? group[0] : tally.counts[number];
  if (tally.measure == Measure::kCount) {
    out.Set(row, count);
  } else if (count == 0) {
    out.SetNull(row);
  } else if (tally.is_real) {
    out.Set(row, std::bit_cast<double>(group[tally.place]));
  } else {
    const int64_t carry = number < tally.carries.size() ? tally.carries[number] : 0;
    out.Set(row, (Int128{carry} << 64) + group[tally.place]);
  }
}

void GroupTotals::WriteTotals(std::span<const uint32_t> numbers, std::span<ColumnWriter> totals) const {
  for (size_t i = 0; i < tallies_.size(); ++i) {
    for (size_t row = 0; row < numbers.size(); ++row) WriteTotal(tallies_[i], numbers[row], totals[i], row);
  }
}

void GroupTotals::WriteAllTotals(std::span<ColumnWriter> totals, size_t first_row) const {
  for (size_t i = 0; i < tallies_.size(); ++i) {
    for (size_t number = 0; number * width_ < totals_.size(); ++number) {
      WriteTotal(tallies_[i], number, totals[i], first_row + number);
    }
  }
}

void GroupTotals::WriteRowsAsTotals(std::span<const ColumnView> args, size_t rows,
                                    std::span<ColumnWriter> totals) const {
  for (size_t i = 0; i < args.size(); ++i) {
    if (tallies_[i].measure == Measure::kCount) {
      for (size_t row = 0; row < rows; ++row) totals[i].Set(row, int64_t{args[i].IsNull(row) ? 0 : 1});
      continue;
    }
    VisitSummand(args[i].type, [&]<typename T>() {
      using Sum = std::conditional_t<std::is_same_v<T, double>, double, Int128>;
      for (size_t row = 0; row < rows; ++row) {
        args[i].IsNull(row) ? totals[i].SetNull(row) : totals[i].Set(row, Sum{args[i].Get<T>(row)});
      }
    });
  }
}

size_t GroupTotals::MemoryBytes() const {
  size_t bytes = groups_.MemoryBytes() + (totals_.size() * sizeof(int64_t));
  for (const Tally& tally : tallies_) bytes += (tally.counts.size() + tally.carries.size()) * sizeof(int64_t);
  return bytes;
}

}  // namespace skep::engine
