#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "formats/orc/stream.h"

namespace skep::formats::orc {

/// ORC's run-length encoding of bytes. It is applied when the stream is finished, as these streams are small.
class ByteStream {
 public:
  explicit ByteStream(Codec codec) : stream_(codec) {}

  void Append(std::string_view bytes) { bytes_ += bytes; }

  /// These two are as in Stream.
  StreamBytes Finish();
  size_t size() const { return bytes_.size(); }

 private:
  std::string bytes_;
  Stream stream_;
};

/// Booleans, eight to a byte with the first in the highest bit.
class BitStream {
 public:
  explicit BitStream(Codec codec) : bytes_(codec) {}

  void Append(std::span<const bool> bits);
  void AppendRepeated(bool bit, size_t count);

  StreamBytes Finish();
  size_t size() const { return bytes_.size(); }

 private:
  void AppendBit(bool bit);

  ByteStream bytes_;
  uint8_t partial_ = 0;
  uint8_t partial_bits_ = 0;
};

}  // namespace skep::formats::orc
