#include "formats/orc/integer_rle.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "formats/varint.h"

namespace skep::formats::orc {
namespace {

/// The most values under one header.
constexpr size_t kLongestGroup = 512;
/// Shorter runs save too little to pay for the search.
constexpr size_t kShortestRun = 16;
/// Runs are looked for only this often, so a column that has none costs next to nothing.
constexpr size_t kSearchStride = 32;
constexpr size_t kLargestGroupBytes = 2 + ((kLongestGroup + 1) * sizeof(uint64_t));

enum class Form : uint8_t { kDirect = 1, kDelta = 3 };

struct Width {
  uint8_t bits;
  uint8_t code;
};
/// The smallest that holds so many bits. Up to a byte, only those widths that divide it: their patterns a codec can
/// find.
Width WidthFor(int bits) {
  if (bits <= 8) bits = static_cast<int>(std::bit_ceil(static_cast<unsigned>(bits)));
  if (bits <= 24) return {static_cast<uint8_t>(bits), static_cast<uint8_t>(bits - 1)};
  const int bytes = (bits + 7) / 8;
  return {static_cast<uint8_t>(8 * bytes), static_cast<uint8_t>(23 + bytes)};
}

char* PutHeader(char* out, Form form, uint8_t width_code, size_t count) {
  out[0] = static_cast<char>((static_cast<size_t>(form) << 6) | (width_code << 1) | ((count - 1) >> 8));
  out[1] = static_cast<char>(count - 1);
  return out + 2;
}

template <typename T>
std::make_unsigned_t<T> ToBits(T value) {
  if constexpr (std::is_signed_v<T>) return ZigZag(value);
  return value;
}

template <typename T>
int64_t Step(T from, T to) {
  return static_cast<int64_t>(to) - static_cast<int64_t>(from);
}

/// How many of the first values go up or down by one fixed step; 0 if too few do.
template <typename T>
size_t RunLength(std::span<const T> values) {
  if (values.size() < kShortestRun) return 0;
  const int64_t step = Step(values[0], values[1]);
  const auto miss = [&](size_t i) { return Step(values[0], values[i]) ^ (static_cast<int64_t>(i) * step); };
  if ((miss(3) | miss(6) | miss(9) | miss(12) | miss(kShortestRun - 1)) != 0) return 0;
  size_t length = 2;
  while (length < values.size() && miss(length) == 0) ++length;
  // The arithmetic above wraps, and a reader's need not.
  const bool wrapped = Int128{values[0]} + (Int128{step} * (length - 1)) != values[length - 1];
  return length >= kShortestRun && !wrapped ? length : 0;
}

/// Calls `visit` with each index. The inner loop's fixed length lets the compiler use vector instructions.
template <typename Visitor>
void ForEachIndex(size_t count, Visitor visit) {
  constexpr size_t kLanes = 16;
  size_t index = 0;
  for (; index + kLanes <= count; index += kLanes) {
#pragma GCC unroll 16
    for (size_t lane = 0; lane < kLanes; ++lane) visit(index + lane);
  }
  for (; index < count; ++index) visit(index);
}

/// Whether the values come in repeats, as do the keys of an order in the rows of its items. Each repeat takes a few
/// bytes, so values that fit in less than one are better packed.
template <typename T>
bool AreRepeats(std::span<const T> values) {
  constexpr size_t kSample = 64;
  constexpr size_t kMostChanges = kSample / 4;
  if (values.size() <= kSample) return false;
  uint32_t changes = 0;
  std::make_unsigned_t<T> used_bits = 0;
  for (size_t i = 0; i < kSample; ++i) {
    changes += values[i] != values[i + 1] ? 1 : 0;
    used_bits |= ToBits(values[i]);
  }
  return changes <= kMostChanges && used_bits > UINT8_MAX;
}

template <size_t kBits, typename T>
char* PackBits(std::span<const T> values, char* __restrict out) {
  constexpr size_t kPerByte = 8 / kBits;
  const auto pack = [](const T* group, size_t count) {
    uint8_t byte = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) byte |= ToBits(group[i]) << (8 - (kBits * (i + 1)));
    return static_cast<char>(byte);
  };
  const size_t whole = values.size() / kPerByte;
  ForEachIndex(whole, [&](size_t i) { out[i] = pack(&values[i * kPerByte], kPerByte); });
  const size_t rest = values.size() % kPerByte;
  if (rest == 0) return out + whole;
  out[whole] = pack(&values[whole * kPerByte], rest);
  return out + whole + 1;
}

/// Big-endian. Each store is a whole word, and the next overwrites its unused end.
template <typename T>
char* PackBytes(std::span<const T> values, size_t bits, char* out) {
  for (const T value : values) {
    const uint64_t word = __builtin_bswap64(uint64_t{ToBits(value)} << (64 - bits));
    std::memcpy(out, &word, sizeof(word));
    out += bits / 8;
  }
  return out;
}

/// For 9 to 24 bits, so that two values and the rest of a byte fit in a word.
template <typename T>
char* PackPairs(std::span<const T> values, size_t bits, char* out) {
  uint64_t word = 0;
  size_t held = 0;
  const auto put = [&](uint64_t more, size_t count) {
    word = (word << count) | more;
    held += count;
    const uint64_t bytes = __builtin_bswap64(word << (64 - held));
    std::memcpy(out, &bytes, sizeof(bytes));
    out += held / 8;
    held %= 8;
  };
  for (size_t i = 1; i < values.size(); i += 2)
    put((uint64_t{ToBits(values[i - 1])} << bits) | ToBits(values[i]), 2 * bits);
  if (values.size() % 2 != 0) put(ToBits(values.back()), bits);
  return out + (held > 0 ? 1 : 0);
}

template <typename T>
char* Pack(std::span<const T> values, size_t bits, char* out) {
  switch (bits) {
    case 1:
      return PackBits<1>(values, out);
    case 2:
      return PackBits<2>(values, out);
    case 4:
      return PackBits<4>(values, out);
    case 8:
      return PackBits<8>(values, out);
    default:
      return bits <= 24 ? PackPairs(values, bits, out) : PackBytes(values, bits, out);
  }
}

}  // namespace

