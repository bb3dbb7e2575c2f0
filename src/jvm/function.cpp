#include "jvm/function.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "functions/expressions.h"
#include "jvm/call_site.h"
#include "types/text.h"

namespace skep::jvm {
namespace {

using functions::FunctionKind;

/// The order is that of FunctionClass.Kind.
constexpr std::array kKinds = {FunctionKind::kScalar, FunctionKind::kAggregate, FunctionKind::kTable};

/// Has an instance check the arguments. As in Hive, this one is given no rows and is never closed.
Type ResultType(const CallSite& site, FunctionKind kind) {
  const std::string bytes = site.Open()->Call(Request("type"));
  std::string_view reply = bytes;
  if (kind != FunctionKind::kTable) return ParseType(TakeText(reply));
  std::vector<Field> fields;
  while (!reply.empty()) fields.push_back({TakeText(reply), ParseType(TakeText(reply))});
  if (fields.empty()) throw JavaError({ErrorCode::kWrongArguments, "it declares no columns"});
  return Type::Array(Type::Struct(std::move(fields)));
}

std::string TypesOf(const std::vector<plan::ExprPtr>& args) {
  std::string text;
  for (const plan::ExprPtr& arg : args) text += (text.empty() ? "" : ", ") + arg->type.ToString();
  return text;
}

}  // namespace

void LateErrors::Add(const UserError& error) {
  const std::scoped_lock lock(mutex_);
  if (!first_) first_ = error;
}

void LateErrors::ThrowIfAny() {
  const std::scoped_lock lock(mutex_);
  if (first_) throw UserError(*first_);
}

Function::Function(ObjectPtr session, std::string name, std::string class_name, std::shared_ptr<LateErrors> late_errors)
    : name_(std::move(name)), class_name_(std::move(class_name)), late_errors_(std::move(late_errors)) {
  try {
    class_ = Object::Open(std::move(session), Request("skep.FunctionClass").AddText(class_name_));
    const std::string bytes = class_->Call(Request("describe"));
    std::string_view reply = bytes;
    kind_ = kKinds.at(TakeCount(reply));
    promise_ = static_cast<Promise>(TakeCount(reply));
    may_yield_on_close_ = TakeBoolean(reply);
  } catch (const JavaError& error) {
    throw error.Explained(fmt::format("cannot load {} for the function `{}`", class_name_, name_),
                          ErrorCode::kStatementFailed);
  }
}

plan::ExprPtr Function::Resolve(std::vector<plan::ExprPtr> args, const functions::CallForm& form,
                                const functions::Environment& environment) const {
  const auto site = std::make_shared<const CallSite>(name_, class_, args, form, environment.settings, late_errors_);
  Type type;
  try {
    type = ResultType(*site, kind_);
  } catch (const JavaError& error) {
    throw error.Explained(fmt::format("cannot call `{}({})`", name_, TypesOf(args)), ErrorCode::kWrongArguments)
        .At(form.span);
  }
  if (kind_ == FunctionKind::kAggregate || (may_yield_on_close_ && form.is_select_list)) {
    const Feeding of_groups = form.is_over_window ? Feeding::kAtOnce : Feeding::kInParts;
    const auto aggregator =
        MakeJavaAggregator(site, kind_ == FunctionKind::kTable ? Feeding::kAtOnceToNewInstance : of_groups);
    return plan::MakeExpr(type, plan::AggregateCall{plan::AggregateKind::kCustom, class_name_, aggregator},
                          std::move(args));
  }
  plan::Call call{.name = class_name_,
                  .kernel = MakeJavaKernel(site, /*share_instance=*/promise_ == Promise::kStateful),
                  .is_deterministic = kind_ == FunctionKind::kScalar && IsDeterministic(args, environment.settings),
                  .draws = promise_ == Promise::kNotDeterministic || promise_ == Promise::kStateful,
                  .can_fail = true};
  return functions::Fold(plan::MakeExpr(type, std::move(call), std::move(args)));
}

bool Function::IsDeterministic(const std::vector<plan::ExprPtr>& args, const Properties& settings) const {
  if (promise_ != Promise::kNone) return promise_ == Promise::kDeterministic;
  // Hive calls such a function for every row, unless all its arguments are constants.
  if (std::ranges::all_of(args, [](const plan::ExprPtr& arg) { return arg->constant() != nullptr; })) return true;
  const std::string_view own_name = std::string_view(name_).substr(name_.find('.') + 1);
  return std::ranges::any_of(SplitAt(GetText(settings, "skep.udf.deterministic"), ','), [&](std::string_view listed) {
    return EqualsIgnoreCase(Trim(listed), name_) || EqualsIgnoreCase(Trim(listed), own_name);
  });
}

Function::Description Function::Describe() const {
  const std::string bytes = class_->Call(Request("document"));
  std::string_view reply = bytes;
  return {TakeText(reply), TakeText(reply)};
}

}  // namespace skep::jvm
