#include "json/path.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "base/strings.h"

namespace skep::json {
namespace {

bool IsNameCharacter(unsigned char c) {
  return c < 0x80 && (std::isalnum(c) || std::isspace(c) || c == '_' || c == '-' || c == ':');
}

/// Hive takes every `[n]` and `[*]` in a step, and ignores whatever else is there.
std::vector<size_t> ParseSubscripts(std::string_view step) {
  std::vector<size_t> subscripts;
  for (size_t open = step.find('['); open != std::string_view::npos; open = step.find('[', open + 1)) {
    const std::string_view rest = step.substr(open + 1);
    size_t index = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), index);
    if (rest.starts_with("*]")) {
      subscripts.push_back(PathStep::kEveryElement);
    } else if (error == std::errc() && end != rest.end() && *end == ']') {
      subscripts.push_back(index);
    }
  }
  return subscripts;
}

/// Where a path has got to: one node, or an array that the path has put together.
struct Selection {
  std::vector<const Node*> nodes;
  bool is_gathered = false;

  bool IsArray() const { return is_gathered || nodes[0]->value.kind == TokenKind::kArray; }
  std::vector<const Node*> Elements() const {
    if (is_gathered) return nodes;
    std::vector<const Node*> elements;
    if (IsArray()) nodes[0]->ForEachChild([&](const Node& element) { elements.push_back(&element); });
    return elements;
  }
};

/// On an array, gathers that member of each element, and splices in those that are arrays.
Selection SelectMember(const Selection& from, std::string_view name) {
  Selection result{.is_gathered = from.IsArray()};
  for (const Node* node : result.is_gathered ? from.Elements() : from.nodes) {
    const Node* member = node->value.kind == TokenKind::kObject ? node->Find(name) : nullptr;
    if (member == nullptr || member->value.kind == TokenKind::kNull) continue;
    if (result.is_gathered && member->value.kind == TokenKind::kArray) {
      member->ForEachChild([&](const Node& element) { result.nodes.push_back(&element); });
    } else {
      result.nodes.push_back(member);
    }
  }
  return result;
}

Selection SelectElements(const Selection& from, std::span<const size_t> subscripts) {
  std::vector<Selection> arrays{from};
  std::vector<const Node*> picked;
  for (const size_t subscript : subscripts) {
    picked.clear();
    for (const Selection& array : arrays) {
      const std::vector<const Node*> elements = array.Elements();
      if (subscript == PathStep::kEveryElement) picked.insert(picked.end(), elements.begin(), elements.end());
      if (subscript < elements.size()) picked.push_back(elements[subscript]);
    }
    arrays.clear();
    for (const Node* node : picked) arrays.push_back({{node}});
  }
  return {picked, picked.size() > 1};
}

/// Takes the steps that pick one element of an array, which need no Selection. Null if there is no such element.
const Node* TakePlainSubscripts(const Node* node, std::span<const PathStep>& steps) {
  for (; node != nullptr && !steps.empty() && node->value.kind == TokenKind::kArray; steps = steps.subspan(1)) {
    const auto& [name, subscripts] = steps[0];
    if (name || subscripts.size() != 1 || subscripts[0] == PathStep::kEveryElement) break;
    size_t left = subscripts[0];
    std::exchange(node, nullptr)->ForEachChild([&](const Node& element) { node = left-- == 0 ? &element : node; });
  }
  return node;
}

}  // namespace

std::optional<Path> ParsePath(std::string_view text) {
  if (text == "$") return Path();
  if (!text.starts_with("$.") && !text.starts_with("$[")) return std::nullopt;
  text.remove_prefix(text[1] == '.' ? 2 : 1);
  Path path;
  for (const std::string_view piece : SplitAt(text, '.')) {
    PathStep step{.subscripts = ParseSubscripts(piece)};
    if (!path.empty() || !piece.starts_with('[')) {
      step.name.emplace(piece.begin(), std::ranges::find_if_not(piece, IsNameCharacter));
      if (step.name->empty()) return std::nullopt;
    }
    path.push_back(std::move(step));
  }
  return path;
}

std::optional<std::string_view> FollowPath(const Node& node, std::span<const PathStep> steps, std::string& buffer) {
  Selection selection;
  const Node* result = TakePlainSubscripts(&node, steps);
  if (result == nullptr) return std::nullopt;
  if (!steps.empty()) {
    selection.nodes = {result};
    for (const PathStep& step : steps) {
      if (step.name) selection = SelectMember(selection, *step.name);
      if (!selection.nodes.empty() && !step.subscripts.empty()) selection = SelectElements(selection, step.subscripts);
      if (selection.nodes.empty()) return std::nullopt;
    }
    result = selection.nodes[0];
  }
  buffer.clear();
  if (selection.is_gathered) {
    for (const Node* element : selection.nodes) {
      buffer += buffer.empty() ? '[' : ',';
      AppendCompact(buffer, *element);
    }
    return buffer += ']';
  }
  if (result->value.kind == TokenKind::kNull) return std::nullopt;
  if (!result->value.is_nested()) return ScalarText(result->value, buffer);
  AppendCompact(buffer, *result);
  return buffer;
}

}  // namespace skep::json
