#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "batch/column_writer.h"
#include "formats/orc/stripe_reader.h"
#include "formats/positions.h"
#include "types/field_use.h"

namespace skep::formats::orc {

/// Reads one column of one stripe.
class ColumnDecoder {
 public:
  virtual ~ColumnDecoder() = default;

  /// Sets the next values in these rising rows of `out`, of which there is at least one. A child has no values for the
  /// rows in which its parent is NULL. Strings last until the next batch.
  virtual void Read(Positions rows, ColumnWriter& out) = 0;
  /// Goes to the start of a group of rows, by the row index.
  virtual void Seek(size_t group) = 0;
};

/// Only a top-level column may stay dictionary-encoded, and only one in a list is read more than once a batch.
enum class Level : uint8_t { kTop, kNested, kInList };

struct DecoderRequest {
  StripeReader& stripe;
  const StoredColumn& stored;
  const Type& wanted;
  const FieldUse& use;
  Level level;
};

/// Throws if the stored column cannot be read as the wanted type.
std::unique_ptr<ColumnDecoder> MakeDecoder(const DecoderRequest& request);

// MakeDecoder's three families.
std::unique_ptr<ColumnDecoder> MakeScalarDecoder(const DecoderRequest& request);
std::unique_ptr<ColumnDecoder> MakeStringDecoder(const DecoderRequest& request);
std::unique_ptr<ColumnDecoder> MakeNestedDecoder(const DecoderRequest& request);

/// This class sees to NULLs, and its subclasses to the values.
class NullableDecoder : public ColumnDecoder {
 public:
  explicit NullableDecoder(const DecoderRequest& request);

  void Read(Positions rows, ColumnWriter& out) override;
  void Seek(size_t group) final;

  struct Rows {
    Positions values;
    Positions nulls;
  };
  /// Takes the next flags. The result lasts until the next call.
  Rows SortOut(Positions rows);

 protected:
  /// There is at least one row, and none is NULL.
  virtual void ReadValues(Positions rows, ColumnWriter& out) = 0;
  virtual void SeekValues(Bookmark& bookmark) = 0;
  /// For ReadValues: sets its `rows` of `out`, which is of INT or BIGINT. `values` have 8 readable places after them.
  template <typename T>
  void Spread(const int64_t* values, Positions rows, T* out) const {
    if (AreAdjacent(rows)) return SpreadByFlag(values, nullptr, {out + rows.front(), rows.size()});
    if (present_ && AreAdjacent(asked_))
      return SpreadByFlag(values, flags_.data(), {out + asked_.front(), asked_.size()});
    for (const uint32_t row : rows) out[row] = static_cast<T>(*values++);
  }

  std::vector<std::unique_ptr<ColumnDecoder>> children_;  ///< A null one is not read.

 private:
  StripeReader& stripe_;
  uint64_t id_;
  std::optional<BitReader> present_;
  // Of the last SortOut.
  Positions asked_;
  std::vector<uint8_t> flags_;
  std::vector<uint32_t> value_rows_;
  std::vector<uint32_t> null_rows_;
};

/// Sets `out[rows[i]]` to `value_at(i)`.
template <typename T, typename ValueAt>
void Scatter(Positions rows, T* out, ValueAt value_at) {
  if (AreAdjacent(rows)) {
    T* __restrict first = out + rows.front();
    const size_t count = rows.size();
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) first[i] = value_at(i);
  } else {
    for (size_t i = 0; i < rows.size(); ++i) out[rows[i]] = value_at(i);
  }
}

}  // namespace skep::formats::orc
