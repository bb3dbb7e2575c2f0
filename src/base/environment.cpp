#include "base/environment.h"

#include <cstdlib>
#include <filesystem>

namespace skep {

std::string Environment(const char* name, std::string_view fallback) {
  const char* value = std::getenv(name);
  return std::string(value != nullptr && *value != '\0' ? value : fallback);
}

std::string InstalledPath(std::string_view name) {
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  // The test programs lie beside `bin`, not in it.
  return (folder.filename() == "bin" ? folder.parent_path() : folder) / "lib/skep" / name;
}

}  // namespace skep
