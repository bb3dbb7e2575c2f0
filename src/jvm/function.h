#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "functions/user_function.h"
#include "jvm/object.h"

namespace skep::jvm {

/// Keeps the first failure of a function's `close`, which runs where nothing may be thrown.
class LateErrors {
 public:
  void Add(const UserError& error);
  void ThrowIfAny();

 private:
  std::mutex mutex_;
  std::optional<UserError> first_;
};

/// A class that extends one of Hive's five kinds of function, for the length of a statement.
class Function final : public functions::UserFunction {
 public:
  /// Loads and initializes the class in a session from Object::NewSession, or throws a UserError.
  Function(ObjectPtr session, std::string name, std::string class_name, std::shared_ptr<LateErrors> late_errors);

  const std::string& class_name() const { return class_name_; }
  functions::FunctionKind kind() const override { return kind_; }
  plan::ExprPtr Resolve(std::vector<plan::ExprPtr> args, const functions::CallForm& form,
                        const functions::Environment& environment) const override;

  struct Description {
    std::string summary;
    std::string extended;
  };
  /// From the class's `@Description`; empty without one.
  Description Describe() const;

 private:
  /// What the class's own `@UDFType` says. The order is that of FunctionClass.Promise.
  enum class Promise : uint8_t { kNone, kDeterministic, kNotDeterministic, kStateful };

  bool IsDeterministic(const std::vector<plan::ExprPtr>& args, const Properties& settings) const;

  std::string name_;
  std::string class_name_;
  std::shared_ptr<LateErrors> late_errors_;
  ObjectPtr class_;
  functions::FunctionKind kind_ = functions::FunctionKind::kScalar;
  Promise promise_ = Promise::kNone;
  bool may_yield_on_close_ = false;
};

}  // namespace skep::jvm
