#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace skep {

/// In a query string `+` stands for a space, and in a path for itself.
enum class Plus : uint8_t { kItself, kSpace };

/// Replaces each `%XX` by its byte. As in browsers, a `%` without two hexadecimal digits stands for itself.
std::string PercentDecode(std::string_view text, Plus plus);
/// The same into `out`, which has room for `text`.
std::string_view PercentDecode(std::string_view text, Plus plus, char* out);

}  // namespace skep
