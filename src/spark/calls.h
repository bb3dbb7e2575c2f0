#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plan/expr.h"
#include "spark/composer.h"

namespace skep::spark {

/// A plan::Call whose arguments have been printed.
struct PrintedCall {
  const plan::Expr& expr;
  std::string_view name;
  std::vector<std::string> args;
  Composer& composer;

  const Type& type(size_t i) const { return expr.args.at(i)->type; }
  /// Declines unless the argument is constant text.
  const std::string& ConstantText(size_t i) const;
  std::string Fill(std::string_view pattern) const { return composer.Fill(pattern, args, expr.type); }
};

/// The call with Hive's meaning, or else Declined.
std::string Translate(const PrintedCall& call);

/// Those of Translate's calls that have to do with dates and times; empty for any other.
std::optional<std::string> TranslateTime(const PrintedCall& call);

/// `hash` and `murmur_hash`.
std::string TranslateHash(const PrintedCall& call);

/// `names` have spaces between them.
bool IsAmong(std::string_view name, std::string_view names);
/// The entry for `name` in a table whose keys are such names; empty if there is none.
using Entry = std::pair<std::string_view, std::string_view>;
std::string_view Lookup(std::span<const Entry> table, std::string_view name);

}  // namespace skep::spark
