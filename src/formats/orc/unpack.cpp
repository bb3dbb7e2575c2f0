#include "formats/orc/unpack.h"

#include <bit>

#include "base/simd_targets.h"
#include "base/words.h"
#include "formats/varint.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/orc/unpack.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skep::formats::orc::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

/// A value of up to this many bits lies within four bytes.
constexpr size_t kWidestInLane = 24;

/// How to get four values out of 16 bytes.
struct alignas(16) Quartet {
  std::array<uint8_t, 16> bytes;   ///< For each lane, its four bytes in reverse.
  std::array<uint32_t, 4> shifts;  ///< The bits before its value.
};

/// Eight values take whole bytes, so each width has two quartets that alternate.
constexpr auto kQuartets = [] {
  std::array<std::array<Quartet, 2>, kWidestInLane + 1> all{};
  for (size_t width = 1; width <= kWidestInLane; ++width) {
    for (size_t value = 0; value < 8; ++value) {
      Quartet& quartet = all[width][value / 4];
      const size_t bit = (value * width) - (value < 4 ? 0 : width / 2 * 8);
      quartet.shifts[value % 4] = bit % 8;
      for (size_t i = 0; i < 4; ++i) quartet.bytes[(value % 4 * 4) + i] = (bit / 8) + 3 - i;
    }
  }
  return all;
}();

template <typename Tag, typename Vector>
HWY_INLINE auto FromZigZags(Tag tag, Vector bits) {
  const simd::RebindToSigned<Tag> signed_tag;
  const auto sign = simd::Neg(simd::BitCast(signed_tag, simd::And(bits, simd::Set(tag, 1))));
  return simd::Xor(simd::BitCast(signed_tag, simd::ShiftRight<1>(bits)), sign);
}

template <bool kIsSigned>
HWY_INLINE void UnpackQuartet(const char* packed, const Quartet& quartet, int width, int64_t* out) {
  const simd::Full128<uint8_t> byte_tag;
  const simd::Full128<uint32_t> tag;
  const simd::Full128<int32_t> signed_tag;
  const auto bytes = simd::LoadU(byte_tag, reinterpret_cast<const uint8_t*>(packed));
  const auto words = simd::BitCast(tag, simd::TableLookupBytes(bytes, simd::Load(byte_tag, quartet.bytes.data())));
  const auto bits = simd::ShiftRightSame(simd::Shl(words, simd::Load(tag, quartet.shifts.data())), 32 - width);
  const auto values = kIsSigned ? FromZigZags(tag, bits) : simd::BitCast(signed_tag, bits);
#if HWY_MAX_BYTES >= 32
  const simd::FixedTag<int64_t, 4> wide_tag;
  simd::StoreU(simd::PromoteTo(wide_tag, values), wide_tag, out);
#else
  const simd::Full128<int64_t> wide_tag;
  simd::StoreU(simd::PromoteLowerTo(wide_tag, values), wide_tag, out);
  simd::StoreU(simd::PromoteUpperTo(wide_tag, values), wide_tag, out + 2);
#endif
}

template <bool kIsSigned>
HWY_INLINE void UnpackWith(const char* packed, size_t width, std::span<int64_t> out) {
  size_t i = 0;
  if (width <= kWidestInLane) {
    const auto [first, second] = kQuartets[width];
    for (const char* next = packed; i + 8 <= out.size(); i += 8, next += width) {
      UnpackQuartet<kIsSigned>(next, first, static_cast<int>(width), &out[i]);
      UnpackQuartet<kIsSigned>(next + (width / 2), second, static_cast<int>(width), &out[i + 4]);
    }
  }
  for (; i < out.size(); ++i) {
    const size_t bit = i * width;
    const uint64_t bits = __builtin_bswap64(LoadUnaligned<uint64_t>(packed + (bit / 8))) << (bit % 8) >> (64 - width);
    out[i] = kIsSigned ? FromZigZag(bits) : static_cast<int64_t>(bits);
  }
}

