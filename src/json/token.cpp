#include "json/token.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/words.h"
#include "types/utf8.h"

namespace skep::json {
namespace {

constexpr std::string_view kEscapeLetters = "btnfr";
constexpr std::string_view kEscapedControls = "\b\t\n\f\r";

/// Takes one `\uXXXX` off the front of `text`.
char16_t TakeUnit(std::string_view& text) {
  uint16_t unit = 0;
  std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
  text.remove_prefix(6);
  return unit;
}

void AppendUnits(std::string& out, std::string_view& text) {
  char32_t character = TakeUnit(text);
  if (std::string_view rest = text; (character & 0xFC00) == 0xD800 && rest.starts_with("\\u")) {
    if (const char32_t low = TakeUnit(rest); (low & 0xFC00) == 0xDC00) {
      character = 0x10000 + ((character & 0x3FF) << 10) + (low & 0x3FF);
      text = rest;
    }
  }
  const bool is_half_a_pair = character >= 0xD800 && character <= 0xDFFF;
  AppendCodePoint(out, is_half_a_pair ? U'?' : character);  // As Java encodes it.
}

/// How many of the first bytes, in whole words, are sure to need no escape.
size_t PlainWords(std::string_view text) {
  constexpr uint64_t kOnes = 0x0101'0101'0101'0101;
  const auto has_below = [](uint64_t word, uint8_t limit) { return (word - (kOnes * limit)) & ~word & (kOnes << 7); };
  size_t size = 0;
  for (; size + 8 <= text.size(); size += 8) {
    const auto word = LoadUnaligned<uint64_t>(&text[size]);
    if ((has_below(word, ' ') | has_below(word ^ (kOnes * '"'), 1) | has_below(word ^ (kOnes * '\\'), 1)) != 0) break;
  }
  return size;
}

}  // namespace

std::string_view Unescaped(const Token& token, std::string& buffer) {
  if (token.kind != TokenKind::kEscapedString) return token.text;
  buffer.clear();
  for (std::string_view text = token.text; !text.empty();) {
    if (text[0] != '\\') {
      const std::string_view plain = text.substr(0, text.find('\\'));
      buffer += plain;
      text.remove_prefix(plain.size());
    } else if (text[1] == 'u') {
      AppendUnits(buffer, text);
    } else {
      const size_t letter = kEscapeLetters.find(text[1]);
      buffer += letter == std::string_view::npos ? text[1] : kEscapedControls[letter];
      text.remove_prefix(2);
    }
  }
  return buffer;
}

void AppendQuoted(std::string& out, std::string_view text) {
  out += '"';
  const auto is_plain = [](char c) { return static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\'; };
  const size_t plain = std::ranges::find_if_not(text.substr(PlainWords(text)), is_plain) - text.begin();
  out += text.substr(0, plain);
  for (const char c : text.substr(plain)) {
    if (static_cast<unsigned char>(c) >= ' ') {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    } else if (const size_t letter = kEscapedControls.find(c); letter != std::string_view::npos) {
      out += {'\\', kEscapeLetters[letter]};
    } else {
      out += fmt::format("\\u{:04X}", static_cast<int>(c));
    }
  }
  out += '"';
}

}  // namespace skep::json
