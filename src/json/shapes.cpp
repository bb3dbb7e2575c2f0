#include "json/shapes.h"

#include <bit>

#include "base/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "json/shapes.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skep::json::HWY_NAMESPACE {
namespace {

#if HWY_TARGET <= HWY_AVX3_DL

namespace simd = hwy::HWY_NAMESPACE;

constexpr simd::FixedTag<uint8_t, 64> kBytes;
using Block = simd::Vec<decltype(kBytes)>;

HWY_INLINE Block LoadUpTo(const char* at, size_t size) {
  return simd::LoadN(kBytes, reinterpret_cast<const uint8_t*>(at), size);
}
HWY_INLINE uint64_t Where(Block bytes, uint8_t c) {
  return simd::BitsFromMask(kBytes, simd::Eq(bytes, simd::Set(kBytes, c)));
}
HWY_INLINE uint64_t WhereBetween(Block bytes, uint8_t low, uint8_t high) {
  return simd::BitsFromMask(kBytes, simd::Le(simd::Sub(bytes, simd::Set(kBytes, low)), simd::Set(kBytes, high - low)));
}
HWY_INLINE auto MaskOf(uint64_t bits) { return simd::LoadMaskBits(kBytes, reinterpret_cast<const uint8_t*>(&bits)); }
HWY_INLINE uint64_t FirstBits(size_t count) { return simd::BitsFromMask(kBytes, simd::FirstN(kBytes, count)); }

HWY_INLINE char* AppendChosen(Block bytes, uint64_t chosen, char* out) {
  simd::StoreU(simd::Compress(bytes, MaskOf(chosen)), kBytes, reinterpret_cast<uint8_t*>(out));
  return out + std::popcount(chosen);
}

HWY_INLINE uint16_t* AppendOffsets(uint64_t chosen, size_t first, uint16_t* out) {
  const simd::FixedTag<uint16_t, 32> tag;
  const Block places = simd::Compress(simd::Iota(kBytes, 0), MaskOf(chosen));
  const size_t count = std::popcount(chosen);
  simd::StoreU(simd::Add(simd::PromoteLowerTo(tag, places), simd::Set(tag, first)), tag, out);
  if (count > 32) [[unlikely]] {
    simd::StoreU(simd::Add(simd::PromoteUpperTo(tag, places), simd::Set(tag, first)), tag, out + 32);
  }
  return out + count;
}

/// Sets each bit that has an odd number of set bits at or below it.
HWY_INLINE uint64_t RunningParity(uint64_t bits) {
  const simd::Full128<uint64_t> tag;
  return simd::GetLane(simd::CLMulLower(simd::Set(tag, bits), simd::Set(tag, ~uint64_t{0})));
}

/// Follows the backslashes of a text, a block at a time.
struct Escapes {
  /// The bytes that follow an odd number of backslashes, by the subtraction that simdjson uses.
  HWY_INLINE uint64_t Take(Block bytes, uint64_t backslashes) {
    constexpr uint64_t kOddBits = 0xAAAA'AAAA'AAAA'AAAA;
    const uint64_t candidates = backslashes & ~escapes_first;
    const uint64_t runs = (((candidates << 1) | kOddBits) - candidates) ^ kOddBits;
    const uint64_t escaped = runs ^ (backslashes | escapes_first);
    escapes_first = (runs & backslashes) >> 63;

    const __uint128_t digits = (__uint128_t{escaped & Where(bytes, 'u')} * 0b11110) | digits_first;
    const uint64_t hex =
        WhereBetween(bytes, '0', '9') | WhereBetween(simd::Or(bytes, simd::Set(kBytes, 0x20)), 'a', 'f');
    faults |= static_cast<uint64_t>(digits) & ~hex;
    digits_first = digits >> 64;
    has_any = true;
    return escaped;
  }

