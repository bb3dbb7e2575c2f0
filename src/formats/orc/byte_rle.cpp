#include "formats/orc/byte_rle.h"

#include <algorithm>

#include "batch/string_ref.h"

namespace skep::formats::orc {
namespace {

constexpr size_t kShortestRun = 3;
constexpr size_t kLongestRun = 127 + kShortestRun;
constexpr size_t kMostLiterals = 128;

/// A shorter run than this saves a few bytes, and costs its reader more than all of them would.
bool StartsWithRun(std::string_view bytes) {
  return bytes.size() > sizeof(uint64_t) && LoadUnaligned<uint64_t>(bytes.data()) == LoadUnaligned<uint64_t>(&bytes[1]);
}

/// Writes one run, or the bytes before the next, and returns how many bytes that covers.
size_t WriteGroup(std::string_view bytes, Stream& stream) {
  char* out = stream.Reserve(1 + kMostLiterals);
  if (StartsWithRun(bytes)) {
    const size_t count =
        std::min({bytes.substr(0, kLongestRun).find_first_not_of(bytes[0]), bytes.size(), kLongestRun});
    out[0] = static_cast<char>(count - kShortestRun);
    out[1] = bytes[0];
    stream.Commit(out + 2);
    return count;
  }
  size_t count = 1;
  while (count < std::min(bytes.size(), kMostLiterals) && !StartsWithRun(bytes.substr(count))) ++count;
  out[0] = static_cast<char>(-count);
  stream.Commit(std::copy_n(bytes.data(), count, out + 1));
  return count;
}

/// The multiplication moves the lowest bit of each byte into the highest byte, in reverse order.
char PackEight(const bool* bits) {
  return static_cast<char>((LoadUnaligned<uint64_t>(bits) * 0x8040'2010'0804'0201) >> 56);
}

}  // namespace

StreamBytes ByteStream::Finish() {
  for (std::string_view rest = bytes_; !rest.empty();) rest.remove_prefix(WriteGroup(rest, stream_));
  std::string().swap(bytes_);
  return stream_.Finish();
}

void BitStream::Append(std::span<const bool> bits) {
  for (; !bits.empty() && partial_bits_ > 0; bits = bits.subspan(1)) AppendBit(bits[0]);
  std::string packed(bits.size() / 8, 0);
  for (size_t i = 0; i < packed.size(); ++i) packed[i] = PackEight(&bits[8 * i]);
  bytes_.Append(packed);
  for (const bool bit : bits.subspan(8 * packed.size())) AppendBit(bit);
}

void BitStream::AppendRepeated(bool bit, size_t count) {
  for (; count > 0 && partial_bits_ > 0; --count) AppendBit(bit);
  bytes_.Append(std::string(count / 8, bit ? '\xff' : '\0'));
  for (count %= 8; count > 0; --count) AppendBit(bit);
}

StreamBytes BitStream::Finish() {
  while (partial_bits_ > 0) AppendBit(false);
  return bytes_.Finish();
}

void BitStream::AppendBit(bool bit) {
  partial_ = static_cast<uint8_t>((partial_ << 1) | static_cast<int>(bit));
  if (++partial_bits_ < 8) return;
  bytes_.Append({reinterpret_cast<const char*>(&partial_), 1});
  partial_bits_ = 0;
}

}  // namespace skep::formats::orc
