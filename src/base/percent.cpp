#include "base/percent.h"

#include <charconv>

namespace skep {

std::string_view PercentDecode(std::string_view text, Plus plus, char* out) {
  char* next = out;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      *next++ = static_cast<char>(byte);
      i += 2;
    } else {
      *next++ = text[i] == '+' && plus == Plus::kSpace ? ' ' : text[i];
    }
  }
  return {out, next};
}

std::string PercentDecode(std::string_view text, Plus plus) {
  std::string decoded(text.size(), '\0');
  decoded.resize(PercentDecode(text, plus, decoded.data()).size());
  return decoded;
}

}  // namespace skep
