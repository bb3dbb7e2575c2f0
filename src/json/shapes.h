#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skep::json {

/// Finds a few members of large objects without visiting the others, in whatever order they come.
///
/// A text's skeleton is what remains when the insides of its strings and the digits of its numbers are taken out, which
/// vector instructions do 64 bytes at a time. Texts with one skeleton are equally well formed, and have their names in
/// the same strings. So only the first of each needs parsing.
class Shapes {
 public:
  static constexpr size_t kLongestName = 64;
  static constexpr size_t kTextsAtOnce = 32;

  /// Whether the processor has the instructions that make this quicker than parsing.
  static bool AreQuick();

  explicit Shapes(std::vector<std::string> names);

  /// Takes up to kTextsAtOnce texts, and passes over those below `least_size`. Each step is a long chain of
  /// instructions that wait for each other, so it is taken for all the texts before the next step.
  void Match(std::span<const std::string_view> texts, size_t least_size);
  /// Empty if that text has to be parsed. Otherwise it is a well-formed object, and these are, for each name, the
  /// offset just after its last occurrence as a member, or 0.
  std::span<const uint32_t> NameEnds(size_t text) const {
    return {&name_ends_[text * names_.size()], has_matched_[text] ? names_.size() : 0};
  }
  /// Says that a text which has failed to match starts with a well-formed object.
  void Learn(size_t text);

  /// The buffers for one text.
  struct Outline {
    std::vector<char> skeleton;
    std::vector<uint16_t> quotes;  ///< Their offsets: two for each string.
    size_t size = 0;               ///< Of the skeleton, or 0 if the text has none.
    bool has_escapes = false;
  };
  /// One bit for each string, set if it names a member of the outermost object.
  using Names = std::vector<uint16_t>;

 private:
  const Names* Recognize(std::string_view text, const Outline& outline);

  std::vector<std::string> names_;
  // By text.
  std::array<Outline, kTextsAtOnce> outlines_;
  std::bitset<kTextsAtOnce> has_matched_;
  std::vector<uint32_t> name_ends_;
  absl::flat_hash_map<std::string, Names> known_;
  int64_t credit_;  ///< Grows with each match and shrinks with each miss. Below 0, texts are not looked at.
};

}  // namespace skep::json
