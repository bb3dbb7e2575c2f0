#include "types/utf8.h"

#include <simdutf.h>

#include "base/words.h"
#include "types/lead_bytes.h"

namespace skep {
namespace {

/// Below this many bytes, a loop is done before a call into the vectorized library would be.
constexpr size_t kShortText = 32;

size_t Utf16Width(char byte) { return size_t{StartsCharacter(byte)} + (static_cast<uint8_t>(byte) >= 0xF0); }

}  // namespace

bool IsAscii(std::string_view text) {
  if (text.size() >= kShortText) return simdutf::validate_ascii(text.data(), text.size());
  uint8_t bits = 0;
  for (const char byte : text) bits |= static_cast<uint8_t>(byte);
  return bits < 0x80;
}

bool IsValidUtf8(std::string_view text) { return simdutf::validate_utf8(text.data(), text.size()); }

size_t CountCharacters(std::string_view text) { return CountLeadBytes(text, false); }

size_t CharacterOffset(std::string_view text, size_t index) {
  for (size_t offset = 0; offset < text.size(); ++offset) {
    if (StartsCharacter(text[offset]) && index-- == 0) return offset;
  }
  return text.size();
}

size_t CountUtf16Units(std::string_view text) { return CountLeadBytes(text, true); }

size_t Utf16Offset(std::string_view text, size_t index) {
  // Whole words of ASCII are passed over first. The last may overlap the one before.
  size_t units = 0;
  for (const size_t most = std::min(index, text.size()); most >= 8 && units < most; units = std::min(units + 8, most)) {
    if ((LoadUnaligned<uint64_t>(&text[std::min(units, most - 8)]) & 0x8080'8080'8080'8080) != 0) break;
  }
  for (size_t offset = units; offset < text.size(); ++offset) {
    if (units >= index && StartsCharacter(text[offset])) return offset;
    units += Utf16Width(text[offset]);
  }
  return text.size();
}

char32_t NextCodePoint(std::string_view text, size_t& position) {
  const auto lead = static_cast<uint8_t>(text[position++]);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacementCharacter;
  const int length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
  // The second byte's range rules out overlong forms and code points above U+10FFFF.
  uint8_t least = 0x80;
  if (lead == 0xE0) least = 0xA0;
  if (lead == 0xF0) least = 0x90;
  uint8_t most = lead == 0xF4 ? 0x8F : 0xBF;
  char32_t code_point = lead & (0x7F >> length);
  for (int i = 1; i < length; ++i, least = 0x80, most = 0xBF) {
    const uint8_t byte = position < text.size() ? text[position] : 0;
    if (byte < least || byte > most) return kReplacementCharacter;
    code_point = (code_point << 6) | (byte & 0x3F);
    ++position;
  }
  return code_point >= 0xD800 && code_point <= 0xDFFF ? kReplacementCharacter : code_point;
}

void AppendCodePoint(std::string& out, char32_t code_point) {
  if (code_point < 0x80) {
    out += static_cast<char>(code_point);
    return;
  }
  const int continuations = 1 + (code_point >= 0x800) + (code_point >= 0x10000);
  out += static_cast<char>((0xFF80 >> continuations) | (code_point >> (6 * continuations)));
  for (int i = continuations - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code_point >> (6 * i)) & 0x3F));
}

std::string ReplaceInvalidUtf8(std::string_view text) {
  if (IsValidUtf8(text)) return std::string(text);
  std::string valid;
  for (size_t position = 0; position < text.size();) AppendCodePoint(valid, NextCodePoint(text, position));
  return valid;
}

}  // namespace skep
