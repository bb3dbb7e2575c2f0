#include "rewrite/partition_filter.h"

#include <algorithm>

#include "base/parallel.h"
#include "catalog/partition_layout.h"
#include "fs/path.h"
#include "fs/transactional_folder.h"
#include "functions/functions.h"
#include "plan/traverse.h"
#include "types/hbase_rules.h"
#include "types/partition_name.h"

namespace skep::rewrite {
namespace {

using namespace plan;

const ScanColumn* FindPartitionColumn(const Scan& scan, ColumnId id) {
  const auto found = std::ranges::find(scan.columns, id, [](const ScanColumn& column) { return column.column.id; });
  return found != scan.columns.end() && found->source == ScanColumn::Source::kPartition ? &*found : nullptr;
}

/// What `condition` implies about the partition columns; null for nothing.
ExprPtr Weaken(const ExprPtr& condition, const Scan& scan) {
  if (IsPartitionCondition(*condition, scan)) return condition;
  if (!condition->Is(Operator::kAnd) && !condition->Is(Operator::kOr)) return nullptr;
  std::vector<ExprPtr> operands;
  for (const ExprPtr& operand : condition->args) {
    if (ExprPtr weaker = Weaken(operand, scan)) {
      operands.push_back(std::move(weaker));
    } else if (condition->Is(Operator::kOr)) {
      return nullptr;
    }
  }
  return condition->Is(Operator::kOr) ? WithArgs(condition, std::move(operands)) : MakeConjunction(std::move(operands));
}

std::vector<ScanPart> WithFiles(std::vector<ScanPart> parts, std::span<const std::string> folders,
                                fs::FileSystem& files) {
  ParallelFor(parts.size(), parts.empty() ? 1 : fs::RequestsAtOnce(folders[0]), [&](size_t i) {
    ScanPart& part = parts[i];
    Properties properties = part.layout->properties;
    for (fs::FileInfo& file : fs::ListCurrentFiles(files, folders[i], properties)) {
      part.files.push_back({std::move(file.path), file.size});
    }
    if (properties == part.layout->properties) return;
    FileLayout own = *part.layout;
    own.properties = std::move(properties);
    part.layout = std::make_shared<const FileLayout>(std::move(own));
  });
  return parts;
}

}  // namespace

bool IsPartitionCondition(const Expr& condition, const Scan& scan) {
  return !AnyPart(condition, [&](const Expr& part) {
    if (const auto* column = part.As<ColumnRef>()) return FindPartitionColumn(scan, column->id) == nullptr;
    if (const auto* call = part.As<Call>()) return !call->is_deterministic;
    return part.As<Subquery>() != nullptr;
  });
}

std::vector<ScanPart> ListParts(const Scan& scan, const std::vector<ExprPtr>& conditions, const Context& context) {
  if (scan.parts) return *scan.parts;  // Of rows that this statement has stored.
  std::optional<catalog::Table> table = context.catalog.FindTable(scan.database, scan.table);
  if (!table)
    throw UserError(ErrorCode::kUnknownTable, "table `{}.{}` has just been dropped", scan.database, scan.table);
  if (auto writes = context.catalog.UncommittedWrites(*table)) {
    table->properties[std::string(fs::kUncommittedWrites)] = std::move(*writes);
  }
  const ExprPtr filter = conditions.empty() ? nullptr : Weaken(MakeConjunction(conditions), scan);

  std::vector<std::string> keys;
  for (const catalog::ColumnDefinition& key : table->partition_keys) keys.push_back(key.name);
  std::vector<ScanPart> parts;
  std::vector<std::string> folders;
  const auto passes = [&](const std::vector<std::string>& texts) {
    const auto value_of = [&](ColumnId id) {
      const size_t index = FindPartitionColumn(scan, id)->index;
      return ParsePartitionValue(texts[index], table->partition_keys[index].type);
    };
    return !filter || functions::Evaluate(*filter, value_of) == Value(true);
  };
  const auto add = [&](const catalog::Storage& storage, std::vector<Value> values, std::span<const std::string> texts) {
    ScanPart part{.partition_values = std::move(values), .name = PartitionName(keys, texts)};
    FileLayout layout = catalog::LayoutForReading(*table, storage, context.settings);
    folders.push_back(storage.location);
    const bool is_same = !parts.empty() && *parts.back().layout == layout;
    part.layout = is_same ? parts.back().layout : std::make_shared<const FileLayout>(std::move(layout));
    parts.push_back(std::move(part));
  };

  if (const std::string_view handler = GetText(table->properties, kStorageHandler); !handler.empty()) {
    if (handler != kHBaseHandler) throw NotSupported(fmt::format("a table STORED BY {}", handler));
    if (!passes({})) return {};
    const auto layout = std::make_shared<const FileLayout>(catalog::LayoutOf(*table, table->storage, context.settings));
    // Its size is unknown, and must not pass for a small one.
    return {{.layout = layout,
             .files = {{fmt::format("hbase:{}", GetText(layout->properties, kHBaseTableName)), 1 << 30}}}};
  }
  if (table->partition_keys.empty()) {
    if (passes({})) add(table->storage, {}, {});
    return WithFiles(std::move(parts), folders, context.files);
  }
  for (const catalog::Partition& partition :
       filter ? context.catalog.PartitionsWhere(*table, passes) : context.catalog.Partitions(*table)) {
    std::vector<Value> values;
    for (const std::string& text : partition.values)
      values.push_back(ParsePartitionValue(text, table->partition_keys[values.size()].type));
    add(partition.storage, std::move(values), partition.values);
  }
  return WithFiles(std::move(parts), folders, context.files);
}

}  // namespace skep::rewrite
