#include "functions/web/user_agent_rules.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <bitset>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "base/error.h"
#include "base/strings.h"

namespace skep::functions {

/// From tools/user_agent_rules.py. A line is a rule, with tabs between its part, pattern, words and templates.
const char* UserAgentTable();

namespace {

constexpr size_t kLongestHeader = 2048;  // Some rules take time by the square of the length.
constexpr uint32_t kGroups = 10;         // A template names them by one digit.

/// The runs of three bytes in a text, hashed. It rules out nearly every word that the text does not hold.
class Trigrams {
 public:
  explicit Trigrams(std::string_view text) {
    for (size_t i = 0; i + 3 <= text.size(); ++i) bits_[Hash(&text[i])] = true;
  }

  bool MayHold(std::string_view word) const {
    for (size_t i = 0; i + 3 <= word.size(); ++i) {
      if (!bits_[Hash(&word[i])]) return false;
    }
    return true;
  }

 private:
  static uint16_t Hash(const char* three) {
    const auto byte = [&](int i) { return uint32_t{static_cast<uint8_t>(three[i])} << (8 * i); };
    return ((byte(0) | byte(1) | byte(2)) * 0x9E3779B1) >> 16;
  }

  std::bitset<size_t{1} << 16> bits_;
};

/// The patterns are JavaScript's rather than Java's, and over a thousand, so they go to PCRE2 as they are and share one
/// Match for each thread.
using Match = std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)>;

class Rule {
 public:
  explicit Rule(std::span<const std::string_view> fields)
      : pattern_(fields[1]), templates_(fields.begin() + 3, fields.end()) {
    for (const std::string_view words : SplitAt(fields[2], '\2')) needs_.push_back(SplitAt(words, '\1'));
  }

  bool MayMatch(const Trigrams& header) const {
    return std::ranges::all_of(needs_, [&](const std::vector<std::string_view>& words) {
      return std::ranges::any_of(words, [&](std::string_view word) { return header.MayHold(word); });
    });
  }

  /// The filled templates, or none if the pattern is not found.
  std::vector<std::string> Apply(std::string_view header, const Match& match) const {
    std::call_once(is_compiled_, &Rule::Compile, this);
    const int status = pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(header.data()), header.size(), 0, 0,
                                   match.get(), nullptr);
    if (status == PCRE2_ERROR_NOMATCH) return {};
    if (status < 0) throw UserError(ErrorCode::kQueryFailed, "parse_user_agent gave up on {:?}", header);
    const std::span<const size_t> offsets(pcre2_get_ovector_pointer(match.get()),
                                          2UL * (status > 0 ? status : kGroups));
    std::vector<std::string> values;
    values.reserve(templates_.size());
    for (const std::string_view text : templates_) values.push_back(Fill(text, header, offsets));
    return values;
  }

 private:
  void Compile() const {
    int error = 0;
    size_t offset = 0;
    code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern_.data()), pattern_.size(), PCRE2_MATCH_INVALID_UTF,
                              &error, &offset, nullptr));
    if (!code_) throw InternalError("the user-agent rule `{}` does not compile", pattern_);
    pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
  }

  static std::string Fill(std::string_view text, std::string_view header, std::span<const size_t> offsets) {
    std::string value;
    for (size_t i = 0; i < text.size(); ++i) {
      if (text[i] != '$' || i + 1 == text.size()) {
        value += text[i];
      } else if (const size_t at = 2UL * (text[++i] - '0'); at < offsets.size() && offsets[at] != PCRE2_UNSET) {
        value += header.substr(offsets[at], offsets[at + 1] - offsets[at]);
      }
    }
    return std::string(Trim(value));
  }

  std::string_view pattern_;
  std::vector<std::string_view> templates_;
  std::vector<std::vector<std::string_view>> needs_;  ///< A header that matches holds one word of each, in lower case.
  mutable std::once_flag is_compiled_;                ///< Most rules are never needed.
  mutable std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code_{nullptr, pcre2_code_free};
};

enum Part : uint8_t { kBrowser, kSystem, kDevice, kPartCount };

const std::deque<Rule>& RulesFor(Part part) {
  static const auto rules = [] {
    std::array<std::deque<Rule>, kPartCount> parts;
    for (const std::string_view line : SplitAt(UserAgentTable(), '\n')) {
      parts.at(line[0] - '0').emplace_back(SplitAt(line, '\t'));
    }
    return parts;
  }();
  return rules[part];
}

/// Joins the numbers that follow a family's name, up to the first that is missing.
std::string Version(std::span<const std::string> values) {
  std::string version;
  for (size_t i = 1; i < values.size() && !values[i].empty(); ++i) version.append(i > 1 ? "." : "").append(values[i]);
  return version;
}

}  // namespace

UserAgent ParseUserAgent(std::string_view header) {
  header = header.substr(0, kLongestHeader);
  const Trigrams trigrams(ToLower(header));
  thread_local const Match match(pcre2_match_data_create(kGroups, nullptr), pcre2_match_data_free);
  const auto first_match = [&](Part part) -> std::vector<std::string> {
    for (const Rule& rule : RulesFor(part)) {
      if (!rule.MayMatch(trigrams)) continue;
      if (std::vector<std::string> values = rule.Apply(header, match); !values.empty()) return values;
    }
    return {"Other", "", ""};
  };
  const std::vector<std::string> browser = first_match(kBrowser);
  const std::vector<std::string> system = first_match(kSystem);
  const std::vector<std::string> device = first_match(kDevice);
  return {{browser[0], Version(browser), system[0], Version(system), device[0], device[1], device[2]}};
}

}  // namespace skep::functions
