#include "formats/orc/run_readers.h"

#include "formats/positions.h"

namespace skep::formats::orc {
namespace {

constexpr const char* kBadRun = "a run of integers is garbled";
constexpr size_t kShortestRepeat = 3;
constexpr size_t kLargestRunBytes = 4608;

int64_t FromBits(uint64_t bits, Sign sign) {
  return sign == Sign::kSigned ? FromZigZag(bits) : static_cast<int64_t>(bits);
}

uint64_t LoadBigEndianWord(const char* bytes) { return __builtin_bswap64(LoadUnaligned<uint64_t>(bytes)); }

uint64_t TakeBigEndian(ByteCursor& in, size_t size) {
  return LoadBigEndianWord(in.Take(size).data()) >> (64 - (8 * size));
}

/// By their codes. Those above 32 are whole bytes, so a value always lies within one word.
constexpr std::array<uint8_t, 32> kWidths{1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,
                                          17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48, 56, 64};

void Unpack(ByteCursor& in, size_t width, size_t count, int64_t* out, Sign sign = Sign::kUnsigned) {
  UnpackBits(in.Take(((count * width) + 7) / 8).data(), width, sign, {out, count});
}

/// Rounds `count` up to a multiple of 16, which suits vector instructions and spares short runs a mispredicted branch.
void FillSteps(int64_t value, int64_t step, size_t count, int64_t* out) {
  constexpr int64_t kAtOnce = 16;
  for (const int64_t* end = out + count; out < end; out += kAtOnce, value += kAtOnce * step) {
    if (step == 0) {
#pragma GCC unroll 16
      for (int64_t i = 0; i < kAtOnce; ++i) out[i] = value;
    } else {
#pragma GCC unroll 16
      for (int64_t i = 0; i < kAtOnce; ++i) out[i] = value + (i * step);
    }
  }
}

size_t DecodeVersion1(ByteCursor& in, Sign sign, int64_t* out) {
  const auto header = static_cast<int8_t>(in.Byte());
  if (header < 0) {
    for (int i = 0; i < -header; ++i) out[i] = FromBits(in.Varint(), sign);
    return -header;
  }
  const auto step = static_cast<int8_t>(in.Byte());
  FillSteps(FromBits(in.Varint(), sign), step, header + kShortestRepeat, out);
  return header + kShortestRepeat;
}

/// The low bits of each value's distance from a base, and then the high bits of the few that need them.
void DecodePatched(ByteCursor& in, size_t width, size_t count, int64_t* out) {
  const uint8_t third = in.Byte();
  const uint8_t fourth = in.Byte();
  const size_t base_size = (third >> 5) + 1;
  const size_t patch_width = kWidths[third & 31];
  const size_t entry_width = patch_width + (fourth >> 5) + 1;
  const size_t patch_count = fourth & 31;
  Require(entry_width <= 64 && (width < 64 || patch_count == 0), kBadRun);
  const uint64_t sign_bit = uint64_t{1} << ((8 * base_size) - 1);
  const uint64_t base_bits = TakeBigEndian(in, base_size);
  const auto base = static_cast<int64_t>((base_bits & sign_bit) != 0 ? sign_bit - base_bits : base_bits);

  Unpack(in, width, count, out);
  std::array<int64_t, 32> entries;
  Unpack(in, *std::ranges::lower_bound(kWidths, entry_width), patch_count, entries.data());
  uint64_t place = 0;
  for (const uint64_t entry : std::span(entries).first(patch_count)) {
    place += entry >> patch_width;
    Require(place < count, kBadRun);
    out[place] |= static_cast<int64_t>((entry & ((uint64_t{1} << patch_width) - 1)) << width);
  }
  for (size_t i = 0; i < count; ++i) out[i] += base;
}

/// The first value and step. Unless the width is 0, the sizes of the other steps follow, which go the same way.
void DecodeDeltas(ByteCursor& in, size_t width, size_t count, Sign sign, int64_t* out) {
  const int64_t first = FromBits(in.Varint(), sign);
  const int64_t step = in.SignedVarint();
  if (width == 0) return FillSteps(first, step, count, out);
  Require(count >= 2, kBadRun);
  out[0] = first;
  int64_t value = out[1] = first + step;
  Unpack(in, width, count - 2, out + 2);
  const int64_t direction = step < 0 ? -1 : 1;
  for (size_t i = 2; i < count; ++i) out[i] = value += direction * out[i];
}

size_t DecodeVersion2(ByteCursor& in, Sign sign, int64_t* out) {
  enum Form : uint8_t { kRepeat, kDirect, kPatched, kDeltas };
  const uint8_t header = in.Byte();
  const int form = header >> 6;
  if (form == kRepeat) {
    const size_t count = (header & 7) + kShortestRepeat;
    FillSteps(FromBits(TakeBigEndian(in, (header >> 3) + 1), sign), 0, count, out);
    return count;
  }
  const size_t code = (header >> 1) & 31;
  const size_t count = ((header & 1) << 8) + in.Byte() + 1;
  if (form == kDirect) {
    Unpack(in, kWidths[code], count, out, sign);
  } else if (form == kPatched) {
    DecodePatched(in, kWidths[code], count, out);
  } else {
    DecodeDeltas(in, code == 0 ? 0 : kWidths[code], count, sign, out);
  }
  return count;
}

}  // namespace

size_t IntegerReader::DecodeRun(int64_t* out) {
  ByteCursor in(stream_.Peek(kLargestRunBytes));
  const size_t count = is_version_2_ ? DecodeVersion2(in, sign_, out) : DecodeVersion1(in, sign_, out);
  stream_.SkipTo(in);
  return count;
}

size_t ByteReader::DecodeRun(uint8_t* out) {
  ByteCursor in(stream_.Peek(1 + 128));
  const auto header = static_cast<int8_t>(in.Byte());
  const size_t count = header < 0 ? -header : header + kShortestRepeat;
  header < 0 ? std::memcpy(out, in.Take(count).data(), count) : std::memset(out, in.Byte(), count);
  stream_.SkipTo(in);
  return count;
}

void BitReader::Read(std::span<uint8_t> out) {
  const auto drain = [&] {
    for (; bits_left_ > 0 && !out.empty(); out = out.subspan(1)) out[0] = (last_byte_ >> --bits_left_) & 1;
  };
  drain();
  if (out.empty()) return;
  std::array<uint8_t, kBatchRows / 8> buffer;
  const std::span<uint8_t> bytes(buffer.data(), (out.size() + 7) / 8);
  bytes_.Read(bytes);
  for (const uint64_t byte : bytes.first(bytes.size() - 1)) {
    // The product has each bit of the byte, highest first, at the top of a byte of its own.
    const uint64_t spread = ((byte * 0x8040'2010'0804'0201) >> 7) & 0x0101'0101'0101'0101;
    std::memcpy(out.data(), &spread, sizeof(spread));
    out = out.subspan(sizeof(spread));
  }
  last_byte_ = bytes.back();
  bits_left_ = 8;
  drain();
}

void BitReader::Seek(Bookmark& bookmark) {
  bytes_.Seek(bookmark);
  bits_left_ = 0;
  std::array<uint8_t, 8> skipped;
  const uint64_t count = bookmark.Next();
  Require(count <= skipped.size(), "a row index is garbled");
  Read({skipped.data(), count});
}

}  // namespace skep::formats::orc