  // What the next block has to start with.
  uint64_t escapes_first = 0;
  uint64_t digits_first = 0;
  uint64_t faults = 0;
  bool has_any = false;
};

/// Each run of digits becomes `1`, or `11` if it has a leading zero. Returns the new size.
HWY_INLINE size_t ShortenNumbers(char* skeleton, size_t size) {
  char* out = skeleton;
  uint64_t after_digit = 0;
  uint64_t after_zero = 0;
  for (size_t offset = 0; offset < size; offset += 64) {
    const Block bytes = simd::LoadU(kBytes, reinterpret_cast<const uint8_t*>(skeleton) + offset);
    const uint64_t digits = WhereBetween(bytes, '0', '9');
    const uint64_t later_digits = digits & ((digits << 1) | after_digit);
    const uint64_t leading_zeros = Where(bytes, '0') & ~later_digits;
    const uint64_t kept = (~later_digits | (leading_zeros << 1) | after_zero) & FirstBits(size - offset);
    out = AppendChosen(simd::IfThenElse(MaskOf(digits), simd::Set(kBytes, '1'), bytes), kept, out);
    after_digit = digits >> 63;
    after_zero = leading_zeros >> 63;
  }
  return out - skeleton;
}

/// Of each string, the skeleton keeps the closing quote.
void MakeOutline(std::string_view text, Shapes::Outline& outline) {
  char* skeleton = outline.skeleton.data();
  uint16_t* offsets = outline.quotes.data();
  Escapes escapes;
  uint64_t was_inside = 0;
  uint64_t digits = 0;
  for (size_t offset = 0; offset < text.size(); offset += 64) {
    const uint64_t present = FirstBits(text.size() - offset);
    const Block bytes = simd::MaskedLoad(MaskOf(present), kBytes, reinterpret_cast<const uint8_t*>(&text[offset]));
    uint64_t quotes = Where(bytes, '"');
    if (const uint64_t backslashes = Where(bytes, '\\'); backslashes != 0 || escapes.has_any) [[unlikely]] {
      quotes &= ~escapes.Take(bytes, backslashes);
    }
    const uint64_t inside = RunningParity(quotes) ^ was_inside;
    was_inside = static_cast<int64_t>(inside) >> 63;
    digits |= WhereBetween(bytes, '0', '9') & ~inside;
    skeleton = AppendChosen(bytes, present & ~inside, skeleton);
    offsets = AppendOffsets(quotes, offset, offsets);
  }
  outline.has_escapes = escapes.has_any;
  outline.size = (escapes.faults | was_inside) != 0 ? 0 : skeleton - outline.skeleton.data();
  if (digits != 0) outline.size = ShortenNumbers(outline.skeleton.data(), outline.size);
}

/// Only the names of the right length are compared.
uint32_t FindName(const char* text, const uint16_t* quotes, const Shapes::Names& names, const std::string& wanted) {
  const simd::FixedTag<uint16_t, 32> offset_tag;
  const simd::FixedTag<uint32_t, 16> tag;
  const Block wanted_bytes = LoadUpTo(wanted.data(), wanted.size());
  uint32_t end = 0;
  for (const uint16_t is_name : names) {
    const auto pairs = simd::BitCast(tag, simd::LoadU(offset_tag, quotes));
    const auto spans = simd::Sub(simd::ShiftRight<16>(pairs), simd::And(pairs, simd::Set(tag, 0xFFFF)));
    uint64_t candidates = simd::BitsFromMask(tag, simd::Eq(spans, simd::Set(tag, wanted.size() + 1))) & is_name;
    for (; candidates != 0; candidates &= candidates - 1) {
      const uint16_t* pair = quotes + (2 * std::countr_zero(candidates));
      const bool is_equal = simd::AllTrue(kBytes, simd::Eq(LoadUpTo(text + pair[0] + 1, wanted.size()), wanted_bytes));
      end = is_equal ? pair[1] + 1 : end;
    }
    quotes += 32;
  }
  return end;
}

#else

void MakeOutline(std::string_view /*text*/, Shapes::Outline& outline) { outline.size = 0; }
uint32_t FindName(const char* /*text*/, const uint16_t* /*quotes*/, const Shapes::Names& /*names*/,
                  const std::string& /*wanted*/) {
  return 0;
}

#endif

bool CanCompressBytes() { return HWY_TARGET <= HWY_AVX3_DL; }

}  // namespace
}  // namespace skep::json::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skep::json {

