#include "types/machine_zone.h"

#include <fmt/format.h>

#include <cctype>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "base/environment.h"

namespace skep {
namespace {

using std::filesystem::path;

std::string ContentsOf(const path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// People set a zone by copying its file, and so Java looks for the original. Of several names, the first is taken.
std::string NameOfCopy(const path& copy) {
  const path database = "/usr/share/zoneinfo";
  const std::string contents = ContentsOf(copy);
  std::string first;
  std::error_code ignored;
  for (std::filesystem::recursive_directory_iterator entry(database, ignored); entry != end(entry);
       entry.increment(ignored)) {
    // `posix`, `right` and the like are no zones.
    if (std::isupper(entry->path().filename().native()[0]) == 0) {
      entry.disable_recursion_pending();
    } else if (entry->file_size(ignored) == contents.size() && ContentsOf(*entry) == contents) {
      const std::string name = entry->path().lexically_relative(database);
      if (first.empty() || name < first) first = name;
    }
  }
  return first;
}

}  // namespace

std::string MachineZoneName() {
  std::string name = Environment("TZ", "/etc/localtime");
  if (name.starts_with(':')) name.erase(0, 1);
  if (name.starts_with("UTC+") || name.starts_with("UTC-")) return "";  // POSIX's sign is the opposite of Java's.
  if (!name.starts_with('/')) return name;
  std::error_code no_link;
  const path target = std::filesystem::read_symlink(name, no_link);
  const std::string file = no_link ? name : target.native();
  constexpr std::string_view kDatabase = "zoneinfo/";
  const size_t start = file.find(kDatabase);
  return start != file.npos ? file.substr(start + kDatabase.size()) : NameOfCopy(name);
}

std::string MachineOffsetName() {
  const time_t now = std::time(nullptr);
  std::tm fields{};
  localtime_r(&now, &fields);
  const int64_t minutes = std::abs(fields.tm_gmtoff) / 60;
  return minutes == 0 ? "UTC"
                      : fmt::format("GMT{}{:02}:{:02}", fields.tm_gmtoff < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

}  // namespace skep
