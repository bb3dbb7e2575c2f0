#include "json/member_finder.h"

#include <gtest/gtest.h>
#include <hwy/highway.h>
#include <hwy/targets.h>

#include <algorithm>
#include <random>

namespace skep::json {
namespace {

const std::vector<std::string> kNames = {"id", "url", "a_name_that_is_longer_than_any_lead_may_be", "tags", "", "城市"};

/// Lines that mostly keep one shape, as logs do, with every kind of departure from it.
class Lines {
 public:
  std::string Next() {
    std::vector<std::string> names = kNames;
    if (Below(8) == 0) std::shuffle(names.begin(), names.end(), engine_);
    if (Below(8) == 0) names.resize(Below(names.size()));
    if (Below(8) == 0) names.push_back(Below(2) == 0 ? "i\\u0064" : "extra" + std::to_string(Below(2000)));
    const std::string space = Below(8) == 0 ? " " : "";
    std::string line = space + "{";
    for (const std::string& name : names) {
      line += (&name == names.data() ? "" : "," + space) + '"' + name + "\":" + space + AnyValue(name == "url");
    }
    line += space + "}";
    if (Below(6) == 0) line[Below(line.size())] = "\"\\{}[],: 0x"[Below(11)];
    if (Below(20) == 0) line.resize(Below(line.size()));
    return line;
  }

 private:
  size_t Below(size_t limit) { return engine_() % limit; }

  std::string AnyValue(bool is_steady) {
    if (is_steady && Below(40) != 0) return "\"0123456789\"";
    const std::vector<std::string> values = {"null",
                                             "true",
                                             "0",
                                             "-12.5e3",
                                             "12345678901234567890123",
                                             "[]",
                                             "[ 1, {\"id\": \"]\"} ]",
                                             "{}",
                                             "\"01234\\\"6789\"",
                                             "\"\\u4e2d\"",
                                             '"' + std::string(Below(150), 'x') + '"'};
    return values[Below(values.size())];
  }

  std::mt19937 engine_{7};
};

TEST(MemberFinder, AgreesWithAFullParseOnEveryInstructionSet) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    MemberFinder finder(kNames);
    Document document;
    Lines lines;
    size_t objects = 0;
    for (int i = 0; i < 10'000; ++i) {
      const std::string line = lines.Next();
      const std::vector<char> exact(line.begin(), line.end());  // So that a sanitizer sees any read past the end.
      const std::string_view text(exact.data(), exact.size());
      const Node* root = document.Parse(text);
      const bool is_object = root != nullptr && root->value.kind == TokenKind::kObject;
      ASSERT_EQ(finder.Find(text), is_object) << line;
      objects += is_object ? 1 : 0;
      for (size_t name = 0; is_object && name < kNames.size(); ++name) {
        const Node* member = root->Find(kNames[name]);
        const Token expected = member != nullptr ? member->value : Token();
        ASSERT_EQ(finder.found()[name].kind, expected.kind) << line;
        ASSERT_TRUE(expected.kind == TokenKind::kNull || finder.found()[name].text == expected.text) << line;
      }
    }
    EXPECT_GT(objects, 7'000);
    EXPECT_LT(objects, 9'500);
  }
  hwy::SetSupportedTargetsForTest(0);
}

/// Large objects of a few shapes, so that damaged ones meet the skeletons of sound ones.
TEST(MemberFinder, AgreesWithAFullParseOnLargeObjects) {
  const std::vector<std::string> names = {"id", "城市"};
  const std::vector<std::string> members = {R"("id":"7")",         R"("id" : -10.05e3)", R"("i\u0064":0)",
                                            R"("ie":null)",        R"("城市":[1,"id"])", R"("a":{"id":20})",
                                            R"("\\":"\\\"\u4e2D")"};
  std::mt19937 engine(3);
  const auto below = [&](size_t limit) { return engine() % limit; };
  MemberFinder finder(names);
  Document document;
  const auto next_line = [&] {
    std::string line = R"({"text":")" + std::string(200 + below(104), 'x') + '"';
    const size_t tail = line.size() - 4;
    for (size_t count = below(4); count > 0; --count) line += ',' + members[below(members.size())];
    line += '}';
    if (below(5) == 0) line.replace(tail + below(line.size() - tail), below(2), below(2), "\"\\{}[],: 01ux"[below(13)]);
    return std::vector<char>(line.begin(), line.end());
  };
  for (int group = 0; group < 5'000; ++group) {
    std::vector<std::vector<char>> lines(1 + below(MemberFinder::kTextsAtOnce));
    std::ranges::generate(lines, next_line);
    std::vector<std::string_view> texts;
    for (const std::vector<char>& line : lines) texts.emplace_back(line.data(), line.size());
    finder.Prepare(texts);
    for (size_t position = 0; const std::string_view text : texts) {
      const Node* root = document.Parse(text);
      ASSERT_EQ(finder.Find(text, position++), root != nullptr) << text;
      for (size_t name = 0; root != nullptr && name < names.size(); ++name) {
        const Node* member = root->Find(names[name]);
        const Token expected = member != nullptr ? member->value : Token();
        ASSERT_EQ(finder.found()[name].kind, expected.kind) << text;
        ASSERT_TRUE(expected.kind == TokenKind::kNull || finder.found()[name].text == expected.text) << text;
      }
    }
  }
}

TEST(Document, RefusesDeepNestingWithoutOverflowingTheStack) {
  Document document;
  const auto nested = [](size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_NE(document.Parse(nested(Document::kMaxDepth)), nullptr);
  EXPECT_EQ(document.Parse(nested(1'000'000)), nullptr);
}

}  // namespace
}  // namespace skep::json
