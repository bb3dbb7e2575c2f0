#include "types/time_zone.h"

#include <absl/time/time.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.h"
#include "base/strings.h"
#include "types/calendar.h"
#include "types/machine_zone.h"
#include "types/text_cursor.h"

namespace skep {
namespace {

/// Java's `ZoneId.SHORT_IDS`, less EST, HST and MST, which the zone database has.
constexpr auto kShortIds =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"ACT", "Australia/Darwin"},
                                                                  {"AET", "Australia/Sydney"},
                                                                  {"AGT", "America/Argentina/Buenos_Aires"},
                                                                  {"ART", "Africa/Cairo"},
                                                                  {"AST", "America/Anchorage"},
                                                                  {"BET", "America/Sao_Paulo"},
                                                                  {"BST", "Asia/Dhaka"},
                                                                  {"CAT", "Africa/Harare"},
                                                                  {"CNT", "America/St_Johns"},
                                                                  {"CST", "America/Chicago"},
                                                                  {"CTT", "Asia/Shanghai"},
                                                                  {"EAT", "Africa/Addis_Ababa"},
                                                                  {"ECT", "Europe/Paris"},
                                                                  {"IET", "America/Indiana/Indianapolis"},
                                                                  {"IST", "Asia/Kolkata"},
                                                                  {"JST", "Asia/Tokyo"},
                                                                  {"MIT", "Pacific/Apia"},
                                                                  {"NET", "Asia/Yerevan"},
                                                                  {"NST", "Pacific/Auckland"},
                                                                  {"PLT", "Asia/Karachi"},
                                                                  {"PNT", "America/Phoenix"},
                                                                  {"PRT", "America/Puerto_Rico"},
                                                                  {"PST", "America/Los_Angeles"},
                                                                  {"SST", "Pacific/Guadalcanal"},
                                                                  {"VST", "Asia/Ho_Chi_Minh"}});

/// The seconds of `+8`, `+08`, `+0800` or `+8:00`.
std::optional<int32_t> ParseOffset(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  TextCursor cursor(text);
  const int sign = cursor.TakeSign();
  const bool packed = TextCursor(cursor).TakeDigits().size() > 2;
  int64_t hours = 0;
  int64_t minutes = 0;
  if (!cursor.TakeNumber(1, 4, hours)) return std::nullopt;
  if (packed) {
    minutes = hours % 100;
    hours /= 100;
  } else if (cursor.Take(':') && !cursor.TakeNumber(2, 2, minutes)) {
    return std::nullopt;
  }
  if (!cursor.AtEnd() || hours > 23 || minutes > 59) return std::nullopt;
  return sign * ((hours * 60) + minutes) * 60;
}

/// The name becomes a path below the zone database, and must not lead out of it.
bool IsRegionName(std::string_view name) {
  return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && name.find_first_of(".:") == std::string_view::npos;
}

}  // namespace

struct TimeZone::Rules {
  std::string name;
  absl::TimeZone zone;
  std::optional<int32_t> fixed_offset;
};

TimeZone TimeZone::Utc() { return *Find("UTC"); }

TimeZone TimeZone::Local() {
  static const TimeZone kLocal = [] {
    const std::optional<TimeZone> named = Find(MachineZoneName());
    return named ? *named : Find(MachineOffsetName()).value_or(Utc());
  }();
  return kLocal;
}

std::optional<TimeZone> TimeZone::Find(std::string_view name) {
  const auto fixed = [](std::string id, int32_t offset) {
    return TimeZone(std::make_shared<const Rules>(Rules{std::move(id), {}, offset}));
  };
  if (name == "Z" || name == "UTC" || name == "GMT" || name == "UT" || name == "Etc/UTC") {
    return fixed(std::string(name), 0);
  }
  for (const std::string_view prefix : {"", "GMT", "UTC", "UT"}) {
    if (!name.starts_with(prefix)) continue;
    if (const std::optional<int32_t> offset = ParseOffset(name.substr(prefix.size()))) {
      const int minutes = std::abs(*offset) / 60;
      return fixed(fmt::format("{}{}{:02}:{:02}", prefix, *offset < 0 ? '-' : '+', minutes / 60, minutes % 60),
                   *offset);
    }
  }
  for (const auto& [id, region] : kShortIds) {
    if (name == id) name = region;
  }
  absl::TimeZone zone;
  if (!IsRegionName(name) || !absl::LoadTimeZone(std::string(name), &zone)) return std::nullopt;
  return TimeZone(std::make_shared<const Rules>(Rules{std::string(name), zone, std::nullopt}));
}

TimeZone TimeZone::OfSession(const Properties& settings) {
  const std::string_view name = Trim(GetText(settings, "hive.local.time.zone"));
  if (name.empty() || EqualsIgnoreCase(name, "LOCAL")) return Local();
  if (std::optional<TimeZone> zone = Find(name)) return *zone;
  throw UserError(ErrorCode::kGeneric, "hive.local.time.zone is `{}`, which is not a time zone", name)
      .WithHint("use a name such as Asia/Shanghai, an offset such as +08:00, or LOCAL");
}

const std::string& TimeZone::name() const { return rules_->name; }

int32_t TimeZone::OffsetAt(int64_t instant) const {
  return rules_->fixed_offset ? *rules_->fixed_offset : rules_->zone.At(absl::FromUnixSeconds(instant)).offset;
}

std::string TimeZone::AbbreviationAt(int64_t instant) const {
  if (rules_->fixed_offset) return name() == "Etc/UTC" ? "UTC" : name();
  return rules_->zone.At(absl::FromUnixSeconds(instant)).zone_abbr;
}

Int128 TimeZone::ToWallClock(Int128 instant) const {
  return instant + MakeTimestamp(OffsetAt(SplitTimestamp(instant).seconds));
}

Int128 TimeZone::ToInstant(Int128 wall_clock) const {
  if (rules_->fixed_offset) return wall_clock - MakeTimestamp(*rules_->fixed_offset);
  const auto [seconds, nanos] = SplitTimestamp(wall_clock);
  return MakeTimestamp(absl::ToUnixSeconds(rules_->zone.At(absl::CivilSecond(1970) + seconds).pre), nanos);
}

}  // namespace skep
