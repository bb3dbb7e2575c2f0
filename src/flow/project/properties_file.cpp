#include "flow/project/properties_file.h"

#include <simdutf.h>

#include <algorithm>
#include <charconv>

#include "base/byte_order_mark.h"
#include "flow/model.h"

namespace skep::flow {
namespace {

constexpr std::string_view kBlanks = " \t\f";
// After a backslash, each letter stands for the control character at its position.
constexpr std::string_view kLetters = "tnrf";
constexpr std::string_view kControls = "\t\n\r\f";

std::string_view SkipBlanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kBlanks), text.size()));
}

std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
  return SkipBlanks(line);
}

bool IsContinued(std::string_view line) { return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1; }

/// Takes a run of `\uXXXX`, as one character may need two.
std::string TakeUnicodeEscapes(std::string_view& text) {
  std::u16string units;
  for (; text.starts_with("\\u"); text.remove_prefix(6)) {
    const std::string_view digits = text.substr(2, 4);
    uint16_t unit = 0;
    if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr - digits.begin() != 4)
      throw Problem("`\\u` needs four hexadecimal digits after it").WithHint("write a backslash itself as `\\\\`");
    units += static_cast<char16_t>(unit);
  }
  std::string bytes(units.size() * 3, '\0');
  bytes.resize(simdutf::convert_utf16_to_utf8(units.data(), units.size(), bytes.data()));
  if (bytes.empty()) throw Problem("a `\\u` escape gives half of a character");
  return bytes;
}

/// Takes text up to the first of `stops` that has no backslash before it.
std::string TakeUnescaped(std::string_view& text, std::string_view stops) {
  std::string result;
  while (!text.empty() && stops.find(text[0]) == std::string_view::npos) {
    if (text.starts_with("\\u")) {
      result += TakeUnicodeEscapes(text);
    } else if (text[0] == '\\' && text.size() > 1) {
      const size_t letter = kLetters.find(text[1]);
      result += letter == std::string_view::npos ? text[1] : kControls[letter];
      text.remove_prefix(2);
    } else {
      result += text[0];
      text.remove_prefix(1);
    }
  }
  return result;
}

void AddEntry(std::string_view entry, Properties& properties) {
  if (!simdutf::validate_utf8(entry.data(), entry.size()) || entry.find('\0') != std::string_view::npos)
    throw Problem("the text is not UTF-8").WithHint("save the file as UTF-8");
  std::string key = TakeUnescaped(entry, "=: \t\f");
  entry = SkipBlanks(entry);
  if (entry.starts_with('=') || entry.starts_with(':')) entry = SkipBlanks(entry.substr(1));
  properties[std::move(key)] = TakeUnescaped(entry, "");
}

void AppendEscaped(std::string& out, std::string_view text, bool is_key) {
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t control = kControls.find(text[i]);
    const bool is_syntax = std::string_view(" =:#!").find(text[i]) != std::string_view::npos && (is_key || i == 0);
    if (control != std::string_view::npos || is_syntax || text[i] == '\\') out += '\\';
    out += control == std::string_view::npos ? text[i] : kLetters[control];
  }
}

}  // namespace

Properties ParseProperties(std::string_view text) {
  text = WithoutByteOrderMark(text);
  Properties properties;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = TakeLine(text);
    if (line.empty() || line[0] == '#' || line[0] == '!') continue;
    std::string entry;
    for (; IsContinued(line); line = TakeLine(text), ++number) entry += line.substr(0, line.size() - 1);
    try {
      AddEntry(entry.append(line), properties);
    } catch (const UserError& error) {
      throw Problem("line {}: {}", number, error.what()).WithHint(error.hint());
    }
  }
  return properties;
}

std::string FormatProperties(const Properties& properties) {
  std::string text;
  for (const auto& [key, value] : properties) {
    AppendEscaped(text, key, /*is_key=*/true);
    text += '=';
    AppendEscaped(text, value, /*is_key=*/false);
    text += '\n';
  }
  return text;
}

}  // namespace skep::flow
