#include "analyze/change_steps.h"

#include <algorithm>

#include "analyze/assertion.h"
#include "analyze/binding.h"
#include "analyze/column_list.h"
#include "analyze/error_codes.h"
#include "analyze/from.h"
#include "analyze/plan_building.h"
#include "analyze/table_rows.h"
#include "analyze/tables.h"
#include "analyze/values.h"
#include "base/overloaded.h"
#include "base/strings.h"
#include "plan/traverse.h"

namespace skep::analyze {
namespace {

using ClauseKind = syntax::MergeClause::Kind;

ExprPtr BindOrTrue(const syntax::ExprPtr& condition, const Binding& binding) {
  return condition ? BindCondition(*condition, binding) : True();
}

std::vector<ExprPtr> CurrentValues(const Scope& target) {
  std::vector<ExprPtr> values;
  for (const ScopeColumn* column : target.Star({})) values.push_back(column->expr);
  return values;
}

size_t AssignedColumn(const syntax::Identifier& name, const catalog::Table& table) {
  std::vector<std::string> names;
  for (const catalog::ColumnDefinition& column : table.storage.columns) {
    if (column.name == name.text) return names.size();
    names.push_back(column.name);
  }
  if (std::ranges::count(table.partition_keys, name.text, &catalog::ColumnDefinition::name) > 0) {
    throw UserError(kPartitionKeyUpdated, name.span, "`{}` is a partition column, which cannot be updated", name.text);
  }
  throw UserError(kUnknownAssignedColumn, name.span, "no column `{}` in {}.{}", name.text, table.database, table.name)
      .WithHint(DidYouMean(name.text, names));
}

std::vector<ExprPtr> Assigned(std::vector<ExprPtr> values, const std::vector<syntax::Assignment>& assignments,
                              const catalog::Table& table, Binding binding) {
  binding.place = "SET";
  std::set<size_t> assigned;
  for (const auto& [name, value] : assignments) {
    const size_t index = AssignedColumn(name, table);
    if (!assigned.insert(index).second) throw UserError(ErrorCode::kGeneric, name.span, "`{}` is set twice", name.text);
    const catalog::ColumnDefinition& column = table.storage.columns[index];
    values[index] = IsDefaultKeyword(*value)
                        ? DefaultOf(column, table, binding.analysis())
                        : ConvertFor(column, Bind(*value, binding), value->span, binding.analysis());
  }
  return values;
}

/// The rows of `kept`, each with its partners among `other` by the ON condition, or with none.
struct Pairs {
  Relation rows;
  ExprPtr is_matched;
};

Pairs PairUp(const Relation& kept, const Relation& other, const syntax::Merge& merge, const Surroundings& around) {
  const plan::Column marker = around.analysis.NewColumn("matched", TypeKind::kBoolean);
  plan::Project marked{other.plan, plan::PassOn(other.plan->columns)};
  marked.outputs.push_back({marker, True()});
  Scope both = kept.scope;
  both.Append(other.scope, merge.source->span);
  const PlanPtr join = plan::MakePlan(plan::Join{plan::Join::Kind::kLeft, kept.plan, plan::MakePlan(std::move(marked)),
                                                 BindCondition(*merge.condition, {around, both, "ON"})});
  return {{join, std::move(both)}, around.analysis.Apply("isnotnull", {plan::Ref(marker)})};
}

Relation PlanSource(const syntax::Merge& merge, const Surroundings& around) {
  Relation source = PlanFrom(*merge.source, around);
  if (const auto& note = around.analysis.context().note_source) note(*merge.source, source.plan, nullptr);
  return source;
}

Relation AsTarget(Relation rows, const syntax::Merge& merge) {
  return merge.alias.empty() ? rows : Aliased(std::move(rows), merge.alias.text);
}

/// Adds a last column to `input`.
PlanPtr WithWindow(const PlanPtr& input, plan::AggregateKind kind, const std::string& name,
                   std::vector<ExprPtr> partition_by, const Analysis& analysis) {
  const ExprPtr call = plan::MakeExpr(TypeKind::kBigint, plan::AggregateCall{kind, name});
  return plan::MakePlan(plan::Window{input, {{analysis.NewColumn(name, call->type), call, std::move(partition_by)}}});
}

/// Each row of `target` once, with its partner in the source if it has one. Stops the query if it has several.
Pairs PairUpOnce(Relation target, const syntax::Merge& merge, const Surroundings& around) {
  const Analysis& analysis = around.analysis;
  target.plan = WithWindow(target.plan, plan::AggregateKind::kRowNumber, "row_number", {}, analysis);
  Pairs pairs = PairUp(target, PlanSource(merge, around), merge, around);
  const PlanPtr counted = WithWindow(pairs.rows.plan, plan::AggregateKind::kCount, "count",
                                     {plan::Ref(target.plan->columns.back())}, analysis);
  const ExprPtr is_single = analysis.Apply("=", {plan::Ref(counted->columns.back()), Bigint(1)});
  pairs.rows.plan =
      Filtered(counted, Assertion(is_single, "MERGE matches one row of its target with several rows of its source"));
  return pairs;
}

std::optional<RowEffects> PlanMatched(const syntax::Merge& merge, const catalog::Table& table, const Relation& target,
                                      const Surroundings& around) {
  const auto inserts = [](const syntax::MergeClause& clause) { return clause.kind == ClauseKind::kInsert; };
  if (std::ranges::all_of(merge.clauses, inserts)) return std::nullopt;
  const Analysis& analysis = around.analysis;
  const Pairs pairs = PairUpOnce(AsTarget(target, merge), merge, around);
  const Binding binding{around, pairs.rows.scope, "WHEN MATCHED"};
  RowEffects effects{pairs.rows.plan, CurrentValues(target.scope)};
  for (const syntax::MergeClause& clause : merge.clauses) {
    if (inserts(clause)) continue;
    std::vector<ExprPtr> conditions{pairs.is_matched, BindOrTrue(clause.condition, binding)};
    if (clause.kind == ClauseKind::kUpdate) {
      effects.is_updated = analysis.Apply("and", std::move(conditions));
      effects.updated_values = Assigned(effects.values, clause.assignments, table, binding);
      continue;
    }
    // The first clause that applies wins. Its condition is bound anew, as a plan may hold a subquery only once.
    if (effects.is_updated) {
      const auto update = std::ranges::find(merge.clauses, ClauseKind::kUpdate, &syntax::MergeClause::kind);
      conditions.push_back(analysis.Apply("isnottrue", {BindOrTrue(update->condition, binding)}));
    }
    effects.is_deleted = analysis.Apply("and", std::move(conditions));
  }
  return effects;
}

}  // namespace

std::optional<RowEffects> PlanEffects(const Change& change, const catalog::Table& table, Relation rows,
                                      Analysis& analysis) {
  using Effects = std::optional<RowEffects>;
  const Surroundings around{analysis};
  const Binding where{around, rows.scope, "WHERE"};
  const std::vector<ExprPtr> values = CurrentValues(rows.scope);
  const Overloaded effects_of{[&](const syntax::Update& update) -> Effects {
                                return RowEffects{rows.plan, values, nullptr, BindOrTrue(update.where, where),
                                                  Assigned(values, update.assignments, table, where)};
                              },
                              [&](const syntax::Delete& deletion) -> Effects {
                                return RowEffects{rows.plan, values, BindOrTrue(deletion.where, where)};
                              },
                              [&](const syntax::Merge& merge) { return PlanMatched(merge, table, rows, around); }};
  return std::visit(effects_of, change);
}

std::optional<TableRows> PlanInsertedRows(const Change& change, const catalog::Table& table, Analysis& analysis) {
  const auto* merge = std::get_if<syntax::Merge>(&change);
  if (merge == nullptr) return std::nullopt;
  const auto clause = std::ranges::find(merge->clauses, ClauseKind::kInsert, &syntax::MergeClause::kind);
  if (clause == merge->clauses.end()) return std::nullopt;

  const Surroundings around{analysis};
  const Relation source = PlanSource(*merge, around);
  const Pairs pairs = PairUp(source, AsTarget(PlanScan(table, analysis), *merge), *merge, around);
  const Binding binding{around, source.scope, "WHEN NOT MATCHED"};
  const ExprPtr is_new =
      analysis.Apply("and", {analysis.Apply("not", {pairs.is_matched}), BindOrTrue(clause->condition, binding)});

  const ColumnList columns(table, table.partition_keys.size(), clause->columns, analysis);
  const std::vector<ExprPtr> defaults = columns.Defaults();
  std::vector<ExprPtr> values;
  for (const syntax::ExprPtr& value : clause->values) {
    const bool is_default = IsDefaultKeyword(*value) && values.size() < defaults.size();
    values.push_back(is_default ? defaults[values.size()] : Bind(*value, binding));
  }
  TableRows rows{Filtered(pairs.rows.plan, is_new), columns.Fill(values, clause->span)};
  for (size_t i = 0; i < table.partition_keys.size(); ++i) {
    ExprPtr& key = rows.values[table.storage.columns.size() + i];
    key = ConvertFor(table.partition_keys[i], key, clause->span, analysis);
  }
  return rows;
}

}  // namespace skep::analyze
