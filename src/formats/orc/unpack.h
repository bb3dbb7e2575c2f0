// The inner loops of ORC's decoders, in vector instructions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "formats/positions.h"

namespace skep::formats::orc {

enum class Sign : uint8_t { kUnsigned, kSigned };

/// Fills `out` with values of `width` bits each, which have their highest bit first. A width above 32 is whole bytes.
/// Reads up to 16 bytes past the last value.
void UnpackBits(const char* packed, size_t width, Sign sign, std::span<int64_t> out);

struct ShortVarints {
  size_t bytes = 0;        ///< That they take, or 0 if one is longer than 8 or is cut off.
  uint64_t magnitude = 0;  ///< No value is further from 0 than this.
};

/// Takes the first `count` signed varints of `bytes`, which have 8 readable bytes after them. Overwrites the rest of
/// `out`, which has 64 more places than that.
ShortVarints UnpackShortVarints(std::string_view bytes, size_t count, int64_t* out);

/// Copies each of `rows` to `flagged` if its byte of `flags` is not 0, and else to `others`, and returns how many were
/// flagged. Both have room for 16 more than all rows.
size_t SortByFlag(Positions rows, const uint8_t* flags, uint32_t* flagged, uint32_t* others);

/// Gives the next of `values` to each place of `out` whose byte of `flags` is not 0, or to all if `flags` is null.
/// Reads up to 8 values too many.
void SpreadByFlag(const int64_t* values, const uint8_t* flags, std::span<int32_t> out);
void SpreadByFlag(const int64_t* values, const uint8_t* flags, std::span<int64_t> out);

}  // namespace skep::formats::orc
