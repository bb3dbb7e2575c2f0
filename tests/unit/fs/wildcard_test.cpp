#include "fs/wildcard.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <random>

namespace skep::fs {
namespace {

TEST(Wildcard, GoesByCharacters) {
  EXPECT_TRUE(MatchesWildcard("city=??", "city=北京"));
  EXPECT_TRUE(MatchesWildcard("[北上]*", "上海"));
  EXPECT_FALSE(MatchesWildcard("[北上]*", "南京"));
  EXPECT_TRUE(MatchesWildcard("*.txt", "\xB1\xB1\xBE\xA9.txt"));
  EXPECT_FALSE(MatchesWildcard("\xB1\xB1*", "\xB2\xB2"));
}

TEST(Wildcard, AgreesWithTheCLibraryOnAscii) {
  std::mt19937 random(1);
  const auto text = [&](std::initializer_list<const char*> pieces) {
    std::string made;
    for (size_t count = random() % 6; count > 0; --count) made += pieces.begin()[random() % pieces.size()];
    return made;
  };
  for (int i = 0; i < 50'000; ++i) {
    const std::string pattern = text({"a", "b", "*", "*", "?", "[ab]", "[^a]", "[!b-c]", "[]a]", "[a-]", "\\*", "]"});
    const std::string name = text({"a", "a", "b", "c", "*", "]", "-"});
    ASSERT_EQ(MatchesWildcard(pattern, name), fnmatch(pattern.c_str(), name.c_str(), 0) == 0) << pattern << ' ' << name;
  }
}

}  // namespace
}  // namespace skep::fs
