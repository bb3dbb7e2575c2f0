#include "json/member_finder.h"

#include <algorithm>
#include <utility>

#include "base/simd_targets.h"
#include "json/shapes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "json/member_finder.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "json/lexer.h"

HWY_BEFORE_NAMESPACE();
namespace skep::json::HWY_NAMESPACE {
namespace {

/// Whether the lead's text is at `at`, with something after it.
HWY_INLINE bool IsAt(const Lead& lead, const char* at, const char* end) {
  const Bytes<Lead::kMaxSize> tag;
  if (lead.size == 0 || end - at <= lead.size) return false;
  uint64_t different = 0;
  for (size_t offset = 0; offset < Lead::kMaxSize && (offset == 0 || offset < lead.size); offset += simd::Lanes(tag)) {
    const auto expected = simd::Load(tag, reinterpret_cast<const uint8_t*>(lead.text.data()) + offset);
    different |= simd::BitsFromMask(tag, simd::Ne(Load(tag, at + offset, end), expected)) << offset;
  }
  return (different & lead.mask) == 0;
}

/// Many members keep one length. Checking for it, instead of measuring it, lets the processor run on to the next
/// member before the vector instructions have finished.
HWY_INLINE const char* TakeString(Lead& lead, const char* at, const char* end, Token& token) {
  constexpr uint32_t kTrustedStreak = 16;
  const uint32_t size = lead.string_size;
  if (lead.streak >= kTrustedStreak && QuotesAndEscapes(at + 1, end) << (63 - size) == uint64_t{1} << 63 &&
      at[size + 1] == '"') {
    token = {{at + 1, size}, TokenKind::kPlainString};
    return at + size + 2;
  }
  at = LexString(at, end, token);
  lead.string_size = token.text.size();
  lead.streak = (lead.streak + 1) * ((lead.string_size == size) & (size < simd::Lanes(Bytes<64>())));
  return at;
}

HWY_NOINLINE const char* TakeOtherValue(Document& nested, const char* at, const char* end, Token& token) {
  at = SkipSpace(at, end);
  if (at == end) return nullptr;
  if (*at != '[' && *at != '{') return LexScalar(at, end, token);
  const Node* node = nested.Parse({at, end});
  if (node == nullptr) return nullptr;
  token = node->value;
  return at + token.text.size();
}

/// Returns where the value starts and sets `lead`, or returns null if no member follows.
HWY_NOINLINE const char* TakeUnexpectedLead(Leads& leads, const char* at, const char* end, uint32_t& lead) {
  const bool opens = lead == Leads::kStart;
  uint16_t* guess = end - at >= 8 ? &leads.StartingAs(at) : nullptr;
  if (guess != nullptr && leads[*guess].opens == opens && IsAt(leads[*guess], at, end)) {
    leads.NoteSurprise(std::exchange(lead, *guess), *guess);
    return at + leads[lead].size;
  }
  const char* separator = SkipSpace(at, end);
  if (separator == end || *separator != (opens ? '{' : ',')) return nullptr;
  Token name;
  const char* value = LexName(separator + 1, end, name);
  if (value == nullptr || value == end) return nullptr;
  const uint32_t actual = leads.Identify({at, value}, name, opens);
  leads.NoteSurprise(std::exchange(lead, actual), actual);
  if (guess != nullptr) *guess = actual;
  return value;
}

bool FindMembers(Leads& leads, Document& nested, std::string_view text, Token* found) {
  const char* at = text.data();
  const char* end = at + text.size();
  for (uint32_t number = Leads::kStart;;) {
    if (Lead& previous = leads[number]; IsAt(leads[previous.next], at, end)) [[likely]] {
      previous.missed = false;
      number = previous.next;
      at += leads[number].size;
    } else if (uint32_t actual = number; const char* value = TakeUnexpectedLead(leads, at, end, actual)) {
      number = actual;
      at = value;
    } else if (number == Leads::kStart) {
      const Node* empty = nested.Parse(text);
      return empty != nullptr && empty->value.kind == TokenKind::kObject;
    } else {
      at = SkipSpace(at, end);
      return at < end && *at == '}';
    }
    Lead& lead = leads[number];
    Token& token = found[lead.slot];
    if (*at == '"') {
      at = TakeString(lead, at, end, token);
    } else if (IsDigit(*at)) {
      at = LexNumber(at, end, token);
    } else if (end - at >= 2 && at[0] == '[' && at[1] == ']') {
      token = {{at, 2}, TokenKind::kArray};
      at += 2;
    } else {
      at = TakeOtherValue(nested, at, end, token);
    }
    if (at == nullptr || at == end) return false;
    if (*at == '}') return true;
  }
}

void TakeValues(Document& nested, std::string_view text, std::span<const uint32_t> name_ends, Token* found) {
  const char* end = text.data() + text.size();
  for (const uint32_t name_end : name_ends) {
    if (const char* at = text.data() + name_end; name_end != 0 && at[0] == ':' && at[1] == '"') {
      LexString(at + 1, end, *found);
    } else if (name_end != 0) {
      TakeOtherValue(nested, SkipSpace(at, end) + 1, end, *found);
    }
    ++found;
  }
}

}  // namespace
}  // namespace skep::json::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skep::json {

HWY_EXPORT(FindMembers);
HWY_EXPORT(TakeValues);

MemberFinder::MemberFinder(size_t wanted, Leads::Lookup lookup)
    : leads_(wanted, std::move(lookup)), found_(wanted + 1) {}

MemberFinder::MemberFinder(const std::vector<std::string>& names)
    : MemberFinder(names.size(), [names](std::string_view name) -> std::optional<size_t> {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) return std::nullopt;
        return found - names.begin();
      }) {
  constexpr size_t kFewNames = 6;
  const auto is_short = [](const std::string& name) { return name.size() <= Shapes::kLongestName; };
  if (names.size() <= kFewNames && std::ranges::all_of(names, is_short) && Shapes::AreQuick()) {
    shapes_ = std::make_unique<Shapes>(names);
  }
}

MemberFinder::~MemberFinder() = default;

void MemberFinder::MatchShapes(std::span<const std::string_view> texts) {
  static_assert(kTextsAtOnce <= Shapes::kTextsAtOnce);
  constexpr size_t kBytesPerName = 80;
  shapes_->Match(texts, kBytesPerName * found_.size());
}

bool MemberFinder::Find(std::string_view text, size_t position) {
  for (Token& token : found_) token.kind = TokenKind::kNull;
  if (shapes_ && !shapes_->NameEnds(position).empty()) {
    HWY_DYNAMIC_DISPATCH(TakeValues)(nested_, text, shapes_->NameEnds(position), found_.data());
    return true;
  }
  const bool is_object = HWY_DYNAMIC_DISPATCH(FindMembers)(leads_, nested_, text, found_.data());
  if (shapes_ && is_object) shapes_->Learn(position);
  return is_object;
}

}  // namespace skep::json
#endif
