#pragma once

#include <string>
#include <string_view>

namespace skep {

/// The value of an environment variable, or `fallback` if it is unset or empty.
std::string Environment(const char* name, std::string_view fallback = "");

/// The native path of `name` in `lib/skep`, which lies beside the program's `bin` folder wherever that was moved.
std::string InstalledPath(std::string_view name);

}  // namespace skep
