#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "batch/column_view.h"
#include "formats/orc/byte_rle.h"
#include "formats/orc/stripe.h"
#include "formats/positions.h"

namespace skep::formats::orc {

/// Turns one column into its streams, a stripe at a time. This class sees to NULLs and to the children of a nested
/// column, and its subclasses to the values.
class ColumnEncoder {
 public:
  explicit ColumnEncoder(Codec codec) : present_(codec) {}
  virtual ~ColumnEncoder() = default;

  void Append(const ColumnView& column, Positions rows);
  /// Adds this column and those under it to `stripe`, and starts on the next stripe.
  void FinishStripe(EncodedStripe& stripe);

  size_t BufferedBytes() const;
  /// Between stripes, gives back the memory that the next would reuse.
  void Release();

 protected:
  /// There is at least one slot, and none is NULL.
  virtual void AppendValues(const ColumnView& column, Positions slots) = 0;
  /// Adds the encoding and the streams.
  virtual void FinishValues(EncodedColumn& column) = 0;
  virtual size_t ValueBytes() const = 0;
  virtual void ReleaseValues() {}

  Statistics statistics_;  ///< Of this stripe. Subclasses keep the range.
  std::vector<std::unique_ptr<ColumnEncoder>> children_;

 private:
  Positions DropNulls(const ColumnView& column, Positions slots, PerPosition<uint32_t>& kept);

  BitStream present_;  ///< Empty until the stripe's first NULL.
};

std::unique_ptr<ColumnEncoder> MakeEncoder(const Type& type, Codec codec);

// MakeEncoder's three families.
std::unique_ptr<ColumnEncoder> MakeScalarEncoder(const Type& type, Codec codec);
std::unique_ptr<ColumnEncoder> MakeStringEncoder(const Type& type, Codec codec);
std::unique_ptr<ColumnEncoder> MakeNestedEncoder(const Type& type, Codec codec);

}  // namespace skep::formats::orc
