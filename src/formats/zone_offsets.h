#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "types/time_zone.h"

namespace skep::formats {

/// Remembers a zone's offsets by stretches of a day and a half, as asking costs more than all else about a timestamp.
/// No zone has changed its clocks twice in so short a time.
class ZoneOffsets {
 public:
  using OffsetAt = std::function<int32_t(int64_t instant)>;

  ZoneOffsets(const TimeZone& zone, OffsetAt offset_at)
      : offset_at_(std::move(offset_at)), stretches_(zone.name() == TimeZone::Utc().name() ? 0 : kStretches) {}

  /// Both are in seconds.
  int32_t At(int64_t instant) {
    if (stretches_.empty()) return 0;
    const auto number = instant >> kStretchBits;
    Stretch& stretch = stretches_[number & (kStretches - 1)];
    if (stretch.number != number) [[unlikely]] {
      const int32_t first = offset_at_(number << kStretchBits);
      stretch = {number, first, first == offset_at_(instant | ((1 << kStretchBits) - 1))};
    }
    return stretch.is_steady ? stretch.offset : offset_at_(instant);
  }

 private:
  static constexpr int kStretchBits = 17;
  static constexpr int64_t kStretches = 2048;

  struct Stretch {
    int64_t number = INT64_MAX;
    int32_t offset = 0;
    bool is_steady = false;
  };

  OffsetAt offset_at_;
  std::vector<Stretch> stretches_;  ///< None for UTC.
};

}  // namespace skep::formats