HWY_EXPORT(MakeOutline);
HWY_EXPORT(FindName);
HWY_EXPORT(CanCompressBytes);

namespace {

constexpr size_t kSlack = 128;
constexpr size_t kLongestSkeleton = 1024;
constexpr size_t kMostShapes = 8192;
constexpr int64_t kMostCredit = 8192;
constexpr int64_t kCostOfMiss = 2;
constexpr int64_t kTextsToPause = 200'000;

/// A name with an escape may be another spelling of a wanted one.
bool HasEscapedName(std::string_view text, const uint16_t* quotes, const Shapes::Names& names) {
  for (size_t at = text.find('\\'), string = 0; at != text.npos; at = text.find('\\', quotes[(2 * string) + 1])) {
    while (quotes[(2 * string) + 1] < at) ++string;
    if (((names[string / 16] >> (string % 16)) & 1) != 0) return true;
  }
  return false;
}

}  // namespace

bool Shapes::AreQuick() { return HWY_DYNAMIC_DISPATCH(CanCompressBytes)(); }

Shapes::Shapes(std::vector<std::string> names)
    : names_(std::move(names)), name_ends_(kTextsAtOnce * names_.size()), credit_(kMostCredit) {}

void Shapes::Match(std::span<const std::string_view> texts, size_t least_size) {
  for (size_t i = 0; i < texts.size(); ++i) {
    Outline& outline = outlines_[i];
    outline.size = 0;
    if (texts[i].size() < least_size || texts[i].size() > UINT16_MAX) continue;
    if (credit_ < 0) credit_ = credit_ == -1 ? kMostCredit : credit_ + 1;
    if (credit_ < 0) continue;
    if (outline.skeleton.size() < texts[i].size() + kSlack) {
      outline.skeleton.resize(2 * (texts[i].size() + kSlack));
      outline.quotes.resize(outline.skeleton.size());
    }
    HWY_DYNAMIC_DISPATCH(MakeOutline)(texts[i], outline);
  }
  std::array<const Names*, kTextsAtOnce> matches;
  for (size_t i = 0; i < texts.size(); ++i)
    matches[i] = outlines_[i].size > 0 ? Recognize(texts[i], outlines_[i]) : nullptr;
  for (size_t i = 0; i < texts.size(); ++i) {
    has_matched_[i] = matches[i] != nullptr;
    for (size_t name = 0; matches[i] != nullptr && name < names_.size(); ++name) {
      name_ends_[(i * names_.size()) + name] =
          HWY_DYNAMIC_DISPATCH(FindName)(texts[i].data(), outlines_[i].quotes.data(), *matches[i], names_[name]);
    }
  }
}

const Shapes::Names* Shapes::Recognize(std::string_view text, const Outline& outline) {
  const auto known = known_.find(std::string_view(outline.skeleton.data(), outline.size));
  if (known == known_.end() || (outline.has_escapes && HasEscapedName(text, outline.quotes.data(), known->second))) {
    credit_ = credit_ < kCostOfMiss ? -kTextsToPause : credit_ - kCostOfMiss;
    return nullptr;
  }
  credit_ = std::min(credit_ + 1, kMostCredit);
  return &known->second;
}

void Shapes::Learn(size_t text) {
  const std::string_view skeleton(outlines_[text].skeleton.data(), outlines_[text].size);
  if (skeleton.empty() || skeleton.size() > kLongestSkeleton) return;
  Names names;
  size_t strings = 0;
  int depth = 0;
  for (size_t i = 0; i < skeleton.size(); ++i) {
    const char c = skeleton[i];
    if (c == '"' && strings++ % 16 == 0) names.push_back(0);
    if (c == ':' && depth == 1) names.back() |= 1 << ((strings - 1) % 16);
    if (c == '{' || c == '[') ++depth;
    // What follows the object need not be JSON at all.
    if ((c == '}' || c == ']') && --depth == 0 && skeleton.find_first_not_of(" \t\r\n", i + 1) != skeleton.npos) return;
  }
  if (known_.size() == kMostShapes) known_.clear();
  known_.emplace(skeleton, std::move(names));
}

}  // namespace skep::json
#endif
