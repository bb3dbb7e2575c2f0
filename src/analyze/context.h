#pragma once

#include <compare>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "catalog/catalog_reader.h"
#include "functions/functions.h"
#include "plan/plan.h"
#include "syntax/ast_expr.h"
#include "syntax/ast_storage.h"

namespace skep::syntax {
struct Relation;
}  // namespace skep::syntax

namespace skep::analyze {

class UserFunctions;

struct Macro {
  std::vector<syntax::ColumnDefinition> parameters;
  syntax::ExprPtr body;
};

/// By lower-case name.
using Macros = std::map<std::string, Macro, std::less<>>;

/// What one statement is analyzed against. The current database and the settings are the environment's.
struct Context {
  catalog::CatalogReader& catalog;
  const functions::Environment& environment;
  const Macros& macros;
  UserFunctions& user_functions;
  plan::ColumnFactory& columns;
  /// If set, sees the name in each call before it is looked up, and throws if the user may not call it.
  std::function<void(const syntax::Identifier& function)> check_call;
  /// If set, hears of what is valid but probably a mistake: see warnings.h.
  std::function<void(const UserError& warning)> warn;
  /// If set, hears of the plan of each FROM clause, with its WHERE if it has one, and of the source of a MERGE.
  std::function<void(const syntax::Relation& from, const plan::PlanPtr& rows, const plan::ExprPtr& where)> note_source;
};

struct TableName {
  std::string database;
  std::string name;

  auto operator<=>(const TableName&) const = default;
};

struct UsedView {
  TableName name;
  std::vector<std::string> columns;
};

/// The parts of a plan that stand for views.
using ViewPlans = std::map<plan::PlanPtr, UsedView>;

}  // namespace skep::analyze
