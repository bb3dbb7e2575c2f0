#include "functions/json/path_set.h"

#include <algorithm>

namespace skep::functions {

using json::TokenKind;

PathSet::PathSet(std::vector<std::optional<json::Path>> paths) : paths_(paths.size()) {
  std::vector<size_t> valid;
  for (size_t i = 0; i < paths.size(); ++i) {
    (paths[i] ? valid : invalid_).push_back(i);
    for (const json::PathStep& step : paths[i].value_or(json::Path())) {
      if (step.name) paths_[i].push_back({.name = step.name});
      if (!step.name || !step.subscripts.empty()) paths_[i].push_back({.subscripts = step.subscripts});
    }
  }
  root_ = Grow(valid, 0);
}

PathSet::Branch PathSet::Grow(const std::vector<size_t>& paths, size_t depth) {
  Branch branch{.depth = depth};
  std::vector<std::string> names;
  std::vector<std::vector<size_t>> groups;
  for (const size_t path : paths) {
    const bool passes =
        depth < std::min<size_t>(paths_[path].size(), json::Document::kMaxDepth) && paths_[path][depth].name;
    (passes ? branch.passing : branch.ending).push_back(path);
    if (!passes) continue;
    const std::string& name = *paths_[path][depth].name;
    const size_t group = std::ranges::find(names, name) - names.begin();
    if (group == names.size()) {
      names.push_back(name);
      groups.emplace_back();
    }
    groups[group].push_back(path);
  }
  for (const std::vector<size_t>& group : groups) branch.children.push_back(Grow(group, depth + 1));
  if (!names.empty()) branch.finder = std::make_unique<json::MemberFinder>(names);
  branch.is_one_leaf = paths.size() == 1 && paths_[paths[0]].size() == depth;
  return branch;
}

void PathSet::Follow(std::span<const std::string_view> documents, size_t first_row, std::span<ColumnWriter> out) {
  if (root_.finder) root_.finder->Prepare(documents);
  for (size_t i = 0; i < documents.size(); ++i) {
    if (root_.finder) FollowMembers(root_, root_.finder->Find(documents[i], i), first_row + i, out);
    for (const size_t path : invalid_) out[path].SetNull(first_row + i);
    if (!root_.ending.empty()) FollowWhole(documents[i], first_row + i, out);
  }
}

void PathSet::FollowWhole(std::string_view document, size_t row, std::span<ColumnWriter> out) {
  const json::Node* node = document_.Parse(document);
  for (const size_t path : root_.ending) {
    // `$` takes an array or an object, and a subscript only an array.
    const bool fits =
        node != nullptr && (paths_[path].empty() ? node->value.is_nested() : node->value.kind == TokenKind::kArray);
    FollowNode(fits ? node : nullptr, path, 0, row, out[path]);
  }
}

/// Takes what the branch's finder has just found.
inline void PathSet::FollowMembers(Branch& branch, bool is_object, size_t row, std::span<ColumnWriter> out) {
  if (!is_object) {
    for (const size_t path : branch.passing) out[path].SetNull(row);
    return;
  }
  const json::Token* token = branch.finder->found().data();
  for (Branch& child : branch.children) {
    const bool is_own_text =
        token->kind == TokenKind::kPlainString || (token->kind == TokenKind::kInteger && token->text[0] != '-');
    if (is_own_text && child.is_one_leaf) [[likely]] {
      out[child.ending[0]].data<StringRef>()[row] = StringRef(token->text);
    } else {
      FollowToken(child, *token, row, out);
    }
    ++token;
  }
}

void PathSet::FollowToken(Branch& branch, const json::Token& token, size_t row, std::span<ColumnWriter> out) {
  const json::Node scalar{.value = token};
  const json::Node* node = &scalar;
  const bool finds_members = token.kind == TokenKind::kObject && branch.finder;
  if (finds_members) FollowMembers(branch, branch.finder->Find(token.text), row, out);
  if (finds_members && branch.ending.empty()) return;
  if (token.is_nested()) node = document_.Parse(token.text);
  for (const size_t path : branch.ending) FollowNode(node, path, branch.depth, row, out[path]);
  if (finds_members) return;
  for (const size_t path : branch.passing) FollowNode(node, path, branch.depth, row, out[path]);
}

void PathSet::FollowNode(const json::Node* node, size_t path, size_t depth, size_t row, ColumnWriter& out) {
  std::optional<std::string_view> text;
  if (node != nullptr && node->value.kind != TokenKind::kNull) {
    text = json::FollowPath(*node, std::span(paths_[path]).subspan(depth), buffer_);
  }
  text ? out.Set(row, *text) : out.SetNull(row);
}

}  // namespace skep::functions
