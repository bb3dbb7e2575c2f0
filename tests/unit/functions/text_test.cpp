// The hand-tuned text kernels against plain definitions of the same thing, on seeded random input.

#include <gtest/gtest.h>

#include <random>

#include "base/strings.h"
#include "functions/functions.h"
#include "text/search.h"
#include "types/utf8.h"

namespace skep::functions {
namespace {

class TextTest : public testing::Test {
 protected:
  size_t Below(size_t limit) { return random_() % limit; }

  std::string RandomText(std::initializer_list<std::string_view> pieces, size_t most) {
    std::string text;
    for (size_t count = Below(most + 1); count > 0; --count) text += std::data(pieces)[Below(pieces.size())];
    return text;
  }

  static plan::ExprPtr Argument(std::string_view text) { return plan::MakeConstant(TypeKind::kString, Value(text)); }
  static plan::ExprPtr Argument(int number) { return plan::MakeConstant(TypeKind::kInt, Value(number)); }
  static plan::ExprPtr Argument(plan::ExprPtr expr) { return expr; }

  plan::ExprPtr Call(std::string_view name, const auto&... args) {
    return Resolve(name, {Argument(args)...}, {settings_});
  }
  Value Run(std::string_view name, const auto&... args) { return Evaluate(*Call(name, args...)); }

