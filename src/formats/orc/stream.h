#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/codec.h"

namespace skep::formats::orc {

/// A finished stream, in the buffers that it was written to.
struct StreamBytes {
  struct Part {
    std::unique_ptr<char[]> data;
    size_t size;
    std::string_view view() const { return {data.get(), size}; }
  };

  std::vector<Part> parts;
  size_t size = 0;
};

/// The bytes of one ORC stream, as they will lie in the file: blocks that are each compressed or stored.
///
/// Encoders write straight into the last block. A full block is compressed at once, while it is in the cache, and a
/// stored block is never copied. While blocks prove to gain little, ever fewer of them are tried.
class Stream {
 public:
  /// The most that Reserve gives at once. A block is closed as soon as it is this large.
  static constexpr size_t kLargestPiece = size_t{64} << 10;
  /// What the file promises its readers.
  static constexpr size_t kLargestBlock = 2 * kLargestPiece;

  explicit Stream(Codec codec) : codec_(codec), size_(HeaderSize()) {}

  /// Room for `size` bytes. Write up to that many, then give their end to Commit.
  char* Reserve(size_t size) {
    if (size_ + size > capacity_) Grow(size);
    return buffer_.get() + size_;
  }
  void Commit(const char* end) {
    size_ = end - buffer_.get();
    if (size_ - block_start_ >= kLargestPiece) CloseBlock();
  }
  void Append(std::string_view bytes);

  /// Hands over the whole stream with its memory, and starts another.
  StreamBytes Finish();

  size_t size() const { return earlier_.size + size_; }

 private:
  size_t HeaderSize() const { return codec_ == Codec::kNone ? 0 : 3; }
  void Grow(size_t room);
  void Replace(std::unique_ptr<char[]> buffer, size_t capacity);
  void CloseBlock();
  std::string_view TryToCompress(std::string_view block);

  Codec codec_;
  StreamBytes earlier_;  ///< The blocks before those in `buffer_`.
  std::unique_ptr<char[]> buffer_;
  size_t capacity_ = 0;
  size_t size_;
  size_t block_start_ = 0;  ///< Where the header of the open block goes.
  uint32_t blocks_to_skip_ = 0;
  uint32_t back_off_ = 0;
};

}  // namespace skep::formats::orc
