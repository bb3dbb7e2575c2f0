#include "formats/text/line_index.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/text/line_index.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skep::formats::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

/// One bit for each of 64 bytes.
struct Block {
  uint64_t separators;
  uint64_t line_ends;  ///< Which are separators too.
  uint32_t offset;
};

HWY_INLINE Block Classify(const char* text, uint32_t offset, char delimiter) {
  const simd::CappedTag<uint8_t, 64> tag;
  Block block{0, 0, offset};
  for (size_t lane = 0; lane < 64; lane += simd::Lanes(tag)) {
    const auto bytes = simd::LoadU(tag, reinterpret_cast<const uint8_t*>(text) + offset + lane);
    const auto matches = [&](char c) HWY_ATTR { return simd::Eq(bytes, simd::Set(tag, static_cast<uint8_t>(c))); };
    const auto line_ends = simd::Or(matches('\n'), matches('\r'));
    block.line_ends |= simd::BitsFromMask(tag, line_ends) << lane;
    block.separators |= simd::BitsFromMask(tag, simd::Or(line_ends, matches(delimiter))) << lane;
  }
  return block;
}

/// Writes `first` plus the place of each bit, and may write up to 64 entries whatever their number.
HWY_INLINE void WritePlaces(uint64_t bits, uint32_t first, uint32_t* HWY_RESTRICT out) {
#if HWY_TARGET <= HWY_AVX3_DL
  const simd::FixedTag<uint8_t, 64> tag;
  const simd::FixedTag<uint32_t, 16> wide_tag;
  auto places = simd::Compress(simd::Iota(tag, 0), simd::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&bits)));
  for (const uint32_t* end = out + std::popcount(bits);; places = simd::SlideDownBlocks<1>(tag, places)) {
    const auto wide = simd::PromoteTo(wide_tag, simd::ResizeBitCast(simd::Full128<uint8_t>(), places));
    simd::StoreU(simd::Add(wide, simd::Set(wide_tag, first)), wide_tag, out);
    if ((out += 16) >= end) return;
  }
#else
  const auto take = [&](int many) HWY_ATTR {
#pragma GCC unroll 10
    for (int i = 0; i < many; ++i, bits &= bits - 1) *out++ = first + std::countr_zero(bits);
  };
  take(1);
  while (bits != 0) take(10);
#endif
}

/// Fills `after` and `ends` as LineIndex describes them, stopping soon after `max_ends`, and returns the number of
/// ends. Both arrays are written up to 64 entries beyond what is used, which saves most of the branches.
size_t FindSeparators(const char* text, size_t size, char delimiter, size_t max_ends, uint32_t* HWY_RESTRICT after,
                      uint32_t* HWY_RESTRICT ends) {
  constexpr size_t kBlocksAtOnce = 64;
  uint32_t count = 1;
  size_t end_count = 0;
  for (uint32_t offset = 0; offset < size && end_count < max_ends;) {
    // Most blocks of long fields hold nothing. They are dropped first, without a branch.
    std::array<Block, kBlocksAtOnce> blocks;
    Block* last = blocks.data();
    for (const size_t stop = std::min(size, offset + (64 * kBlocksAtOnce)); offset < stop; offset += 64) {
      *last = Classify(text, offset, delimiter);
      last += last->separators != 0 ? 1 : 0;
    }
    for (const Block* block = blocks.data(); block < last && end_count < max_ends; ++block) {
      const uint64_t inside = size - block->offset < 64 ? (uint64_t{1} << (size - block->offset)) - 1 : ~uint64_t{0};
      const uint64_t separators = block->separators & inside;
      uint64_t line_ends = block->line_ends & inside;
      do {
        ends[end_count] = count + std::popcount(separators & (line_ends - 1) & ~line_ends);
        end_count += line_ends != 0 ? 1 : 0;
        line_ends &= line_ends - 1;
      } while (line_ends != 0);
      WritePlaces(separators, block->offset + 1, after + count);
      count += std::popcount(separators);
    }
  }
  return end_count;
}

}  // namespace skep::formats::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skep::formats {

HWY_EXPORT(FindSeparators);

constexpr size_t kSlack = 128;

void LineIndex::Start(std::string_view text) {
  text_ = text.data();
  lines_.clear();
  if (after_capacity_ < text.size() + kSlack) {
    after_capacity_ = 2 * (text.size() + kSlack);
    after_ = std::make_unique_for_overwrite<uint32_t[]>(after_capacity_);  // Mostly never touched.
    after_[0] = 0;
  }
}

void LineIndex::BuildFromEnds(std::string_view text, std::span<const uint32_t> ends, uint32_t gap, char delimiter) {
  Start(text);
  uint32_t last = 0;
  for (const uint32_t end : ends) {
    const uint32_t first = last;
    for (uint32_t offset = after_[first]; offset < end; ++offset) {
      after_[last + 1] = offset + 1;
      last += text[offset] == delimiter ? 1 : 0;
    }
    after_[++last] = end + 1;
    lines_.push_back({first, last});
    if (gap > 1) after_[++last] = end + gap;
  }
}

size_t LineIndex::Build(std::string_view text, char delimiter, size_t max_lines) {
  const size_t max_ends = 2 * max_lines;  // CRLF is two.
  Start(text);
  ends_.resize(max_ends + kSlack);
  const size_t end_count =
      HWY_DYNAMIC_DISPATCH(FindSeparators)(text.data(), text.size(), delimiter, max_ends, after_.get(), ends_.data());

  uint32_t first = 0;
  for (size_t i = 0; i < end_count && lines_.size() < max_lines; ++i) {
    lines_.push_back({first, ends_[i]});
    first = ends_[i];
    if (const uint32_t next = after_[first]; text[next - 1] == '\r' && next < text.size() && text[next] == '\n') {
      if (++i == end_count) return next + 1;
      ++first;
    }
  }
  return after_[first];
}

}  // namespace skep::formats
#endif
