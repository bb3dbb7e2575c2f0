#pragma once

#include <cstdint>
#include <string>

#include "formats/orc/column_encoder.h"
#include "formats/orc/integer_rle.h"

namespace skep::formats::orc {

/// Strings one after another, as a stream of their bytes and a stream of their lengths. They are either a column's
/// values or its dictionary.
class StringStreams {
 public:
  explicit StringStreams(Codec codec) : bytes_(codec), lengths_(codec) {}

  void Append(const StringRef* strings, Positions slots);
  /// Adds the two streams to `column`, and the range of the strings to `statistics`.
  void Finish(StreamKind kind_of_bytes, EncodedColumn& column, Statistics& statistics);

  size_t size() const { return bytes_.size() + lengths_.size(); }

 private:
  struct Bound {
    std::string text;
    uint64_t prefix = 0;  ///< The first eight bytes as a number, which settles nearly every comparison.
  };

  void AppendBytes(const StringRef* strings, Positions slots, size_t total_size);
  void Widen(std::string_view text, uint64_t prefix);

  Stream bytes_;
  IntegerStream<uint32_t> lengths_;
  bool empty_ = true;
  Bound minimum_;
  Bound maximum_;
};

}  // namespace skep::formats::orc
