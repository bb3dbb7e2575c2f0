// simdutf counts these too, but finishes each text byte by byte, which is most of the time for a column's values.

#include "types/lead_bytes.h"

#include "base/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "types/lead_bytes.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skep::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

size_t Count(std::string_view text, bool pairs_twice) {
  const simd::ScalableTag<uint8_t> tag;
  const simd::ScalableTag<int8_t> signed_tag;
  const auto* data = reinterpret_cast<const uint8_t*>(text.data());
  size_t count = text.size();
  const auto add = [&](auto bytes) HWY_ATTR {
    count -= simd::CountTrue(signed_tag, simd::Lt(simd::BitCast(signed_tag, bytes), simd::Set(signed_tag, -0x40)));
    if (pairs_twice) count += simd::CountTrue(tag, simd::Gt(bytes, simd::Set(tag, 0xEF)));
  };
  size_t done = 0;
  for (; text.size() - done > simd::Lanes(tag); done += simd::Lanes(tag)) add(simd::LoadU(tag, data + done));
  add(simd::LoadN(tag, data + done, text.size() - done));
  return count;
}

bool HasHighByte(std::string_view text) {
  const simd::ScalableTag<uint8_t> tag;
  const auto* data = reinterpret_cast<const uint8_t*>(text.data());
  const size_t whole = text.size() - (text.size() % simd::Lanes(tag));
  auto highest = simd::LoadN(tag, data + whole, text.size() - whole);
  for (size_t done = 0; done < whole; done += simd::Lanes(tag))
    highest = simd::Max(highest, simd::LoadU(tag, data + done));
  return !simd::AllFalse(tag, simd::Gt(highest, simd::Set(tag, 0xEF)));
}

}  // namespace skep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skep {

HWY_EXPORT(Count);
HWY_EXPORT(HasHighByte);

bool HasFourByteLead(std::string_view text) { return HWY_DYNAMIC_DISPATCH(HasHighByte)(text); }

size_t CountLeadBytes(std::string_view text, bool pairs_twice) {
  return HWY_DYNAMIC_DISPATCH(Count)(text, pairs_twice);
}

}  // namespace skep
#endif
