#pragma once

#include <cstdint>
#include <string_view>

namespace skep {

/// FNV-1a, for hashes that are stored or shared between processes. `std::hash` differs from one library to another.
constexpr uint64_t StableHash(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

}  // namespace skep
