#pragma once

#include <cstddef>
#include <string_view>

namespace skep {

/// How many bytes of `text` start a character. With `pairs_twice`, those that start one of four bytes count twice.
size_t CountLeadBytes(std::string_view text, bool pairs_twice);

/// Whether any byte is 0xF0 or above, as is the first of each character that Java counts as two.
bool HasFourByteLead(std::string_view text);

}  // namespace skep
