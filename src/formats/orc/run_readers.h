#pragma once

// The readers of ORC's run-length encodings. Each throws a std::runtime_error if its stream ends too soon.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "formats/orc/stream_reader.h"
#include "formats/orc/unpack.h"

namespace skep::formats::orc {

/// Hands out values in any numbers, from a `Reader` whose `DecodeRun(T*)` gives from 1 to kLongestRun at a time.
template <typename Reader, typename T, size_t kLongestRun>
class RunReader {
 public:
  void Read(std::span<T> out) {
    while (!out.empty()) {
      size_t count = 0;
      if (next_ == end_ && out.size() >= kLongestRun) {
        count = TakeRun(out.data());
      } else {
        count = std::min(out.size(), Ready());
        std::copy_n(&run_[next_], count, out.data());
        next_ += count;
      }
      out = out.subspan(count);
    }
  }

  void Seek(Bookmark& bookmark) {
    stream_.Seek(bookmark);
    next_ = end_ = 0;
    for (uint64_t left = bookmark.Next(), count = 0; left > 0; left -= count) {
      count = std::min(left, Ready());
      next_ += count;
    }
  }

 protected:
  StreamReader stream_;

 private:
  friend Reader;
  explicit RunReader(StreamReader stream) : stream_(std::move(stream)) {}

  size_t TakeRun(T* out) { return static_cast<Reader*>(this)->DecodeRun(out); }

  size_t Ready() {
    if (next_ == end_) {
      end_ = TakeRun(run_.data());
      next_ = 0;
    }
    return end_ - next_;
  }

  std::array<T, kLongestRun> run_{};
  size_t next_ = 0;
  size_t end_ = 0;
};

class ByteReader : public RunReader<ByteReader, uint8_t, 130> {
 public:
  explicit ByteReader(StreamReader stream) : RunReader(std::move(stream)) {}
  size_t DecodeRun(uint8_t* out);
};

class BitReader {
 public:
  explicit BitReader(StreamReader stream) : bytes_(std::move(stream)) {}

  /// Sets each of at most kBatchRows bytes to 0 or 1.
  void Read(std::span<uint8_t> out);
  void Seek(Bookmark& bookmark);

 private:
  ByteReader bytes_;
  uint8_t last_byte_ = 0;
  size_t bits_left_ = 0;  ///< The lowest of `last_byte_`.
};

/// Both versions of the encoding of integers.
class IntegerReader : public RunReader<IntegerReader, int64_t, 512> {
 public:
  IntegerReader(StreamReader stream, Sign sign, bool is_version_2)
      : RunReader(std::move(stream)), sign_(sign), is_version_2_(is_version_2) {}
  size_t DecodeRun(int64_t* out);

 private:
  Sign sign_;
  bool is_version_2_;
};

}  // namespace skep::formats::orc
