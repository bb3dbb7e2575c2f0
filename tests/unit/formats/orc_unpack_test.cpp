#include <gtest/gtest.h>
#include <hwy/highway.h>
#include <hwy/targets.h>

#include <algorithm>
#include <random>
#include <utility>

#include "formats/orc/unpack.h"
#include "formats/varint.h"

namespace skep::formats::orc {
namespace {

/// The tests of whole files run only on the best instruction set that the processor has.
class OrcUnpack : public testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  std::mt19937_64 engine_{11};
};

TEST_P(OrcUnpack, BitsOfEveryWidth) {
  for (size_t width = 1; width <= 64; width += width < 32 ? 1 : 8) {
    std::vector<int64_t> values(1 + (engine_() % 100));
    std::vector<char> packed((((values.size() * width) + 7) / 8) + 16);
    for (size_t i = 0; i < values.size(); ++i) {
      const uint64_t bits = engine_() >> (64 - width);
      values[i] = FromZigZag(bits);
      for (size_t bit = 0, at = i * width; bit < width; ++bit, ++at) {
        packed[at / 8] = static_cast<char>(packed[at / 8] | (((bits >> (width - 1 - bit)) & 1) << (7 - (at % 8))));
      }
    }
    std::vector<int64_t> unpacked(values.size());
    UnpackBits(packed.data(), width, Sign::kSigned, unpacked);
    EXPECT_EQ(unpacked, values) << width;
  }
}

TEST_P(OrcUnpack, VarintsOfUpToEightBytes) {
  for (size_t count = 1; count < 300; count += 7) {
    std::vector<int64_t> values(count);
    std::string bytes;
    for (int64_t& value : values) {
      value = static_cast<int64_t>(engine_()) >> (8 + (engine_() % 56));
      AppendVarint(bytes, ZigZag(value));
    }
    const size_t size = bytes.size();
    AppendVarint(bytes, UINT64_MAX);
    bytes.append(8, '\0');
    std::vector<int64_t> unpacked(count + 1 + 64);
    const auto unpack = [&](size_t length, size_t wanted) {
      return UnpackShortVarints({bytes.data(), length}, wanted, unpacked.data());
    };
    EXPECT_EQ(unpack(size - 1, count).bytes, 0);
    EXPECT_EQ(unpack(bytes.size() - 8, count + 1).bytes, 0);
    const auto [taken, magnitude] = unpack(size, count);
    EXPECT_EQ(taken, size);
    EXPECT_EQ(magnitude, std::max(-std::ranges::min(values), std::ranges::max(values)));
    EXPECT_TRUE(std::ranges::equal(values, std::span(unpacked).first(count)));
  }
}

TEST_P(OrcUnpack, ValuesReachTheFlaggedRows) {
  constexpr size_t kRows = 101;
  std::vector<uint8_t> flags(kRows);
  std::ranges::generate(flags, [&] { return engine_() % 3 != 0; });
  std::vector<uint32_t> flagged(kRows + 16);
  std::vector<uint32_t> others(kRows + 16);
  const size_t count = SortByFlag(FirstRows(kRows), flags.data(), flagged.data(), others.data());
  ASSERT_EQ(count, std::ranges::count(flags, 1));
  for (const uint32_t row : std::span(others).first(kRows - count)) EXPECT_EQ(flags[row], 0);

  const std::vector<int64_t> values(flagged.begin(), flagged.end());
  std::vector<int32_t> spread(kRows);
  SpreadByFlag(values.data(), flags.data(), spread);
  for (size_t row = 0; row < kRows; ++row) EXPECT_TRUE(flags[row] == 0 || std::cmp_equal(spread[row], row));
}

INSTANTIATE_TEST_SUITE_P(EveryInstructionSet, OrcUnpack, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()));

}  // namespace
}  // namespace skep::formats::orc
