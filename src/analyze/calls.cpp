#include "analyze/calls.h"

#include <algorithm>
#include <functional>

#include "analyze/error_codes.h"
#include "analyze/grouping.h"
#include "analyze/macros.h"
#include "analyze/user_functions.h"
#include "analyze/view_text.h"
#include "analyze/warnings.h"
#include "analyze/windows.h"
#include "functions/average.h"

namespace skep::analyze {
namespace {

using functions::FunctionKind;

/// `count(DISTINCT a, b)` counts the different pairs in which neither is NULL.
ExprPtr RowUnlessNull(const std::vector<ExprPtr>& values, const Analysis& analysis) {
  std::vector<ExprPtr> present;
  for (const ExprPtr& value : values) present.push_back(analysis.Apply("isnotnull", {value}));
  return analysis.Apply("when", {analysis.Apply("and", std::move(present)), analysis.Apply("struct", values)});
}

std::vector<ExprPtr> BindAggregateArgs(const syntax::Call& call, const Binding& binding) {
  std::vector<ExprPtr> args = BindList(call.args, binding);
  if (call.name.text != "count" || !call.distinct) return args;
  if (args.empty()) {
    for (const ScopeColumn* column : binding.scope.Star({})) args.push_back(column->expr);
  }
  if (args.size() > 1) return {RowUnlessNull(args, binding.analysis())};
  return args;
}

/// Resolves an aggregate or window function, and has `column_for` stand in for each AggregateCall that it needs.
ExprPtr ResolveOverRows(const syntax::Call& call, decltype(&functions::Resolve) resolve, std::vector<ExprPtr> args,
                        const Binding& binding, const std::function<ExprPtr(ExprPtr)>& column_for) {
  const ExprPtr resolved = ResolveCall(call, std::move(args), binding, /*is_select_list=*/false, resolve);
  return plan::ReplaceParts(resolved, [&](const ExprPtr& part) -> ExprPtr {
    if (part->As<plan::AggregateCall>() == nullptr) return nullptr;
    plan::AggregateCall aggregate = *part->As<plan::AggregateCall>();
    aggregate.is_distinct |= call.distinct;
    aggregate.skips_nulls |= call.ignore_nulls;
    return column_for(plan::MakeExpr(part->type, std::move(aggregate), part->args));
  });
}

ExprPtr BindAggregate(const syntax::Call& call, const Binding& binding) {
  if (binding.grouping == nullptr) {
    // A subquery in HAVING may compare its rows with an aggregate of the enclosing query.
    const Binding* outer = binding.around.outer;
    if (outer != nullptr && outer->grouping != nullptr) return BindAggregate(call, *outer);
    throw UserError(kMisplacedAggregate, call.name.span, "the aggregate `{}` cannot be used in {}", call.name.text,
                    binding.place)
        .WithHint(binding.place == "WHERE" ? "filter groups with HAVING" : "compute it in a subquery");
  }
  const Binding rows{binding.around, binding.scope, "the arguments of an aggregate"};
  std::vector<ExprPtr> args = BindAggregateArgs(call, rows);
  for (ExprPtr& arg : args) arg = binding.grouping->OncePerRow(arg);
  const bool follows_sum = args.size() == 1 && !call.distinct && binding.grouping->FollowsSum(call.name.text, args[0]);
  const auto resolve = call.distinct ? functions::ResolveDistinct
                       : follows_sum ? functions::ResolveAfterSum
                                     : functions::Resolve;
  return ResolveOverRows(call, resolve, std::move(args), binding,
                         [&](const ExprPtr& aggregate) { return binding.grouping->Add(aggregate); });
}

ExprPtr BindWindowCall(const syntax::Call& call, const syntax::WindowSpec& over, const Binding& binding) {
  if (binding.windows == nullptr) {
    throw UserError(ErrorCode::kGeneric, call.name.span, "a call with OVER cannot be used in {}", binding.place)
        .WithHint("compute it in the select list of a subquery");
  }
  Binding inside = binding;
  inside.result = nullptr;
  inside.over = nullptr;
  plan::WindowCall window = binding.windows->BindSpec(over, inside);
  inside.over = &over;
  const bool is_distinct_sum = call.distinct && call.name.text == "sum";
  return ResolveOverRows(call, is_distinct_sum ? functions::ResolveDistinct : functions::ResolveOverWindow,
                         BindAggregateArgs(call, inside), binding, [&](ExprPtr aggregate) {
                           window.call = std::move(aggregate);
                           return binding.windows->Add(window);
                         });
}

/// `grouping(a, b)` has a bit set for each argument that the row's grouping set leaves out.
ExprPtr BindGrouping(const syntax::Call& call, const Binding& binding) {
  if (binding.grouping == nullptr || call.args.empty()) {
    throw UserError(ErrorCode::kGeneric, call.name.span, "`grouping` takes keys of GROUP BY, and cannot be used in {}",
                    call.args.empty() ? "this form" : binding.place);
  }
  const Analysis& analysis = binding.analysis();
  const Binding rows{binding.around, binding.scope, "the arguments of `grouping`"};
  ExprPtr bits;
  for (const syntax::ExprPtr& arg : call.args) {
    const ExprPtr bit = binding.grouping->LeavesOut(*Bind(*arg, rows), arg->span);
    const ExprPtr two = plan::MakeConstant(bit->type, Value(2));
    bits = bits ? analysis.Apply("+", {analysis.Apply("*", {bits, two}), bit}) : bit;
  }
  return bits;
}

ExprPtr BindScalar(const syntax::Call& call, const Binding& binding) {
  const syntax::Identifier& name = call.name;
  if (call.over || call.distinct) {
    throw UserError(ErrorCode::kGeneric, name.span, "`{}` is not an aggregate, so it takes no {}", name.text,
                    call.over ? "OVER" : "DISTINCT");
  }
  std::vector<ExprPtr> args = BindParts(call.args, binding);
  const Macros& macros = binding.analysis().context().macros;
  if (const auto macro = macros.find(name.text); macro != macros.end()) {
    return ExpandMacro(macro->second, name, args, binding.analysis());
  }
  return ResolveCall(call, std::move(args), binding);
}

}  // namespace

std::optional<FunctionKind> KindOf(const syntax::Call& call, const Analysis& analysis) {
  if (analysis.context().check_call) analysis.context().check_call(call.name);
  if (analysis.context().macros.contains(call.name.text)) return std::nullopt;
  if (const auto* function = analysis.context().user_functions.Find(call.name).function) return function->kind();
  const functions::FunctionSpec* spec = functions::FindFunction(call.name.text);
  return spec != nullptr ? std::optional(spec->kind) : std::nullopt;
}

ExprPtr ResolveCall(const syntax::Call& call, std::vector<ExprPtr> args, const Binding& binding, bool is_select_list,
                    decltype(&functions::Resolve) resolve_built_in) {
  const Context& context = binding.analysis().context();
  const syntax::Identifier& name = call.name;
  const auto [function, database] = context.user_functions.Find(name);
  if (function == nullptr) {
    WarnAboutCall(name.text, args, name.span, binding.analysis());
    return resolve_built_in(name.text, std::move(args), context.environment, name.span);
  }
  if (!database.empty() && binding.around.view_text != nullptr) {
    binding.around.view_text->SpellTable(name.span, {database, name.text.substr(name.text.find('.') + 1)});
  }
  return function->Resolve(std::move(args), {name.span, call.distinct, call.over != nullptr, is_select_list},
                           context.environment);
}

bool HasAggregate(const syntax::Expr& expr, const Analysis& analysis) {
  const auto has = [&](const syntax::ExprPtr& part) { return part && HasAggregate(*part, analysis); };
  if (const auto* access = expr.As<syntax::FieldAccess>()) return has(access->base);
  if (const auto* cast = expr.As<syntax::Cast>()) return has(cast->operand);
  if (const auto* subquery = expr.As<syntax::Subquery>()) return has(subquery->operand);
  const auto* call = expr.As<syntax::Call>();
  if (call == nullptr) return false;
  if (std::ranges::any_of(call->args, has)) return true;
  if (!call->over) return KindOf(*call, analysis) == FunctionKind::kAggregate;
  return std::ranges::any_of(call->over->partition_by, has) ||
         std::ranges::any_of(call->over->order_by, has, &syntax::SortKey::expr);
}

ExprPtr BindCall(const syntax::Call& call, const Binding& binding) {
  const syntax::Identifier& name = call.name;
  if (name.text == "grouping") return BindGrouping(call, binding);
  const std::optional<FunctionKind> kind = KindOf(call, binding.analysis());
  if (!kind && !binding.analysis().context().macros.contains(name.text)) {
    return binding.analysis().Apply(name.text, {}, name.span);  // Throws, with the nearest name.
  }
  switch (kind.value_or(FunctionKind::kScalar)) {
    case FunctionKind::kScalar:
      break;
    case FunctionKind::kAggregate:
      return call.over ? BindWindowCall(call, *call.over, binding) : BindAggregate(call, binding);
    case FunctionKind::kWindow:
      if (call.over) return BindWindowCall(call, *call.over, binding);
      // In `sum(x - lag(x)) OVER w`, `lag` looks along the same window.
      if (binding.over != nullptr) return BindWindowCall(call, *binding.over, binding);
      throw UserError(kMissingOver, name.span, "`{}` needs an OVER clause", name.text);
    case FunctionKind::kTable:
      throw UserError(kMisplacedTableFunction, name.span, "`{}` yields rows, so it must be the whole select list",
                      name.text)
          .WithHint(fmt::format("to keep other columns, write FROM ... LATERAL VIEW {}(...) t AS name", name.text));
  }
  return BindScalar(call, binding);
}

}  // namespace skep::analyze
