#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "formats/orc/stream.h"

namespace skep::formats::orc {

/// ORC's second run-length encoding of integers, in the forms that are cheap to find, write and read: repeats, runs
/// with a fixed step, and values packed to one width.
///
/// `T` is int64_t for a signed stream, and uint32_t or uint64_t for an unsigned one.
template <typename T>
class IntegerStream {
 public:
  explicit IntegerStream(Codec codec) : stream_(codec) {}

  void Append(std::span<const T> values);
  void AppendRepeated(T value, size_t count);

  /// These two are as in Stream.
  StreamBytes Finish();
  size_t size() const { return stream_.size() + (pending_.size() * sizeof(T)); }

 private:
  void Encode(std::span<const T> values);
  void EncodePending();
  void WriteRepeats(std::span<const T> values);
  void WriteRun(T first, int64_t step, size_t count);
  void WritePacked(std::span<const T> values);

  Stream stream_;
  std::vector<T> pending_;  ///< Gathers short appends, so that they share a header.
};

}  // namespace skep::formats::orc
