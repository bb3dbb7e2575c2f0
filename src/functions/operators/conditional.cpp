#include "functions/arguments.h"
#include "functions/expressions.h"
#include "types/cast.h"
#include "types/coercion.h"

namespace skep::functions {
namespace {

using plan::Operator;

/// The positions of a CASE's tests and results. The arguments from `first` on are pairs, and perhaps an ELSE.
struct Branches {
  Branches(const Call& call, size_t first) {
    for (size_t i = first; i < call.size(); ++i)
      ((i - first) % 2 == 0 && i + 1 < call.size() ? tests : results).push_back(i);
  }

  std::vector<size_t> tests;
  std::vector<size_t> results;
};

/// Converts the arguments at `positions` to their common type.
Type Unify(Call& call, std::span<const size_t> positions) {
  Type type = CommonTypeOf(call, positions);
  for (const size_t position : positions) call.Convert(position, type);
  return type;
}

ExprPtr Choose(Call& call) {
  const Branches branches(call, 0);
  for (const size_t test : branches.tests) {
    if (!ConvertsImplicitly(call.type(test), kBoolean)) throw call.WrongType(test, "boolean");
    call.Convert(test, kBoolean);
  }
  const Type type = Unify(call, branches.results);
  std::vector<ExprPtr> args = call.args();
  if (args.size() % 2 == 0) args.push_back(NullOf(type));
  if (const ExprPtr otherwise = args.back(); otherwise->Is(Operator::kCase)) {
    // if(a, x, if(b, y, ...)) is one CASE, however long the chain.
    args.pop_back();
    args.insert(args.end(), otherwise->args.begin(), otherwise->args.end());
  }
  return MakeOperator(type, Operator::kCase, std::move(args));
}

/// A CASE over a value that may not be repeated in each test, such as `floor(rand() * 3)`.
Value MatchOnce(const std::optional<Value>& value, Rest branches) {
  for (size_t i = 0; value && i + 1 < branches.size(); i += 2) {
    if (*value == branches.GetValue(i)) return branches.GetValue(i + 1);
  }
  return branches.size() % 2 == 1 ? branches.GetValue(branches.size() - 1) : Value();
}

ExprPtr Coalesce(const Call& call) {
  const Type type = CommonTypeOf(call);
  if (call.size() == 1) return call.arg(0);
  return MakeOperator(type, Operator::kCoalesce, CastAll(call, type));
}

SKEP_FUNCTION(If, .names = {"if"}, .usage = "if(condition, a, b)",
              .summary = "a if condition is true; b if it is false or NULL.",
              .examples = {{"if(1 < 2, 'yes', 'no')", "yes"}, {"if(NULL, 1, 2)", "2"}}) {
  return Choose(call.Expect(3, 3));
}

SKEP_FUNCTION(When, .names = {"when"}, .usage = "CASE WHEN condition THEN result ... [ELSE result] END",
              .summary = "The result of the first true condition; else the ELSE result, or NULL.",
              .examples = {{"CASE WHEN 1 > 2 THEN 'a' WHEN 2 > 1 THEN 'b' END", "b"}}) {
  return Choose(call.Expect(2, Call::kAny));
}

SKEP_FUNCTION(Case, .names = {"case"}, .usage = "CASE value WHEN match THEN result ... [ELSE result] END",
              .summary = "The result of the first match that equals value; else the ELSE result, or NULL.",
              .examples = {{"CASE 3 WHEN 1 THEN 'one' ELSE 'many' END", "many"}}) {
  const Branches branches(call.Expect(3, Call::kAny), 1);
  const Type type = Unify(call, branches.results);
  if (!MayRepeat(*call.arg(0))) {
    Type compared = call.type(0);
    for (const size_t test : branches.tests) compared = ComparisonType(compared, call.type(test)).value_or(compared);
    for (const size_t test : branches.tests) call.Convert(test, compared);
    return call.Convert(0, compared).Returns(type, MatchOnce);
  }
  std::vector<ExprPtr> args(call.args().begin() + 1, call.args().end());
  for (const size_t test : branches.tests) args[test - 1] = call.Apply("=", {call.arg(0), call.arg(test)});
  return call.Apply("when", std::move(args));
}

SKEP_FUNCTION(Coalesce, .names = {"coalesce"}, .usage = "coalesce(a, ...)",
              .summary = "The first argument that is not NULL.", .examples = {{"coalesce(NULL, 2, 3)", "2"}}) {
  return Coalesce(call.Expect(1, Call::kAny));
}

SKEP_FUNCTION(Nvl, .names = {"nvl"}, .usage = "nvl(value, fallback)", .summary = "value, or fallback if value is NULL.",
              .examples = {{"nvl(NULL, 'none')", "none"}}) {
  return Coalesce(call.Expect(2, 2));
}

SKEP_FUNCTION(NullIf, .names = {"nullif"}, .usage = "nullif(a, b)", .summary = "NULL if a equals b; otherwise a.",
              .examples = {{"nullif(0, 0)", "NULL"}, {"nullif(1, 0)", "1"}}) {
  const Type& type = call.Expect(2, 2).type(0);
  const ExprPtr is_equal = call.Apply("=", call.args());
  if (MayRepeat(*call.arg(0))) return MakeOperator(type, Operator::kCase, {is_equal, NullOf(type), call.arg(0)});
  const Type compared = *ComparisonType(type, call.type(1));
  return call.Convert(1, compared).Returns(type, [type, compared](const Value& a, const std::optional<Value>& b) {
    return b && CastValue(a, type, compared) == *b ? Value() : a;
  });
}

SKEP_FUNCTION(AssertTrue, .names = {"assert_true"}, .usage = "assert_true(condition)",
              .summary = "NULL if condition is true; otherwise the query fails.",
              .examples = {{"assert_true(1 < 2)", "NULL"}}) {
  call.Expect(1, 1).Convert(0, kBoolean).CanFail().NotDeterministic();
  return call.Returns(kVoid, [](std::optional<bool> condition) {
    if (!condition.value_or(false)) throw UserError(ErrorCode::kQueryFailed, "ASSERT_TRUE(): assertion failed");
    return std::optional<bool>();
  });
}

}  // namespace
}  // namespace skep::functions
