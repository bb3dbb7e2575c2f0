#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace skep {

/// "512 B", "1.5 MiB".
inline std::string SizeText(uint64_t bytes) {
  constexpr double kStep = 1024;
  auto size = static_cast<double>(bytes);
  if (size < kStep) return fmt::format("{} B", bytes);
  const char* prefix = "KMGTPE";
  for (size /= kStep; size >= kStep; size /= kStep) ++prefix;
  return fmt::format("{:.1f} {}iB", size, *prefix);
}

}  // namespace skep
