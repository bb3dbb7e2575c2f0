#pragma once

#include <absl/container/flat_hash_map.h>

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

  /// Whether the processor has the instructions that make this quicker than parsing.
  static bool AreQuick();

  explicit Shapes(std::vector<std::string> names);

  /// False if `text` has to be parsed. Otherwise it is a well-formed object, and `name_ends` are set.
  bool Match(std::string_view text);
  /// For each name, the offset just after its last occurrence as a member, or 0.
  std::span<const uint32_t> name_ends() const { return name_ends_; }
  /// Says that the text which has just failed to match starts with a well-formed object.
  void Learn();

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
  std::vector<std::string> names_;
  std::vector<uint32_t> name_ends_;
  Outline outline_;
  absl::flat_hash_map<std::string, Names> known_;
  int64_t credit_;  ///< Grows with each match and shrinks with each miss. Below 0, texts are not looked at.
};

}  // namespace skep::json
