#pragma once

#include <string_view>

namespace skep::fs {

/// Whether `name` fits a pattern of `*`, `?`, `[a-z]`, `[^a]` or `[!a]`, and `\`. It goes by characters, where the C
/// library's `fnmatch` takes `[北上]` for a set of bytes, which 南 starts with too.
bool MatchesWildcard(std::string_view pattern, std::string_view name);

}  // namespace skep::fs
