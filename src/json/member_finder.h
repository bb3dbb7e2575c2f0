#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/document.h"
#include "json/leads.h"

namespace skep::json {

class Shapes;

/// Picks members out of many similar objects, checking all of each object on the way.
///
/// Log lines repeat their names in one order. The finder learns what text follows each member's value and checks for
/// just that with one vector comparison. Any other text is lexed, so a wrong guess costs only time.
class MemberFinder {
 public:
  static constexpr size_t kTextsAtOnce = 32;

  MemberFinder(size_t wanted, Leads::Lookup lookup);
  /// For exactly these distinct names.
  explicit MemberFinder(const std::vector<std::string>& names);
  ~MemberFinder();

  /// False if `text` does not start with a well-formed object.
  bool Find(std::string_view text) {
    Prepare({&text, 1});
    return Find(text, 0);
  }
  /// The same in two steps, which is quicker: up to kTextsAtOnce texts, and then each with its position among them.
  void Prepare(std::span<const std::string_view> texts) {
    if (shapes_) MatchShapes(texts);
  }
  bool Find(std::string_view text, size_t position);
  /// After a successful Find, the last value of each wanted member.
  std::span<const Token> found() const { return std::span(found_).first(found_.size() - 1); }

 private:
  void MatchShapes(std::span<const std::string_view> texts);

  Leads leads_;
  std::vector<Token> found_;  ///< The last takes the values that nobody wants.
  Document nested_;
  std::unique_ptr<Shapes> shapes_;  ///< If only a few members are wanted.
};

}  // namespace skep::json
