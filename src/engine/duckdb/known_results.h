#pragma once

// Three ways to run a deterministic kernel of one varying argument once a distinct value.

#include <duckdb/common/vector/flat_vector.hpp>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "batch/column.h"
#include "batch/vectors.h"
#include "types/storage.h"

namespace skep::engine {

/// A kernel's results for the entries of one dictionary that rows have used so far. DuckDB keeps such results too,
/// but only for small dictionaries and for functions that cannot fail.
class DictionaryResults {
 public:
  DictionaryResults(const ColumnView& argument, const Type& type)
      : id_(argument.dictionary_id),
        is_known_(argument.dictionary_size),
        values_(StorageType(type), argument.dictionary_size, duckdb::VectorDataInitialization::ZERO_INITIALIZE) {
    duckdb::FlatVector::SetSize(values_, argument.dictionary_size);
  }

  bool IsFor(const ColumnView& argument) const { return id_ == argument.dictionary_id; }

  /// The slots in the first `rows` rows that have no result yet, once each. The caller must Store theirs.
  const std::vector<uint32_t>& TakeNewSlots(const ColumnView& argument, size_t rows) {
    new_slots_.clear();
    for (size_t row = 0; row < rows; ++row) {
      const size_t slot = argument.Slot(row);
      if (std::exchange(is_known_[slot], 1) == 0) new_slots_.push_back(slot);
    }
    return new_slots_;
  }

  void Store(const ColumnView& results) {
    ColumnWriter writer(values_, results.type);
    for (size_t row = 0; row < new_slots_.size(); ++row) {
      if (results.IsNull(row)) {
        writer.SetNull(new_slots_[row]);
      } else {
        VisitStorage(results.type, [&]<typename T>() { writer.Set(new_slots_[row], results.Get<T>(row)); });
      }
    }
  }

  const duckdb::Vector& values() const { return values_; }

 private:
  std::string id_;
  std::vector<uint8_t> is_known_;
  std::vector<uint32_t> new_slots_;
  duckdb::Vector values_;
};

/// A column of dates holds few different days, so all the days of two centuries serve as its dictionary.
class CommonDays {
 public:
  /// Makes `dates` a view of that dictionary, unless some row holds another day.
  bool Encode(ColumnView& dates, size_t rows) {
    slots_.Initialize(rows);  // Anew, as the last result may still be in use.
    uint32_t all_bits = 0;
    for (size_t row = 0; row < rows; ++row) {
      const bool is_null = dates.IsNull(row);
      const uint32_t slot = is_null ? 0 : dates.Get<int32_t>(row) - kFirst;
      all_bits |= slot;
      slots_.set_index(row, is_null ? kCount : slot);
    }
    if (all_bits >= kCount) return false;
    if (!days_) {
      ColumnWriter writer = days_.emplace(dates.type, kCount + 1).Writer();
      std::iota(writer.data<int32_t>(), writer.data<int32_t>() + kCount, kFirst);
      writer.SetNull(kCount);
    }
    dates = days_->View(kCount + 1);
    dates.slots = slots_.data();
    dates.dictionary_id = "days";
    dates.dictionary_size = kCount + 1;
    return true;
  }

  const duckdb::SelectionVector& slots() const { return slots_; }

 private:
  static constexpr int32_t kFirst = -25'567;  ///< 1900-01-01.
  static constexpr uint32_t kCount = 1 << 16;

  std::optional<Column> days_;
  duckdb::SelectionVector slots_;
};

/// Small integers, such as codes and the keys of dimensions, are their own dictionary. A kernel's results for all of
/// them are computed at once, and later steps get that dictionary too.
struct SmallIntegers {
  /// Each is its own slot, and NULL has the next.
  static constexpr uint32_t kCount = 512;

  /// False if some row holds another value.
  static bool FindSlots(const ColumnView& argument, std::span<uint32_t> slots) {
    uint64_t all_bits = 0;
    VisitStorage(argument.type, [&]<typename T>() {
      if constexpr (std::signed_integral<T>) {
        for (size_t row = 0; row < slots.size() && all_bits < kCount; ++row) {
          const bool is_null = argument.IsNull(row);
          const int64_t value = is_null ? 0 : static_cast<int64_t>(argument.Get<T>(row));
          all_bits |= value;
          slots[row] = is_null ? kCount : value;
        }
      }
    });
    return all_bits < kCount;
  }

  static Column All(const Type& type) {
    std::vector<Value> values(kCount + 1);
    for (int64_t i = 0; i < kCount; ++i) values[i] = Value(i);
    return {type, values};
  }
};

}  // namespace skep::engine
