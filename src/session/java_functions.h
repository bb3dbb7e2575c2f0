#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analyze/user_functions.h"
#include "catalog/model.h"

namespace skep::jvm {
class Function;
class LateErrors;
}  // namespace skep::jvm

namespace skep::session {

struct State;

/// `f` for a temporary function, and `db.f` for a permanent one.
std::string FullName(const catalog::Function& function);

/// The built-ins that are Hive's own Java classes: `reflect` and its kin.
std::vector<catalog::Function> JavaBuiltIns();

/// Finds a session's Java functions for one statement, and loads each at most once.
class JavaFunctions final : public analyze::UserFunctions {
 public:
  explicit JavaFunctions(State& session) : session_(session) {}

  Found Find(const syntax::Identifier& name) override;

  /// What `f` or `db.f` names, in Hive's order: a temporary function, a built-in, a permanent function.
  std::optional<catalog::Function> Definition(const std::string& name) const;
  /// Throws a UserError if a jar or the class is missing, or the class is not a function.
  const jvm::Function& Load(const catalog::Function& definition);

  /// Knows only the classes that have been loaded.
  bool IsTableFunction(std::string_view class_name) const;
  /// Call it after running a plan, and before its rows are committed.
  void ThrowIfCloseFailed() const;

 private:
  State& session_;
  std::map<std::string, Found> found_;
  std::vector<std::shared_ptr<const jvm::Function>> loaded_;
  std::shared_ptr<jvm::LateErrors> late_errors_;
};

}  // namespace skep::session
