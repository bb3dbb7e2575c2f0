#include "formats/orc/stream.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace skep::formats::orc {
namespace {

constexpr uint32_t kLongestBackOff = 63;

/// Whoever chooses Snappy or LZ4 wants speed, and both are at their slowest on bytes that they barely shrink. Such
/// bytes also take Deflate longer to restore than all the rest of a scan takes.
bool IsWorthwhile(Codec codec, size_t original, size_t compressed) {
  const bool for_speed = codec == Codec::kSnappy || codec == Codec::kLz4;
  return 100 * compressed <= (for_speed ? 60 : codec == Codec::kDeflate ? 65 : 94) * original;
}

}  // namespace

void Stream::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t size = std::min(bytes.size(), kLargestPiece);
    Commit(std::copy_n(bytes.data(), size, Reserve(size)));
    bytes.remove_prefix(size);
  }
}

StreamBytes Stream::Finish() {
  if (size_ > block_start_ + HeaderSize()) CloseBlock();
  Replace(nullptr, 0);
  return std::exchange(earlier_, {});
}

/// Only the open block moves. Copying all of a long stream would touch twice its size in fresh memory.
void Stream::Grow(size_t room) {
  constexpr size_t kLargestBuffer = size_t{1} << 20;
  const size_t open = size_ - block_start_;
  const size_t capacity = std::max(open + room, std::min(2 * capacity_, kLargestBuffer));
  auto grown = std::make_unique_for_overwrite<char[]>(capacity);
  if (open > HeaderSize()) std::copy_n(buffer_.get() + block_start_, open, grown.get());
  Replace(std::move(grown), capacity);
}

void Stream::Replace(std::unique_ptr<char[]> buffer, size_t capacity) {
  if (block_start_ > 0) earlier_.parts.push_back({std::move(buffer_), block_start_});
  earlier_.size += block_start_;
  size_ -= std::exchange(block_start_, 0);
  buffer_ = std::move(buffer);
  capacity_ = capacity;
}

void Stream::CloseBlock() {
  if (codec_ != Codec::kNone) {
    char* header = buffer_.get() + block_start_;
    char* body = header + HeaderSize();
    const std::string_view original(body, buffer_.get() + size_);
    const std::string_view block = TryToCompress(original);
    const bool stored = block.data() == original.data();
    if (!stored) std::ranges::copy(block, body);
    const size_t size_and_flag = (block.size() << 1) | static_cast<size_t>(stored);
    std::memcpy(header, &size_and_flag, HeaderSize());
    size_ = block_start_ + HeaderSize() + block.size();
  }
  block_start_ = size_;
  size_ += HeaderSize();
}

std::string_view Stream::TryToCompress(std::string_view block) {
  if (blocks_to_skip_ > 0) {
    --blocks_to_skip_;
    return block;
  }
  const std::string_view compressed = Compress(codec_, block);
  if (IsWorthwhile(codec_, block.size(), compressed.size())) {
    back_off_ = 0;
    return compressed;
  }
  if (block.size() >= kLargestPiece / 2) {  // A short block says little about the next.
    back_off_ = std::min((4 * back_off_) + 3, kLongestBackOff);
    blocks_to_skip_ = back_off_;
  }
  return block;
}

}  // namespace skep::formats::orc
