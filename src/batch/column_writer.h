#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

#include "batch/column_view.h"

namespace duckdb {
class Vector;
class DictionaryEntry;
}  // namespace duckdb

namespace skep {

class Dictionary;

/// Fills one of DuckDB's vectors without DuckDB's headers. The vector starts flat and without NULLs, and each row is
/// set once.
class ColumnWriter {
 public:
  ColumnWriter(duckdb::Vector& vector, Type type);

  const Type& type() const { return type_; }

  /// `T` is the C++ type of the column's TypeKind. Strings are copied.
  template <typename T>
  void Set(size_t row, T value) {
    if constexpr (std::is_same_v<T, std::string_view>) {
      if (value.size() > StringRef::kInlineSize) {
        value = {static_cast<char*>(std::memcpy(Allocate(value.size()), value.data(), value.size())), value.size()};
      }
      data<StringRef>()[row] = StringRef(value);
    } else if constexpr (std::is_same_v<T, Int128>) {
      if (IsNarrowDecimal(type_)) return Set(row, static_cast<int64_t>(value));
      std::memcpy(data<char>() + (row * sizeof(Int128)), &value, sizeof(Int128));
    } else {
      data<T>()[row] = value;
    }
  }

  void SetNull(size_t row) {
    if (validity_ == nullptr) return SetNullThroughVector(row);
    validity_[row / 64] &= ~(uint64_t{1} << (row % 64));
  }
  /// Works for every type and for NULL.
  void SetValue(size_t row, const Value& value);

  /// The slots, for filling in bulk. A StringRef stored here points into Allocate's memory or a KeepAlive buffer.
  template <typename T>
  T* data() {
    return static_cast<T*>(data_);
  }

  /// Memory that lives as long as the column's strings do.
  char* Allocate(size_t size) {
    if (size > arena_left_) Refill(size);
    char* memory = arena_;
    arena_ += size;
    arena_left_ -= size;
    return memory;
  }
  void KeepAlive(std::shared_ptr<const void> buffer);

  /// Makes room for `count` more items of an ARRAY or MAP column and returns the first one's row in Child(0). Rows
  /// are then set to ItemRanges. Invalidates earlier child writers.
  size_t AddItems(size_t count);
  /// The writer for one of `type().fields()`.
  ColumnWriter Child(size_t index);

  /// These two set the whole of a top-level column, and must be the writer's only call.
  void SetConstant(const Value& value, size_t rows);
  void SetDictionary(const Dictionary& dictionary, std::span<const uint32_t> slots);

 private:
  void SetNullThroughVector(size_t row);
  void Refill(size_t size);

  duckdb::Vector* vector_;
  Type type_;
  void* data_;
  uint64_t* validity_ = nullptr;  ///< Of a column that is not nested, from its first NULL on.
  char* arena_ = nullptr;
  size_t arena_left_ = 0;
  size_t arena_block_ = 0;
};

}  // namespace skep