void Bits(const char* packed, size_t width, Sign sign, std::span<int64_t> out) {
  sign == Sign::kSigned ? UnpackWith<true>(packed, width, out) : UnpackWith<false>(packed, width, out);
}

/// One bit for each of up to 64 bytes that ends a varint.
HWY_INLINE uint64_t LastBytes(const char* at, size_t size) {
  const simd::CappedTag<int8_t, 64> tag;
  uint64_t continued = size < 64 ? ~uint64_t{0} << size : 0;
  for (size_t lane = 0; lane < std::min<size_t>(size, 64); lane += simd::Lanes(tag)) {
    const auto* bytes = reinterpret_cast<const int8_t*>(at + lane);
    const auto vector = size >= 64 ? simd::LoadU(tag, bytes) : simd::LoadN(tag, bytes, size - lane);
    continued |= simd::BitsFromMask(tag, simd::IsNegative(vector)) << lane;
  }
  return ~continued;
}

/// Copies the word at the start of each of `count` varints, and returns the end of the last, or 0 if there are too few.
/// Finding the ends of a whole block first keeps one varint from waiting for the size of the one before.
HWY_INLINE size_t GatherWords(std::string_view bytes, size_t count, uint64_t* HWY_RESTRICT words) {
  const char* const data = bytes.data();
  size_t found = 0;
  words[0] = LoadUnaligned<uint64_t>(data);
  for (size_t block = 0; block < bytes.size(); block += 64) {
    uint64_t ends = LastBytes(data + block, bytes.size() - block);
    const char* const after = data + block + 1;
    const size_t here = std::popcount(ends);
    if (found + here >= count || bytes.size() - block <= 64) {
      for (; ends != 0; ends &= ends - 1) {
        if (++found == count) return block + 1 + std::countr_zero(ends);
        words[found] = LoadUnaligned<uint64_t>(after + std::countr_zero(ends));
      }
      return 0;
    }
    for (uint64_t* next = words + found + 1; ends != 0;) {
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i, ends &= ends - 1) *next++ = LoadUnaligned<uint64_t>(after + std::countr_zero(ends));
    }
    found += here;
  }
  return 0;
}

