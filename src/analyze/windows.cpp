#include "analyze/windows.h"

#include <algorithm>

#include "analyze/aliases.h"
#include "analyze/plan_building.h"
#include "base/strings.h"
#include "plan/traverse.h"
#include "syntax/parser.h"

namespace skep::analyze {
namespace {

using Bound = syntax::FrameBound::Kind;
using Unit = plan::WindowFrame::Unit;

std::optional<int64_t> Distance(const syntax::FrameBound& bound) {
  if (bound.kind == Bound::kUnboundedPreceding || bound.kind == Bound::kUnboundedFollowing) return std::nullopt;
  if (bound.kind == Bound::kCurrentRow) return 0;
  return bound.kind == Bound::kPreceding ? -bound.amount : bound.amount;
}

plan::WindowFrame FrameOf(const syntax::WindowSpec& spec) {
  if (!spec.frame)
    return spec.order_by.empty() ? plan::WindowFrame{} : plan::WindowFrame{Unit::kRange, std::nullopt, 0};
  const syntax::WindowFrame& written = *spec.frame;
  const plan::WindowFrame frame{written.is_range ? Unit::kRange : Unit::kRows, Distance(written.start),
                                Distance(written.end)};
  if (written.start.kind == Bound::kUnboundedFollowing || written.end.kind == Bound::kUnboundedPreceding ||
      (frame.start && frame.end && *frame.start > *frame.end)) {
    throw UserError(ErrorCode::kGeneric, written.span, "this frame starts after it ends");
  }
  // Without an order, all the rows of a partition are at no distance from each other.
  return frame.unit == Unit::kRange && spec.order_by.empty() ? plan::WindowFrame{} : frame;
}

bool HasDistances(const Type& type) {
  return type.IsNumeric() || type == TypeKind::kDate || type == TypeKind::kTimestamp ||
         type == TypeKind::kTimestampLocalZone;
}

/// Where the key has no distances, as with text, Hive takes any distance in a RANGE for "the same value".
void SettleRange(plan::WindowCall& window, SourceSpan span) {
  plan::WindowFrame& frame = window.frame;
  if (frame.unit != Unit::kRange || (frame.start.value_or(0) == 0 && frame.end.value_or(0) == 0)) return;
  if (window.order_by.size() != 1) {
    throw UserError(ErrorCode::kGeneric, span, "RANGE with a distance needs exactly one key in ORDER BY");
  }
  if (HasDistances(window.order_by.front().expr->type)) return;
  if (frame.start) frame.start = 0;
  if (frame.end) frame.end = 0;
}

bool Same(const ExprPtr& a, const ExprPtr& b) { return plan::SameExpr(*a, *b); }

bool SameKeys(const plan::WindowCall& a, const plan::WindowCall& b) {
  const auto same_key = [](const plan::SortKey& x, const plan::SortKey& y) {
    return x.descending == y.descending && x.nulls_first == y.nulls_first && Same(x.expr, y.expr);
  };
  return std::ranges::equal(a.partition_by, b.partition_by, Same) &&
         std::ranges::equal(a.order_by, b.order_by, same_key);
}

bool SameCall(const plan::WindowCall& a, const plan::WindowCall& b) {
  return Same(a.call, b.call) && SameKeys(a, b) && a.frame.unit == b.frame.unit && a.frame.start == b.frame.start &&
         a.frame.end == b.frame.end;
}

bool Needs(const plan::WindowCall& window, const std::vector<plan::Column>& columns) {
  const auto refers = [&](const ExprPtr& expr) { return RefersTo(*expr, columns); };
  return refers(window.call) || std::ranges::any_of(window.partition_by, refers) ||
         std::ranges::any_of(window.order_by, refers, &plan::SortKey::expr);
}

bool UsesFrame(plan::AggregateKind kind) {
  return kind < plan::AggregateKind::kRowNumber || kind >= plan::AggregateKind::kFirstValue;
}

/// A key or argument such as `rand()` must have one value for a row, however often the window looks at it.
void ComputeChangingValues(plan::Window& window, const Analysis& analysis) {
  plan::Project project{window.input, plan::PassOn(window.input->columns)};
  const auto compute = [&](ExprPtr& key) {
    if (plan::IsDeterministic(*key)) return;
    auto known =
        std::ranges::find_if(project.outputs, [&](const auto& output) { return plan::SameExpr(*output.expr, *key); });
    if (known == project.outputs.end())
      known = project.outputs.insert(known, {analysis.NewColumn("key", key->type), key});
    key = plan::Ref(known->column);
  };
  for (plan::WindowCall& call : window.calls) {
    std::ranges::for_each(call.partition_by, compute);
    for (plan::SortKey& key : call.order_by) compute(key.expr);
    std::vector<ExprPtr> args = call.call->args;
    std::ranges::for_each(args, compute);
    call.call = plan::WithArgs(call.call, std::move(args));
  }
  if (project.outputs.size() > window.input->columns.size()) window.input = plan::MakePlan(std::move(project));
}

}  // namespace

syntax::WindowSpec Windows::Complete(syntax::WindowSpec spec) const {
  for (size_t steps = 0; !spec.base.empty(); ++steps) {
    const syntax::Identifier name = spec.base;
    const auto named =
        std::ranges::find_if(select_.windows, [&](const auto& window) { return window.name.text == name.text; });
    if (named == select_.windows.end()) {
      std::vector<std::string> names;
      for (const syntax::NamedWindow& window : select_.windows) names.push_back(window.name.text);
      throw UserError(ErrorCode::kGeneric, name.span, "no WINDOW clause defines `{}`", name.text)
          .WithHint(DidYouMean(name.text, names));
    }
    if (steps == select_.windows.size()) {
      throw UserError(ErrorCode::kGeneric, name.span, "the window `{}` is defined in terms of itself", name.text);
    }
    if (spec.partition_by.empty()) spec.partition_by = named->spec.partition_by;
    if (spec.order_by.empty()) spec.order_by = named->spec.order_by;
    if (!spec.frame) spec.frame = named->spec.frame;
    spec.base = named->spec.base;
  }
  return spec;
}

plan::WindowCall Windows::BindSpec(const syntax::WindowSpec& spec, const Binding& binding) const {
  const syntax::WindowSpec complete = Complete(spec);
  const auto bind = [&](const syntax::Expr& key) { return BindWithAliases(key, select_.items, binding, Bind); };
  plan::WindowCall window{.frame = FrameOf(complete)};
  for (const syntax::ExprPtr& key : complete.partition_by) window.partition_by.push_back(bind(*key));
  for (const syntax::SortKey& key : complete.order_by) {
    window.order_by.push_back({bind(*key.expr), key.descending, key.nulls_first});
  }
  SettleRange(window, complete.frame ? complete.frame->span : spec.span);
  return window;
}

ExprPtr Windows::Add(plan::WindowCall window) {
  const plan::AggregateCall& call = *window.call->As<plan::AggregateCall>();
  if (!UsesFrame(call.kind)) window.frame = {};
  for (const plan::WindowCall& known : calls_) {
    if (SameCall(known, window)) return plan::Ref(known.column);
  }
  const bool needs_sort = std::ranges::none_of(calls_, [&](const auto& known) { return SameKeys(known, window); });
  if (needs_sort && ++sorts_ > syntax::kMaxDepth) {
    throw UserError(ErrorCode::kGeneric, "the statement nests more than {} sorts, one for each different window",
                    syntax::kMaxDepth);
  }
  window.column = analysis_.NewColumn(call.name, window.call->type);
  return plan::Ref(calls_.emplace_back(std::move(window)).column);
}

PlanPtr Windows::Finish(PlanPtr input) const {
  // A call that reads the result of another starts a new node.
  for (auto next = calls_.begin(); next != calls_.end();) {
    plan::Window node{input};
    std::vector<plan::Column> results;
    for (; next != calls_.end() && !Needs(*next, results); ++next) {
      node.calls.push_back(*next);
      results.push_back(next->column);
    }
    ComputeChangingValues(node, analysis_);
    input = plan::MakePlan(std::move(node));
  }
  return input;
}

}  // namespace skep::analyze
