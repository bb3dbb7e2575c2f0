#include "analyze/partition_spec.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "analyze/analyzer.h"
#include "analyze/error_codes.h"
#include "analyze/plan_building.h"
#include "types/partition_name.h"
#include "types/text.h"

namespace skep::analyze {
namespace {

size_t KeyIndex(const syntax::Identifier& name, const catalog::Table& table) {
  std::vector<std::string> keys;
  for (const catalog::ColumnDefinition& key : table.partition_keys) keys.push_back(key.name);
  const auto key = std::ranges::find(keys, name.text);
  if (key != keys.end()) return key - keys.begin();
  if (keys.empty()) {
    throw UserError(ErrorCode::kGeneric, name.span, "{}.{} is not partitioned", table.database, table.name);
  }
  throw UserError(ErrorCode::kGeneric, name.span, "`{}` is not a partition column of {}.{}", name.text, table.database,
                  table.name)
      .WithHint(fmt::format("it is partitioned by {}", fmt::join(keys, ", ")));
}

/// A Constant of the key's type, which is NULL only for the default partition.
ExprPtr TypedValue(const syntax::PartitionValue& part, const Type& type, const Context& context) {
  if (part.text == kDefaultPartition) return Null(type);
  const ExprPtr written = AnalyzeConstant(*part.value, context);
  if (written->constant()->is_null()) return Null(type);
  const Value value = functions::Evaluate(*functions::Cast(written, type, context.environment, part.value->span));
  if (value.is_null()) {
    throw UserError(kPartitionTypeMismatch, part.value->span, "the partition column `{}` is {}, which '{}' is not",
                    part.column.text, type.ToString(), ToText(*written->constant(), written->type));
  }
  return plan::MakeConstant(type, value);
}

std::string NameOf(const syntax::PartitionValue& part, const Type& type, const Context& context) {
  if (part.text && !GetBool(context.environment.settings, "hive.typecheck.on.insert", true)) return *part.text;
  const ExprPtr value = TypedValue(part, type, context);
  if (value->constant()->is_null()) return std::string(kDefaultPartition);
  if (type.kind() == TypeKind::kChar || type == TypeKind::kBoolean) return ToText(*value->constant(), type);
  return functions::Evaluate(*functions::Cast(value, TypeKind::kString, context.environment)).bytes();
}

/// The default partition is equal to its own name, unequal to any other value, and neither less nor greater.
ExprPtr Condition(const syntax::PartitionValue& part, const ExprPtr& key, const Context& context) {
  const auto apply = [&](std::string_view name, std::vector<ExprPtr> args) {
    return functions::Resolve(name, std::move(args), context.environment, part.column.span);
  };
  const ExprPtr value = TypedValue(part, key->type, context);
  if (!value->constant()->is_null()) return apply(part.comparison, {key, value});
  if (part.comparison == "=") return apply("isnull", {key});
  if (part.comparison == "!=") return apply("isnotnull", {key});
  throw UserError(ErrorCode::kGeneric, part.value->span, "the default partition can be compared only with = and !=");
}

}  // namespace

std::vector<std::optional<std::string>> PartitionValues(const syntax::PartitionSpec& spec, const catalog::Table& table,
                                                        const Context& context) {
  std::vector<std::optional<std::string>> values(table.partition_keys.size());
  std::set<size_t> named;
  for (const syntax::PartitionValue& part : spec.values) {
    const size_t index = KeyIndex(part.column, table);
    if (!named.insert(index).second) {
      throw UserError(ErrorCode::kGeneric, part.column.span, "PARTITION names `{}` twice", part.column.text);
    }
    if (!part.value) continue;
    values[index] = NameOf(part, table.partition_keys[index].type, context);
    if (values[index]->empty()) {
      throw UserError(ErrorCode::kGeneric, part.value->span, "the value of the partition column `{}` is empty",
                      part.column.text);
    }
  }
  return values;
}

std::vector<catalog::Partition> MatchingPartitions(const syntax::PartitionSpec& spec, const catalog::Table& table,
                                                   const Context& context) {
  // Here a column's id is its index among the partition keys.
  std::vector<ExprPtr> conditions;
  for (const syntax::PartitionValue& part : spec.values) {
    const size_t index = KeyIndex(part.column, table);
    const plan::Column key{static_cast<plan::ColumnId>(index), part.column.text, table.partition_keys[index].type};
    if (part.value) conditions.push_back(Condition(part, plan::Ref(key), context));
  }

  return context.catalog.PartitionsWhere(table, [&](const std::vector<std::string>& values) {
    const auto value_of = [&](plan::ColumnId id) {
      const auto index = static_cast<size_t>(id);
      const std::string& text = values[index];
      // Unlike in a query, even text is NULL here, so that no range drops the default partition.
      return text == kDefaultPartition ? Value() : ParsePartitionValue(text, table.partition_keys[index].type);
    };
    return std::ranges::all_of(
        conditions, [&](const ExprPtr& condition) { return functions::Evaluate(*condition, value_of) == Value(true); });
  });
}

}  // namespace skep::analyze