 private:
  std::mt19937 random_{7};  // NOLINT(bugprone-random-generator-seed)
  Properties settings_;
};

TEST_F(TextTest, FindBytesAgreesWithFind) {
  for (int i = 0; i < 200'000; ++i) {
    const std::string text = RandomText({"a", "a", "a", "b", "\xE5"}, 60);
    std::string needle = text.substr(Below(text.size() + 1), Below(16));
    if (!needle.empty() && Below(2) == 0) needle[Below(needle.size())] = 'b';
    const size_t from = Below(text.size() + 2);
    ASSERT_EQ(FindBytes(text, needle, from), text.find(needle, from)) << text << " " << needle << " " << from;
  }
}

TEST_F(TextTest, SubstrCountsUtf16Units) {
  for (int i = 0; i < 5000; ++i) {
    const std::string text = RandomText({"a", "é", "北", "😀"}, 90);
    // The first half of a pair is the whole character, and the second is empty.
    std::vector<std::string> units;
    for (size_t position = 0; position < text.size();) {
      const size_t start = position;
      const bool is_pair = NextCodePoint(text, position) > 0xFFFF;
      units.push_back(text.substr(start, position - start));
      if (is_pair) units.emplace_back();
    }
    const int size = static_cast<int>(units.size());
    const int start = static_cast<int>(Below((2 * size) + 5)) - size - 2;
    const int length = static_cast<int>(Below(size + 3));
    const int first = start < 0 ? size + start : std::max(start - 1, 0);
    const int end = std::min(first + length, size);
    std::string expected;
    for (int unit = first; first >= 0 && unit < end; ++unit) {
      const bool is_half = (unit == first && units[unit].empty()) || (unit + 1 == end && units[unit].size() == 4);
      expected += is_half ? "?" : units[unit];
    }
    ASSERT_EQ(Run("substr", text, start, length).bytes(), expected) << text << " " << start << " " << length;
  }
}

TEST_F(TextTest, LikeAgreesWithARegularExpression) {
  for (int i = 0; i < 3000; ++i) {
    const std::string pattern = RandomText({"a", "b", "北", "%", "%", "_"}, 6);
    std::string regex;
    for (const char c : pattern) regex += c == '%' ? ".*" : c == '_' ? "." : std::string(1, c);
    const std::string text = RandomText({"a", "b", "北"}, 6);
    ASSERT_EQ(Run("like", text, pattern), Run("rlike", text, "^" + regex + "$")) << text << " " << pattern;
  }
}

TEST_F(TextTest, CaseChangesOnlyAsciiLettersAmongChinese) {
  for (int i = 0; i < 2000; ++i) {
    const std::string text = RandomText({"@", "A", "Z", "[", "`", "a", "z", "{", "\x7F", "北", "。"}, 20);
    ASSERT_EQ(Run("lower", text).bytes(), ToLower(text));
    ASSERT_EQ(Run("upper", text).bytes(), ToUpper(text));
  }
}

TEST_F(TextTest, PlainPatternsAgreeWithTheEngine) {
  const plan::ExprPtr column = plan::MakeExpr(TypeKind::kString, plan::ColumnRef{});
  for (int i = 0; i < 1000; ++i) {
    const std::string text = RandomText({"a", ",", ",", "北"}, 30);
    const std::string plain = "," + RandomText({",", "a"}, 2);
    const std::string grouped = "(?:" + plain + ")";
    ASSERT_EQ(Run("regexp_replace", text, plain, "<>"), Run("regexp_replace", text, grouped, "<>"));
    const Value pieces = Run("split", text, grouped);
    ASSERT_EQ(Run("split", text, plain), pieces);
    const int index = static_cast<int>(Below(6));
    const plan::ExprPtr piece = Call("index", Call("split", column, plain), index);
    ASSERT_EQ(piece->args[0], column) << "the whole array is built";
    ASSERT_EQ(Evaluate(*piece, [&](plan::ColumnId) { return Value(text); }),
              index < std::ssize(pieces.items()) ? pieces.items()[index] : Value());
  }
}

TEST_F(TextTest, DatePatternsReadWhatTheyWrite) {
  for (const char* pattern : {"yyyyMMddHHmmss", "EEE, d MMMM yyyy h:m:s a Z", "yyyy D k m s", "YYYY w u H m s"}) {
    for (int i = 0; i < 500; ++i) {
      const Value seconds((static_cast<int64_t>(Below(3'000'000)) * 100'003) - 60'000'000'000);
      const plan::ExprPtr text = Call("from_unixtime", plan::MakeConstant(TypeKind::kBigint, seconds), pattern);
      ASSERT_EQ(Run("unix_timestamp", text, pattern), seconds) << text->constant()->bytes();
    }
  }
}

TEST_F(TextTest, DatesOfFixedWidthReadAsAnyOthers) {
  for (int i = 0; i < 3000; ++i) {
    const std::string text = fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}", Below(10'000), Below(20), Below(40),
                                         Below(30), Below(100), Below(100));
    ASSERT_EQ(Run("unix_timestamp", text, "yyyy-MM-dd HH:mm:ss"), Run("unix_timestamp", text, "yyy-M-d H:m:s")) << text;
  }
}

TEST_F(TextTest, AnyPatternGivesAResultOrAUserError) {
  int accepted = 0;
  for (int i = 0; i < 3000; ++i) {
    const std::string pattern =
        RandomText({"(", ")", "(?", "[", "]", "{", "}", "\\", "^", "-", "&&", "*", "|", "$",   "%",
                    "'", ".", "#",  "0", "1", "s", "u", "x",  "p", "E", "y",  "<", "é", "\xFF"},
                   7);
    const std::string text = RandomText({"a", "1", "-", " ", "é", "\xF0", "\x80"}, 12);
    const auto attempt = [&](std::string_view name, const auto&... args) {
      try {
        Run(name, args...);
        return 1;
      } catch (const UserError&) {
        return 0;
      }
    };
    accepted += attempt("regexp_replace", text, pattern, pattern) + attempt("str_to_map", text, pattern, pattern) +
                attempt("printf", pattern, 1) + attempt("format_number", 12, pattern) +
                attempt("unix_timestamp", text, pattern) + attempt("like", text, pattern) +
                attempt("substr", text, -3, 2) + attempt("lpad", text, 9, pattern) + attempt("sentences", text);
  }
  EXPECT_GT(accepted, 3000 * 4);
}

}  // namespace
}  // namespace skep::functions
