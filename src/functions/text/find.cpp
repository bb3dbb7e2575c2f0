// Finding and replacing plain text.

#include <algorithm>
#include <unordered_map>

#include "functions/arguments.h"
#include "text/characters.h"
#include "text/search.h"
#include "text/text_buffer.h"
#include "types/cast.h"
#include "types/utf8.h"

namespace skep::functions {
namespace {

int32_t Locate(std::string_view needle, std::string_view text, std::optional<int32_t> start) {
  if (!start || *start < 1 || *start - 1 + needle.size() > text.size()) return 0;
  if (needle.empty()) return 1;
  const size_t position = FindBytes(text, needle, Utf16Offset(text, *start - 1));
  return position == kNotFound ? 0 : static_cast<int32_t>(CountCharacters(text.substr(0, position)) + 1);
}

SKEP_FUNCTION(Locate, .names = {"locate"}, .usage = "locate(needle, text[, start])",
              .summary = "The position of needle in text from start on, counted from 1; 0 if absent.",
              .examples = {{"locate('an', 'banana')", "2"}, {"locate('an', 'banana', 3)", "4"}}) {
  call.Expect(2, 3).Default(2, kInt, Value(1)).Convert(0, kString).Convert(1, kString).Convert(2, kInt);
  return call.Returns(kInt, Locate);
}

SKEP_FUNCTION(Instr, .names = {"instr"}, .usage = "instr(text, needle)",
              .summary = "The position of needle in text, counted from 1; 0 if absent.",
              .examples = {{"instr('北京市', '市')", "3"}}) {
  call.Expect(2, 2).Convert(0, kString).Convert(1, kString);
  return call.Apply("locate", {call.arg(1), call.arg(0)});
}

SKEP_FUNCTION(FindInSet, .names = {"find_in_set"}, .usage = "find_in_set(needle, list)",
              .summary = "The position of needle in a comma-separated list, counted from 1; 0 if absent.",
              .examples = {{"find_in_set('tue', 'mon,tue')", "2"}, {"find_in_set('', '')", "1"}}) {
  return call.Takes({kString, kString}).Returns(kInt, [](std::string_view needle, std::string_view list) {
    for (int32_t position = 1;; ++position) {
      const size_t comma = FindBytes(list, ",");
      if (list.substr(0, comma) == needle) return position;
      if (comma == kNotFound) return 0;
      list.remove_prefix(comma + 1);
    }
  });
}

SKEP_FUNCTION(Field, .names = {"field"}, .usage = "field(value, candidate, ...)",
              .summary =
                  "The position of the first candidate with the type and value of value, counted from 1; 0 if "
                  "there is none.",
              .examples = {{"field('b', 'a', 'b')", "2"}, {"field(1, '1', 1)", "2"}}) {
  call.Expect(2, Call::kAny);
  for (size_t i = 0; i < call.size(); ++i) {
    if (call.type(i).IsNested()) throw call.WrongType(i, "a primitive value");
  }
  return call.Returns(kInt, [](Rest values) {
    const Value sought = values.GetValue(0);
    for (size_t i = 1; i < values.size() && !sought.is_null(); ++i) {
      if (values.type(i).kind() != values.type(0).kind()) continue;
      if (CastValue(values.GetValue(i), values.type(i), values.type(0)) != sought) continue;
      if (CastValue(sought, values.type(0), values.type(i)) == values.GetValue(i)) return static_cast<int32_t>(i);
    }
    return 0;
  });
}

std::string_view Replace(std::string_view text, std::string_view needle, std::string_view replacement,
                         TextBuffer& out) {
  size_t position = FindBytes(text, needle);
  if (position == kNotFound) return text;
  out.Clear();
  size_t copied = 0;
  do {
    out.Append({text.data() + copied, position - copied});
    out.Append(replacement);
    copied = position + needle.size();
    position = FindBytes(text, needle, needle.empty() ? SkipCharacter(text, position) : copied);
  } while (position != kNotFound);
  out.Append({text.data() + copied, text.size() - copied});
  return out.view();
}

SKEP_FUNCTION(Replace, .names = {"replace"}, .usage = "replace(text, needle, replacement)",
              .summary = "text with every needle replaced.",
              .examples = {{"replace('2022-08-08', '-', '')", "20220808"}, {"replace('ab', '', '.')", ".a.b."}}) {
  call.Takes({kString, kString, kString});
  const std::optional<std::string_view> needle = ConstantText(call, 1);
  const std::optional<std::string_view> replacement = ConstantText(call, 2);
  if (needle && replacement) {
    if (replacement->size() > needle->size()) call.CanFail();
    return call.Returns(kString,
                        [needle = std::string(*needle), replacement = std::string(*replacement), out = TextBuffer()](
                            std::string_view text) mutable { return Replace(text, needle, replacement, out); });
  }
  return call.CanFail().Returns(kString, [out = TextBuffer()](std::string_view text, std::string_view needle,
                                                              std::string_view replacement) mutable {
    return Replace(text, needle, replacement, out);
  });
}

class Translator {
 public:
  std::string_view operator()(std::string_view text, std::string_view from, std::string_view to) {
    if (from != from_ || to != to_) Learn(from, to);
    out_.Clear();
    for (size_t position = 0; position < text.size();) {
      const size_t start = position;
      const auto found = replacements_.find(NextCodePoint(text, position));
      out_.Append(found != replacements_.end() ? found->second : text.substr(start, position - start));
    }
    return out_.view();
  }

 private:
  void Learn(std::string_view from, std::string_view to) {
    from_ = from;
    to_ = to;
    replacements_.clear();
    for (size_t position = 0; position < from.size();) {
      const std::string_view replacement = to.substr(0, SkipCharacter(to, 0));
      to.remove_prefix(replacement.size());
      replacements_.try_emplace(NextCodePoint(from, position), replacement);
    }
  }

  std::string from_;
  std::string to_;
  std::unordered_map<char32_t, std::string> replacements_;
  TextBuffer out_;
};

SKEP_FUNCTION(Translate, .names = {"translate"}, .usage = "translate(text, from, to)",
              .summary =
                  "text with each character of from replaced by the one at the same place in to, or dropped if "
                  "to is shorter.",
              .examples = {{"translate('1,234.5', '.,', ',')", "1234,5"}}) {
  call.Expect(3, 3);
  for (size_t i = 0; i < 3; ++i) TakeText(call, i);
  return call.Returns(kString, Translator());
}

SKEP_FUNCTION(Reverse, .names = {"reverse"}, .usage = "reverse(text)",
              .summary = "The characters of text from last to first.", .examples = {{"reverse('ab北京')", "京北ba"}}) {
  return call.Takes({kString}).Returns(kString, [out = TextBuffer()](std::string_view text) mutable {
    out.Clear();
    if (IsAscii(text)) {
      std::ranges::reverse_copy(text, out.Extend(text.size()));
      return out.view();
    }
    while (!text.empty()) {
      const size_t start = PreviousCharacter(text, text.size());
      out.Append(text.substr(start));
      text = text.substr(0, start);
    }
    return out.view();
  });
}

}  // namespace
}  // namespace skep::functions
