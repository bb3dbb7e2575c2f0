#include "analyze/change.h"

#include <algorithm>

#include "analyze/change_steps.h"
#include "analyze/error_codes.h"
#include "analyze/lookup.h"
#include "analyze/plan_building.h"
#include "analyze/table_rows.h"
#include "analyze/tables.h"
#include "plan/traverse.h"
#include "types/partition_name.h"

namespace skep::analyze {
namespace {

using Partitions = std::vector<catalog::Partition>;

catalog::Table RequireTransactional(const Change& change, const Context& context) {
  const syntax::QualifiedName& name = TargetOf(change);
  catalog::Table table = RequireTarget(name, context);
  if (!GetBool(table.properties, "transactional", GetBool(table.properties, "TRANSACTIONAL", false))) {
    throw UserError(kNotTransactional, name.span, "{}.{} is not transactional, so its rows cannot be changed",
                    table.database, table.name)
        .WithHint("use INSERT OVERWRITE, or an ORC table with TBLPROPERTIES ('transactional'='true')");
  }
  return table;
}

/// All the rows of `parts`, which have values of the same types.
PlanPtr UnionOf(const std::vector<TableRows>& parts, const Analysis& analysis) {
  plan::SetOperation all{plan::SetOperation::Kind::kUnion, true};
  for (const TableRows& part : parts) {
    plan::Project project{part.input};
    for (const ExprPtr& value : part.values)
      project.outputs.push_back({analysis.NewColumn("value", value->type), value});
    all.inputs.push_back(plan::MakePlan(std::move(project)));
  }
  if (all.inputs.size() == 1) return all.inputs.front();
  for (const ExprPtr& value : parts.front().values) all.columns.push_back(analysis.NewColumn("value", value->type));
  return plan::MakePlan(std::move(all));
}

TableRows AffectedRows(const RowEffects& effects, const Analysis& analysis) {
  const ExprPtr& deleted = effects.is_deleted;
  const ExprPtr& updated = effects.is_updated;
  const ExprPtr condition = deleted && updated ? analysis.Apply("or", {deleted, updated}) : deleted ? deleted : updated;
  return {Filtered(effects.input, condition), effects.values};
}

TableRows RemainingRows(const RowEffects& effects, const Analysis& analysis) {
  TableRows rows{effects.input, effects.values};
  if (effects.is_deleted) rows.input = Filtered(rows.input, analysis.Apply("isnottrue", {effects.is_deleted}));
  if (!effects.is_updated) return rows;
  const plan::Column is_updated = analysis.NewColumn("updated", TypeKind::kBoolean);
  plan::Project flagged{rows.input, plan::PassOn(rows.input->columns)};
  flagged.outputs.push_back({is_updated, effects.is_updated});
  rows.input = plan::MakePlan(std::move(flagged));
  for (size_t i = 0; i < rows.values.size(); ++i) {
    ExprPtr& value = rows.values[i];
    if (effects.updated_values[i] == value) continue;
    value =
        plan::MakeExpr(value->type, plan::Operator::kCase, {plan::Ref(is_updated), effects.updated_values[i], value});
  }
  return rows;
}

PlanPtr DistinctKeys(const PlanPtr& rows, const catalog::Table& table, const Analysis& analysis) {
  if (table.partition_keys.empty()) {
    const plan::Column any = analysis.NewColumn("any", TypeKind::kBoolean);
    return plan::MakePlan(plan::Limit{plan::MakePlan(plan::Project{rows, {{any, True()}}}), 1});
  }
  plan::Aggregate distinct{rows};
  for (const plan::Column& key : std::span(rows->columns).last(table.partition_keys.size())) {
    distinct.keys.push_back({analysis.NewColumn(key.name, key.type), plan::Ref(key)});
  }
  return plan::MakePlan(std::move(distinct));
}

ExprPtr IsIn(const catalog::Partition& partition, std::span<const ExprPtr> keys, const Analysis& analysis) {
  std::vector<ExprPtr> conditions;
  for (size_t i = 0; i < keys.size(); ++i) {
    const Type& type = keys[i]->type;
    conditions.push_back(
        analysis.Apply("<=>", {keys[i], plan::MakeConstant(type, ParsePartitionValue(partition.values[i], type))}));
  }
  return plan::MakeConjunction(std::move(conditions));
}

Relation ScanTouched(const catalog::Table& table, const Partitions& touched, Analysis& analysis) {
  Relation rows = PlanScan(table, analysis);
  if (table.partition_keys.empty()) return rows;
  std::vector<ExprPtr> keys;
  for (const catalog::ColumnDefinition& key : table.partition_keys) keys.push_back(ColumnNamed(rows.scope, key.name));
  std::vector<ExprPtr> conditions;
  for (const catalog::Partition& partition : touched) conditions.push_back(IsIn(partition, keys, analysis));
  if (conditions.empty()) conditions.push_back(Null(TypeKind::kBoolean));
  rows.plan = Filtered(rows.plan, conditions.size() == 1 ? conditions.front() : analysis.Apply("or", conditions));
  return rows;
}

/// The text of partition key `index`. It keeps a name such as `hour=01`, which the key's value would not give back.
ExprPtr KeyName(std::span<const ExprPtr> keys, size_t index, const Partitions& touched, const Analysis& analysis) {
  const Type& type = keys[index]->type;
  const auto as_text = [&](const ExprPtr& value) {
    const ExprPtr text = analysis.Cast(value, TypeKind::kString);
    return type == TypeKind::kBoolean ? analysis.Apply("lower", {text}) : text;
  };
  std::vector<ExprPtr> cases;
  for (const catalog::Partition& partition : touched) {
    const std::string& name = partition.values[index];
    const ExprPtr plain = as_text(plan::MakeConstant(type, ParsePartitionValue(name, type)));
    if (name == kDefaultPartition || functions::Evaluate(*plain) == Value(name)) continue;
    cases.push_back(IsIn(partition, keys, analysis));
    cases.push_back(Text(name));
  }
  cases.push_back(as_text(keys[index]));
  return cases.size() == 1 ? cases.front() : analysis.Apply("when", std::move(cases));
}

}  // namespace

const syntax::QualifiedName& TargetOf(const Change& change) {
  return std::visit([](const auto& statement) -> const syntax::QualifiedName& { return statement.table; }, change);
}

AnalyzedChange AnalyzeChange(const Change& change, const Context& context) {
  Analysis analysis(context);
  const catalog::Table table = RequireTransactional(change, context);
  std::vector<TableRows> parts;
  const std::optional<RowEffects> effects = PlanEffects(change, table, PlanScan(table, analysis), analysis);
  if (effects) parts.push_back(AffectedRows(*effects, analysis));
  if (std::optional<TableRows> inserted = PlanInsertedRows(change, table, analysis)) parts.push_back(*inserted);
  return {table, DistinctKeys(UnionOf(parts, analysis), table, analysis), std::move(analysis.reads), !effects};
}

Partitions TouchedPartitions(const catalog::Table& table, const std::vector<std::vector<Value>>& keys,
                             const Context& context) {
  const std::set<std::vector<Value>> wanted(keys.begin(), keys.end());
  Partitions partitions = context.catalog.Partitions(table);
  std::erase_if(partitions, [&](const catalog::Partition& partition) {
    std::vector<Value> values;
    for (const catalog::ColumnDefinition& key : table.partition_keys) {
      values.push_back(ParsePartitionValue(partition.values[values.size()], key.type));
    }
    return !wanted.contains(values);
  });
  return partitions;
}

AnalyzedInsert AnalyzeChangedRows(const Change& change, const Partitions& touched, const Context& context) {
  Analysis analysis(context);
  const catalog::Table table = RequireTransactional(change, context);
  std::vector<TableRows> parts;
  if (const auto effects = PlanEffects(change, table, ScanTouched(table, touched, analysis), analysis)) {
    parts.push_back(RemainingRows(*effects, analysis));
  }
  if (std::optional<TableRows> inserted = PlanInsertedRows(change, table, analysis)) parts.push_back(*inserted);
  const PlanPtr rows = UnionOf(parts, analysis);

  AnalyzedInsert insert{.table = table, .bucket_count = BucketCount(table)};
  insert.replaced.emplace();
  for (const catalog::Partition& partition : touched) insert.replaced->insert(partition.values);
  const std::vector<ExprPtr> typed = Refs(rows->columns);
  std::vector<ExprPtr> values = typed;
  for (size_t i = 0; i < table.partition_keys.size(); ++i) {
    insert.dynamic_keys.push_back(table.partition_keys[i].name);
    values[table.storage.columns.size() + i] =
        KeyName(std::span(typed).last(table.partition_keys.size()), i, touched, analysis);
  }
  insert.plan = RowsToWrite(rows, values, table, analysis);
  insert.reads = std::move(analysis.reads);
  return insert;
}

}  // namespace skep::analyze
