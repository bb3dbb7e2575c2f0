#include "jvm/installation.h"

#include <algorithm>
#include <filesystem>

#include "base/environment.h"
#include "base/error.h"
#include "base/strings.h"

namespace skep::jvm {
namespace {

using Path = std::filesystem::path;

bool Exists(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::vector<Path> JavaHomes() {
  std::vector<Path> homes;
  if (const std::string home = Environment("JAVA_HOME"); !home.empty()) homes.emplace_back(home);
  const std::string search_path = Environment("PATH");
  for (const std::string_view folder : SplitAt(search_path, ':')) {
    std::error_code missing;
    const Path program = std::filesystem::canonical(Path(folder) / "java", missing);
    if (!missing && folder.starts_with('/')) homes.push_back(program.parent_path().parent_path());
  }
  homes.emplace_back(InstalledPath("java/jdk"));
  return homes;
}

}  // namespace

std::vector<std::string> JarsIn(const std::string& folder) {
  std::vector<std::string> jars;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".jar") jars.push_back(entry.path());
  }
  std::ranges::sort(jars);
  return jars;
}

std::string FindJvmLibrary() {
  for (const Path& home : JavaHomes()) {
    // Java 8 names a folder for the processor, and its JDK holds a JRE.
    for (const char* folder : {"lib", "lib/amd64", "lib/aarch64", "jre/lib/amd64", "jre/lib/aarch64"}) {
      if (const Path library = home / folder / "server/libjvm.so"; Exists(library)) return library;
    }
  }
  throw UserError(ErrorCode::kStatementFailed, "this statement needs Java, and there is none in JAVA_HOME or on PATH")
      .WithHint("install Java 8 or later, such as the package openjdk-17-jre-headless, or set JAVA_HOME");
}

}  // namespace skep::jvm
