#pragma once

#include <string>
#include <vector>

namespace skep::jvm {

/// The native paths of the jars in a folder, sorted; none if it is missing.
std::vector<std::string> JarsIn(const std::string& folder);

/// The `libjvm.so` of `$JAVA_HOME`, else of the `java` on PATH, else of the JDK in the build folder. Throws a
/// UserError that says what to install if there is none.
std::string FindJvmLibrary();

}  // namespace skep::jvm
