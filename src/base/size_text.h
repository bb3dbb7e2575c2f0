#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace skep {

/// "512 B", "1.5 MiB".
inline std::string SizeText(uint64_t bytes) {
  constexpr uint64_t kStep = 1024;
  if (bytes < kStep) return fmt::format("{} B", bytes);
  const char* prefix = "KMGTPE";
  for (; bytes >= kStep * kStep; bytes /= kStep) ++prefix;
  return fmt::format("{:.1f} {}iB", static_cast<double>(bytes) / kStep, *prefix);
}

}  // namespace skep
