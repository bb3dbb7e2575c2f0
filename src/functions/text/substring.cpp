// Lengths, and cutting or padding to a length.

#include <algorithm>
#include <limits>

#include "functions/arguments.h"
#include "functions/expressions.h"
#include "text/characters.h"
#include "text/search.h"
#include "text/text_buffer.h"
#include "types/lead_bytes.h"

namespace skep::functions {
namespace {

/// A place in a text. Hive counts places in Java's `char`s, so one may lie between the halves of a four-byte character.
struct Cut {
  size_t offset;        ///< The end of that character, in that case.
  bool halves = false;  ///< Java writes half a character as `?`.
};

bool EndsWithPair(std::string_view text, size_t end) { return end >= 4 && static_cast<uint8_t>(text[end - 4]) >= 0xF0; }

Cut CutAfter(std::string_view text, size_t units) {
  if (units == 0) return {0};
  const size_t offset = Utf16Offset(text, units);
  return {offset, EndsWithPair(text, offset) && CountUtf16Units(text.substr(0, offset)) > units};
}

/// Empty if the text is shorter.
std::optional<Cut> CutBeforeLast(std::string_view text, size_t units) {
  size_t offset = text.size();
  while (units > 0) {
    if (offset == 0) return std::nullopt;
    const bool is_pair = EndsWithPair(text, offset);
    if (is_pair && units == 1) return Cut{offset, true};
    units -= is_pair ? 2 : 1;
    offset = PreviousCharacter(text, offset);
  }
  return Cut{offset};
}

/// As CutAfter, walking from the nearer end.
Cut CutPrefix(std::string_view text, size_t units) {
  constexpr size_t kShortWalk = 32;
  if (units >= text.size()) return {text.size()};
  if (units <= kShortWalk) return CutAfter(text, units);
  const size_t total = CountUtf16Units(text);
  if (total <= units) return {text.size()};
  if (total - units > kShortWalk) return CutAfter(text, units);
  return CutBeforeLast(text, total - units).value_or(Cut{0});
}

void AppendUpTo(std::string_view text, Cut end, TextBuffer& out) {
  out.Append(text.substr(0, end.offset - (end.halves ? 4 : 0)));
  if (end.halves) out.Append('?');
}

std::string_view Substring(std::string_view text, int64_t start, int32_t length, TextBuffer& out) {
  if (length <= 0) return {};
  const std::optional<Cut> begin =
      start < 0 ? CutBeforeLast(text, -start) : CutAfter(text, std::max<int64_t>(start - 1, 0));
  if (!begin) return {};
  text.remove_prefix(begin->offset);
  const Cut end = CutPrefix(text, length - (begin->halves ? 1 : 0));
  if (!begin->halves && !end.halves) return text.substr(0, end.offset);
  out.Clear();
  if (begin->halves) out.Append('?');
  AppendUpTo(text, end, out);
  return out.view();
}

/// `substr(text, start, length(text) - less)`, the usual way to cut something off both ends, without counting the
/// characters between them. Null for any other call.
ExprPtr FuseLength(const Call& call) {
  const auto is_call = [](const ExprPtr& expr, std::string_view name) {
    return expr->As<plan::Call>() != nullptr && expr->As<plan::Call>()->name == name;
  };
  const auto small_constant = [](const ExprPtr& expr) -> int32_t {
    const Value* value = expr->constant();
    return value == nullptr || value->is_null() || value->integer() > INT8_MAX ? -1 : value->integer();
  };
  const std::vector<ExprPtr>& terms = call.arg(2)->args;
  if (!is_call(call.arg(2), "-") || !is_call(terms[0], "character_length") ||
      !plan::SameExpr(*terms[0]->args[0], *call.arg(0)) || !plan::IsDeterministic(*call.arg(0))) {
    return nullptr;
  }
  const int32_t start = small_constant(call.arg(1));
  const int32_t less = small_constant(terms[1]);
  if (start < 1 || less < start - 1) return nullptr;
  const auto cut = [start, less, out = TextBuffer()](std::string_view text) mutable {
    if (!HasFourByteLead(text)) {
      const std::string_view rest = text.substr(CutAfter(text, start - 1).offset);
      const std::optional<Cut> end = CutBeforeLast(rest, less - (start - 1));
      if (end && end->offset > 0 && StartsCharacter(rest[0])) return rest.substr(0, end->offset);
    }
    return Substring(text, start, static_cast<int32_t>(CountCharacters(text)) - less, out);
  };
  return MakeCall("substr_less", kString, {call.arg(0), call.arg(1), terms[1]}, MakeKernel(cut));
}

std::string_view SubstringOfBytes(std::string_view bytes, int32_t start, int32_t length) {
  const auto size = static_cast<int64_t>(bytes.size());
  if (length <= 0 || std::abs(int64_t{start}) > size) return {};
  return bytes.substr(start < 0 ? size + start : std::max(start - 1, 0), length);
}

SKEP_FUNCTION(Substr, .names = {"substr", "substring"}, .usage = "substr(text, start[, length])",
              .summary =
                  "The part of text or of a binary from start, which counts from 1, or from the end if negative. "
                  "A character above U+FFFF counts as two.",
              .examples = {{"substr('2022-08-08', 6, 2)", "08"},
                           {"substr('北京市朝阳区', -3)", "朝阳区"},
                           {"substr('abc', 0, 2)", "ab"}}) {
  const Type type = call.Expect(2, 3).type(0).kind() == kBinary ? kBinary : kString;
  call.Default(2, kInt, Value(std::numeric_limits<int32_t>::max())).Takes({type, kInt, kInt});
  if (type.kind() == kBinary) return call.Returns(kBinary, SubstringOfBytes);
  if (ExprPtr fused = FuseLength(call)) return fused;
  return call.Returns(kString, [out = TextBuffer()](std::string_view text, int32_t start, int32_t length) mutable {
    return Substring(text, start, length, out);
  });
}

int32_t CountBytes(std::string_view text) { return static_cast<int32_t>(text.size()); }

SKEP_FUNCTION(OctetLength, .names = {"octet_length"}, .usage = "octet_length(text)",
              .summary = "The number of bytes in text or in a binary.", .examples = {{"octet_length('北京')", "6"}}) {
  TakeBytes(call.Expect(1, 1), 0);
  return call.Returns(kInt, CountBytes);
}

SKEP_FUNCTION(CharacterLength, .names = {"character_length", "char_length"}, .usage = "character_length(text)",
              .summary = "The number of characters in text, or in a binary read as UTF-8.",
              .examples = {{"character_length('北京')", "2"}}) {
  TakeBytes(call.Expect(1, 1), 0);
  return call.Returns(kInt, [](std::string_view text) { return static_cast<int32_t>(CountCharacters(text)); });
}

SKEP_FUNCTION(Length, .names = {"length"}, .usage = "length(text)",
              .summary = "The number of characters in text, or of bytes in a binary.",
              .examples = {{"length('北京')", "2"}, {"length(cast('北京' AS BINARY))", "6"}}) {
  TakeBytes(call.Expect(1, 1), 0);
  return call.Apply(call.type(0).kind() == kBinary ? "octet_length" : "character_length", call.args());
}

enum class Side : uint8_t { kLeft, kRight, kBoth };

ExprPtr ResolvePad(Call& call, Side side) {
  TakeInt(call.Expect(3, 3), 1);
  call.Convert(0, kString).Convert(2, kString).CanFail();
  return call.Returns(kString,
                      [side, out = TextBuffer()](std::string_view text, int32_t length,
                                                 std::string_view pad) mutable -> std::optional<std::string_view> {
                        const size_t pad_units = CountUtf16Units(pad);
                        if (pad_units == 0 || length < 0) return std::nullopt;
                        const int64_t missing = length - static_cast<int64_t>(CountUtf16Units(text));
                        if (missing <= 0) return Substring(text, 1, length, out);
                        out.Clear();
                        if (side == Side::kRight) out.Append(text);
                        out.AppendRepeated(pad, missing / pad_units);
                        AppendUpTo(pad, CutAfter(pad, missing % pad_units), out);
                        if (side == Side::kLeft) out.Append(text);
                        return out.view();
                      });
}

SKEP_FUNCTION(Lpad, .names = {"lpad"}, .usage = "lpad(text, length, pad)",
              .summary = "text with pad repeated before it to make length characters, or cut to that length.",
              .examples = {{"lpad(7, 3, '0')", "007"}, {"lpad('hello', 2, '*')", "he"}}) {
  return ResolvePad(call, Side::kLeft);
}

SKEP_FUNCTION(Rpad, .names = {"rpad"}, .usage = "rpad(text, length, pad)",
              .summary = "text with pad repeated after it to make length characters, or cut to that length.",
              .examples = {{"rpad('ab', 5, '-=')", "ab-=-"}}) {
  return ResolvePad(call, Side::kRight);
}

ExprPtr ResolveStrip(Call& call, Side side) {
  TakeText(call.Expect(1, 1), 0);
  return call.Returns(kString, [side](std::string_view text) {
    while (side != Side::kRight && text.starts_with(' ')) text.remove_prefix(1);
    while (side != Side::kLeft && text.ends_with(' ')) text.remove_suffix(1);
    return text;
  });
}

SKEP_FUNCTION(Trim, .names = {"trim"}, .usage = "trim(text)",
              .summary = "text without the spaces at its ends. Tabs and newlines stay.",
              .examples = {{"trim('  a b ')", "a b"}}) {
  return ResolveStrip(call, Side::kBoth);
}

SKEP_FUNCTION(Ltrim, .names = {"ltrim"}, .usage = "ltrim(text)", .summary = "text without the spaces at its start.",
              .examples = {{"concat('[', ltrim(' a '), ']')", "[a ]"}}) {
  return ResolveStrip(call, Side::kLeft);
}

SKEP_FUNCTION(Rtrim, .names = {"rtrim"}, .usage = "rtrim(text)", .summary = "text without the spaces at its end.",
              .examples = {{"concat('[', rtrim(' a '), ']')", "[ a]"}}) {
  return ResolveStrip(call, Side::kRight);
}

std::string_view BeforeDelimiter(std::string_view text, std::string_view delimiter, int64_t count) {
  if (delimiter.size() == 1) return text.substr(0, FindNthByte(text, delimiter[0], count));
  size_t position = FindBytes(text, delimiter);
  while (--count > 0 && position != kNotFound) position = FindBytes(text, delimiter, position + 1);
  return text.substr(0, position);
}

std::string_view AfterDelimiter(std::string_view text, std::string_view delimiter, int64_t count) {
  size_t position = text.size();
  for (; count > 0; --count) {
    if (position == 0) return text;
    position = delimiter.size() == 1 ? text.rfind(delimiter[0], position - 1) : text.rfind(delimiter, position - 1);
    if (position == kNotFound) return text;
  }
  // Hive skips one character, however long the delimiter is.
  return text.substr(SkipCharacter(text, position));
}

SKEP_FUNCTION(SubstringIndex, .names = {"substring_index"}, .usage = "substring_index(text, delimiter, count)",
              .summary =
                  "text up to that occurrence of delimiter; if count is negative, text after that occurrence "
                  "from the end.",
              .examples = {{"substring_index('10.2.33.4', '.', 3)", "10.2.33"},
                           {"substring_index('a/b/c.txt', '/', -1)", "c.txt"}}) {
  TakeText(call.Expect(3, 3), 0);
  TakeText(call, 1);
  TakeInt(call, 2);
  return call.Returns(kString,
                      [](std::string_view text, std::optional<std::string_view> delimiter,
                         std::optional<int32_t> count) -> std::optional<std::string_view> {
                        if (text.empty() || (delimiter && delimiter->empty()) || (delimiter && count == 0)) return "";
                        if (!delimiter || !count) return std::nullopt;
                        return *count > 0 ? BeforeDelimiter(text, *delimiter, *count)
                                          : AfterDelimiter(text, *delimiter, -int64_t{*count});
                      });
}

}  // namespace
}  // namespace skep::functions
