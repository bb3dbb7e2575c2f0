#include "functions/expressions.h"
#include "types/cast.h"
#include "types/coercion.h"

namespace skep::functions {
namespace {

std::string DescribeCount(size_t least, size_t most) {
  if (most == 0) return "no arguments";
  if (least == most) return fmt::format("{} argument{}", least, least == 1 ? "" : "s");
  if (most == Call::kAny) return "at least " + DescribeCount(least, least);
  return fmt::format("{} {} {} arguments", least, most == least + 1 ? "or" : "to", most);
}

UserError WithUsage(const UserError& error, const FunctionSpec& spec) {
  return error.WithHint(fmt::format("write {}", spec.usage));
}

}  // namespace

Call::Call(const FunctionSpec& spec, std::string_view name, std::vector<ExprPtr> args, const Environment& environment,
           SourceSpan span)
    : spec_(spec), name_(name), args_(std::move(args)), environment_(environment), span_(span) {}

Call& Call::Expect(size_t least, size_t most) {
  if (size() >= least && size() <= most) return *this;
  throw WithUsage(
      {ErrorCode::kWrongArgumentCount, span_, "`{}` takes {}, not {}", name_, DescribeCount(least, most), size()},
      spec_);
}

Call& Call::Takes(std::initializer_list<Type> types, size_t optional) {
  Expect(types.size() - optional, types.size());
  for (size_t i = 0; i < size(); ++i) {
    const Type& wanted = std::data(types)[i];
    if (!ConvertsImplicitly(type(i), wanted)) throw WrongType(i, wanted.ToString());
    args_[i] = Cast(args_[i], wanted);
  }
  return *this;
}

Call& Call::Convert(size_t i, const Type& type) {
  if (!CanCast(arg(i)->type, type)) throw WrongType(i, type.ToString());
  args_[i] = Cast(args_[i], type);
  return *this;
}

Call& Call::Default(size_t i, Type type, Value value) {
  if (size() == i) args_.push_back(plan::MakeConstant(std::move(type), std::move(value)));
  return *this;
}

Call& Call::NotDeterministic() {
  is_deterministic_ = false;
  return *this;
}

Call& Call::CanFail() {
  can_fail_ = true;
  return *this;
}

ExprPtr Call::ReturnsKernel(Type type, plan::KernelFactory kernel) const {
  plan::Call call{.name = std::string(name_),
                  .kernel = std::move(kernel),
                  .is_deterministic = is_deterministic_,
                  .draws = !is_deterministic_,
                  .can_fail = can_fail_};
  return Fold(plan::MakeExpr(std::move(type), std::move(call), args_));
}

ExprPtr Call::Apply(std::string_view name, std::vector<ExprPtr> args) const {
  return Resolve(name, std::move(args), environment_, span_);
}

ExprPtr Call::Cast(const ExprPtr& expr, const Type& type) const {
  return functions::Cast(expr, type, environment_, span_);
}

UserError Call::WrongType(size_t i, std::string_view expected) const {
  return WithUsage({ErrorCode::kWrongArgumentType, span_, "argument {} of `{}` must be {}, not {}", i + 1, name_,
                    expected, type(i).ToString()},
                   spec_);
}

UserError Call::WrongArguments(std::string_view problem) const {
  return WithUsage({ErrorCode::kWrongArguments, span_, "wrong arguments for `{}`: {}", name_, problem}, spec_);
}

}  // namespace skep::functions