ShortVarints Varints(std::string_view bytes, size_t count, int64_t* out) {
  auto* const words = reinterpret_cast<uint64_t*>(out);
  const size_t size = GatherWords(bytes, count, words);
  if (size == 0) return {};
  const simd::CappedTag<uint64_t, 8> tag;
  std::fill_n(words + count, simd::Lanes(tag), 0);
  const auto set = [tag](uint64_t value) HWY_ATTR { return simd::Set(tag, value); };
  auto all_bits = simd::Zero(tag);
  auto has_long = simd::MaskFalse(tag);
  for (size_t i = 0; i < count; i += simd::Lanes(tag)) {
    auto word = simd::LoadU(tag, words + i);
    const auto last_bytes = simd::AndNot(word, set(0x8080'8080'8080'8080));
    has_long = simd::Or(has_long, simd::Eq(last_bytes, simd::Zero(tag)));
    word = simd::And(word, simd::Xor(last_bytes, simd::Sub(last_bytes, set(1))));
    // The seven low bits of each byte move side by side.
    const auto squeeze = [&](uint64_t low, int gap, int half) HWY_ATTR {
      word = simd::Or(simd::And(word, set(low)), simd::ShiftRightSame(simd::And(word, set(low << half)), gap));
    };
    squeeze(0x007F'007F'007F'007F, 1, 8);
    squeeze(0x0000'3FFF'0000'3FFF, 2, 16);
    squeeze(0x0000'0000'0FFF'FFFF, 4, 32);
    all_bits = simd::Max(all_bits, word);
    simd::StoreU(FromZigZags(tag, word), simd::RebindToSigned<decltype(tag)>(), out + i);
  }
  if (!simd::AllFalse(tag, has_long)) return {};
  return {size, (simd::ReduceMax(tag, all_bits) + 1) / 2};
}

size_t ByFlag(Positions rows, const uint8_t* flags, uint32_t* HWY_RESTRICT flagged, uint32_t* HWY_RESTRICT others) {
  const simd::CappedTag<uint32_t, 16> tag;
  const simd::Rebind<uint8_t, decltype(tag)> byte_tag;
  size_t count = 0;
  size_t i = 0;
  for (; i + simd::Lanes(tag) <= rows.size(); i += simd::Lanes(tag)) {
    const auto is_other = simd::Eq(simd::PromoteTo(tag, simd::LoadU(byte_tag, flags + i)), simd::Zero(tag));
    const auto numbers = simd::LoadU(tag, &rows[i]);
    simd::StoreU(simd::Compress(numbers, simd::Not(is_other)), tag, flagged + count);
    simd::StoreU(simd::Compress(numbers, is_other), tag, others + i - count);
    count += simd::Lanes(tag) - simd::CountTrue(tag, is_other);
  }
  for (; i < rows.size(); ++i) {
    flagged[count] = others[i - count] = rows[i];
    count += flags[i] != 0 ? 1 : 0;
  }
  return count;
}

template <typename T>
HWY_INLINE void Spread(const int64_t* values, const uint8_t* flags, std::span<T> out) {
  const simd::CappedTag<uint64_t, 8> tag;
  const simd::Rebind<std::make_unsigned_t<T>, decltype(tag)> out_tag;
  const simd::Rebind<uint8_t, decltype(tag)> byte_tag;
  size_t i = 0;
  for (; i + simd::Lanes(tag) <= out.size(); i += simd::Lanes(tag)) {
    auto lanes = simd::LoadU(tag, reinterpret_cast<const uint64_t*>(values));
    if (flags != nullptr) {
      const auto flagged = simd::Ne(simd::PromoteTo(tag, simd::LoadU(byte_tag, flags + i)), simd::Zero(tag));
      lanes = simd::Expand(lanes, flagged);
      values += simd::CountTrue(tag, flagged);
    } else {
      values += simd::Lanes(tag);
    }
    auto* const place = reinterpret_cast<std::make_unsigned_t<T>*>(&out[i]);
    if constexpr (sizeof(T) == sizeof(uint64_t)) {
      simd::StoreU(lanes, tag, place);
    } else {
      simd::StoreU(simd::TruncateTo(out_tag, lanes), out_tag, place);
    }
  }
  for (; i < out.size(); ++i) {
    if (flags == nullptr || flags[i] != 0) out[i] = static_cast<T>(*values++);
  }
}

void Spread32(const int64_t* values, const uint8_t* flags, std::span<int32_t> out) { Spread(values, flags, out); }
void Spread64(const int64_t* values, const uint8_t* flags, std::span<int64_t> out) { Spread(values, flags, out); }

}  // namespace
}  // namespace skep::formats::orc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skep::formats::orc {

HWY_EXPORT(Bits);
HWY_EXPORT(Varints);
HWY_EXPORT(ByFlag);
HWY_EXPORT(Spread32);
HWY_EXPORT(Spread64);

void UnpackBits(const char* packed, size_t width, Sign sign, std::span<int64_t> out) {
  HWY_DYNAMIC_DISPATCH(Bits)(packed, width, sign, out);
}

ShortVarints UnpackShortVarints(std::string_view bytes, size_t count, int64_t* out) {
  return HWY_DYNAMIC_DISPATCH(Varints)(bytes, count, out);
}

size_t SortByFlag(Positions rows, const uint8_t* flags, uint32_t* flagged, uint32_t* others) {
  return HWY_DYNAMIC_DISPATCH(ByFlag)(rows, flags, flagged, others);
}

void SpreadByFlag(const int64_t* values, const uint8_t* flags, std::span<int32_t> out) {
  HWY_DYNAMIC_DISPATCH(Spread32)(values, flags, out);
}

void SpreadByFlag(const int64_t* values, const uint8_t* flags, std::span<int64_t> out) {
  HWY_DYNAMIC_DISPATCH(Spread64)(values, flags, out);
}

}  // namespace skep::formats::orc
#endif
