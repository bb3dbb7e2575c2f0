#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/column_writer.h"
#include "json/member_finder.h"
#include "json/path.h"

namespace skep::functions {

/// Follows several JSON paths through one document after another, reading each document once for all of them.
class PathSet {
 public:
  /// A missing path finds nothing.
  explicit PathSet(std::vector<std::optional<json::Path>> paths);

  /// Sets a row of each writer, one for each path, for each of up to MemberFinder::kTextsAtOnce documents. The strings
  /// may point into those.
  void Follow(std::span<const std::string_view> documents, size_t first_row, std::span<ColumnWriter> out);

 private:
  /// The paths that start with the same `depth` names.
  struct Branch {
    size_t depth = 0;
    std::vector<size_t> ending;   ///< The paths whose next step is not a name.
    std::vector<size_t> passing;  ///< The others, which are also in `children`.
    bool is_one_leaf = false;     ///< Just one path comes here, and it has no more steps.
    std::vector<Branch> children;
    std::unique_ptr<json::MemberFinder> finder;  ///< Finds a member for each child.
  };

  Branch Grow(const std::vector<size_t>& paths, size_t depth);
  void FollowWhole(std::string_view document, size_t row, std::span<ColumnWriter> out);
  void FollowMembers(Branch& branch, bool is_object, size_t row, std::span<ColumnWriter> out);
  void FollowToken(Branch& branch, const json::Token& token, size_t row, std::span<ColumnWriter> out);
  void FollowNode(const json::Node* node, size_t path, size_t depth, size_t row, ColumnWriter& out);

  /// With names and subscripts in separate steps, so that a branch's depth is a position in each of its paths.
  std::vector<json::Path> paths_;
  std::vector<size_t> invalid_;
  Branch root_;
  json::Document document_;
  std::string buffer_;
};

}  // namespace skep::functions
