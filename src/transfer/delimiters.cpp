#include "transfer/delimiters.h"

#include <algorithm>
#include <charconv>

namespace skep::transfer {
namespace {

std::optional<char> EscapedCharacter(char letter) {
  constexpr std::string_view kLetters = "tnrb\\\"'";
  constexpr std::string_view kCharacters = "\t\n\r\b\\\"'";
  const size_t place = kLetters.find(letter);
  return place == kLetters.npos ? std::nullopt : std::optional(kCharacters[place]);
}

std::optional<char> AsciiCharacter(std::string_view digits, int base) {
  int8_t code = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), code, base);
  return error == std::errc() && end == digits.end() && code >= 0 ? std::optional<char>(code) : std::nullopt;
}

/// As in Sqoop, only the first character of plain text counts.
char ParseDelimiter(std::string_view flag, std::string_view text) {
  std::optional<char> delimiter;
  if (text.starts_with("\\0x") || text.starts_with("\\0X")) {
    delimiter = AsciiCharacter(text.substr(3), 16);
  } else if (text.starts_with("\\u")) {
    delimiter = AsciiCharacter(text.substr(2), 16);
  } else if (text.starts_with("\\0")) {
    delimiter = AsciiCharacter(text.substr(1), 8);
  } else if (text.size() > 1 && text[0] == '\\') {
    if (text.size() == 2) delimiter = EscapedCharacter(text[1]);
  } else if (!text.empty() && static_cast<uint8_t>(text[0]) < 0x80) {
    delimiter = text[0];
  }
  if (delimiter) return *delimiter;
  throw Failure("--{} must be one ASCII character, not `{}`", flag, text).WithHint(R"(such as ',', '\t' or '\001')");
}

/// Takes the flags that start with `prefix`, and returns whether there were any about delimiters.
bool Apply(const Flags& flags, const std::string& prefix, Delimiters& delimiters) {
  bool has_any = false;
  const auto find = [&](const char* name) -> std::optional<char> {
    const std::optional<std::string_view> text = flags.Find(prefix + name);
    has_any |= text.has_value();
    return text ? std::optional(ParseDelimiter(prefix + name, *text)) : std::nullopt;
  };
  const auto unless_zero = [](char c) { return c == '\0' ? std::nullopt : std::optional(c); };
  if (const auto separator = find("fields-terminated-by")) delimiters.separator = *separator;
  if (const auto escape = find("escaped-by")) delimiters.escape = unless_zero(*escape);
  if (const auto quote = find("optionally-enclosed-by")) delimiters.quote = unless_zero(*quote);
  if (const auto quote = find("enclosed-by")) {
    delimiters.quote = unless_zero(*quote);
    delimiters.always_quotes = delimiters.quote.has_value();
  }
  if (find("lines-terminated-by").value_or('\n') != '\n' && prefix.empty()) {
    throw NotSupported("--lines-terminated-by other than '\\n'");
  }
  if (const auto text = flags.Find(prefix + "null-string")) delimiters.null_string = UnescapeJava(*text);
  if (const auto text = flags.Find(prefix + "null-non-string")) delimiters.null_non_string = UnescapeJava(*text);
  return has_any;
}

}  // namespace

Delimiters Delimiters::ForWriting(const Flags& flags, char separator) {
  const bool is_mysql = flags.Has("mysql-delimiters");
  Delimiters delimiters = is_mysql ? Delimiters{.quote = '\'', .escape = '\\'} : Delimiters{};
  if (!Apply(flags, "", delimiters) && !is_mysql) delimiters.separator = separator;
  return delimiters;
}

Delimiters Delimiters::ForReading(const Flags& flags) {
  Delimiters delimiters = ForWriting(flags);
  delimiters.null_string = delimiters.null_non_string = std::nullopt;  // Unlike the separators, these are only written.
  Apply(flags, "input-", delimiters);
  return delimiters;
}

void Delimiters::AppendField(std::string_view text, std::string& line) const {
  const auto ends_field = [&](char c) { return c == separator || c == '\n'; };
  const bool is_quoted = quote && (always_quotes || std::ranges::any_of(text, ends_field));
  if (is_quoted) line += *quote;
  for (const char c : text) {
    if (escape && (c == escape || (quote ? c == quote : ends_field(c)))) line += *escape;
    line += c;
  }
  if (is_quoted) line += *quote;
}

bool Delimiters::Split(std::string_view line, std::string& buffer, std::vector<std::string_view>& fields) const {
  fields.clear();
  if (is_plain()) {
    for (size_t end = 0; (end = line.find(separator)) != line.npos; line.remove_prefix(end + 1)) {
      fields.push_back(line.substr(0, end));
    }
    fields.push_back(line);
    return true;
  }
  buffer.clear();
  buffer.reserve(line.size());  // So that the fields stay where they are.
  size_t begin = 0;
  bool in_quotes = false;
  for (size_t i = 0; i < line.size(); ++i) {
    const bool has_next = i + 1 < line.size();
    // Spreadsheets double a quote instead of escaping it.
    const bool is_escape = line[i] == quote ? in_quotes && has_next && line[i + 1] == quote : line[i] == escape;
    const bool is_hive_null = line.substr(i, 2) == "\\N";  // Nothing else escapes an N.
    if (is_escape && has_next && !is_hive_null) {
      buffer += line[++i];
    } else if (line[i] == quote && (in_quotes ? !has_next || line[i + 1] == separator : begin == buffer.size())) {
      in_quotes = !in_quotes;
    } else if (line[i] == separator && !in_quotes) {
      fields.push_back(std::string_view(buffer).substr(begin));
      begin = buffer.size();
    } else {
      buffer += line[i];
    }
  }
  fields.push_back(std::string_view(buffer).substr(begin));
  return !in_quotes;
}

std::string SpellDelimiter(char delimiter) {
  if (delimiter == '\t') return "'\\t'";
  return delimiter < ' ' ? fmt::format("'\\{:03o}'", static_cast<int>(delimiter)) : fmt::format("'{}'", delimiter);
}

std::string UnescapeJava(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto escaped = text[i] == '\\' && i + 1 < text.size() ? EscapedCharacter(text[i + 1]) : std::nullopt;
    plain += escaped.value_or(text[i]);
    if (escaped) ++i;
  }
  return plain;
}

}  // namespace skep::transfer