template <typename T>
void IntegerStream<T>::Append(std::span<const T> values) {
  if (pending_.empty() && values.size() >= kLongestGroup / 4) return Encode(values);
  pending_.insert(pending_.end(), values.begin(), values.end());
  if (pending_.size() >= kLongestGroup / 2) EncodePending();
}

template <typename T>
void IntegerStream<T>::AppendRepeated(T value, size_t count) {
  if (count < kLongestGroup / 4) {
    for (size_t i = 0; i < count; ++i) Append({&value, 1});
    return;
  }
  EncodePending();
  for (; count >= kShortestRun; count -= std::min(count, kLongestGroup)) {
    WriteRun(value, 0, std::min(count, kLongestGroup));
  }
  pending_.assign(count, value);
}

template <typename T>
StreamBytes IntegerStream<T>::Finish() {
  EncodePending();
  return stream_.Finish();
}

template <typename T>
void IntegerStream<T>::EncodePending() {
  Encode(pending_);
  pending_.clear();
}

template <typename T>
void IntegerStream<T>::Encode(std::span<const T> values) {
  while (!values.empty()) {
    const std::span<const T> group = values.first(std::min(values.size(), kLongestGroup));
    size_t count = RunLength(group);
    if (count > 0) {
      WriteRun(group[0], Step(group[0], group[1]), count);
    } else if (AreRepeats(group)) {
      WriteRepeats(group);
      count = group.size();
    } else {
      do {
        count = std::min(count + kSearchStride, group.size());
      } while (count < group.size() && RunLength(group.subspan(count)) == 0);
      WritePacked(group.first(count));
    }
    values = values.subspan(count);
  }
}

template <typename T>
void IntegerStream<T>::WriteRepeats(std::span<const T> values) {
  constexpr size_t kShortestRepeat = 3;
  constexpr size_t kLongestRepeat = 10;
  size_t written = 0;
  for (size_t begin = 0, end = 0; begin < values.size(); begin = end) {
    while (end < values.size() && values[end] == values[begin]) ++end;
    const size_t count = end - begin;
    if (count < kShortestRepeat) continue;
    if (written < begin) WritePacked(values.subspan(written, begin - written));
    written = end;
    if (count > kLongestRepeat) {
      WriteRun(values[begin], 0, count);
    } else {
      const size_t bytes = (std::bit_width(ToBits(values[begin]) | 1U) + 7) / 8;
      char* out = stream_.Reserve(1 + sizeof(uint64_t));
      *out = static_cast<char>(((bytes - 1) << 3) | (count - kShortestRepeat));
      stream_.Commit(PackBytes(values.subspan(begin, 1), 8 * bytes, out + 1));
    }
  }
  if (written < values.size()) WritePacked(values.subspan(written));
}

template <typename T>
void IntegerStream<T>::WriteRun(T first, int64_t step, size_t count) {
  char* out = PutHeader(stream_.Reserve(2 + (2 * kLongestVarint<uint64_t>)), Form::kDelta, 0, count);
  stream_.Commit(PutVarint(PutVarint(out, ToBits(first)), ZigZag(step)));
}

template <typename T>
void IntegerStream<T>::WritePacked(std::span<const T> values) {
  std::make_unsigned_t<T> used_bits = 0;
  ForEachIndex(values.size(), [&](size_t i) { used_bits |= ToBits(values[i]); });
  const Width width = WidthFor(std::bit_width(used_bits));
  char* out = PutHeader(stream_.Reserve(kLargestGroupBytes), Form::kDirect, width.code, values.size());
  stream_.Commit(Pack(values, width.bits, out));
}

template class IntegerStream<int64_t>;
template class IntegerStream<uint32_t>;
template class IntegerStream<uint64_t>;

}  // namespace skep::formats::orc
