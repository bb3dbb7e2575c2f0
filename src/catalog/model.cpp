#include "catalog/model.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/strings.h"
#include "types/hbase_rules.h"
#include "types/partition_name.h"

namespace skep::catalog {
namespace {

/// How the names of the settings that file formats read begin.
constexpr auto kFormatSettings = std::to_array<std::string_view>(
    {"hbase.", "zookeeper.", "hive.exec.compress.output", "hive.lazysimple.", "mapred.output.compression.",
     "mapreduce.output.fileoutputformat.compress.", "orc.", "parquet.", "hive.parquet.", "avro.output.", "hive.avro.",
     "skep.acid.", "skep.text.", "textinputformat.record.delimiter"});

}  // namespace

std::string PartitionNameOf(const Table& table, const std::vector<std::string>& values) {
  std::vector<std::string> keys;
  for (const ColumnDefinition& key : table.partition_keys) keys.push_back(key.name);
  if (keys.size() != values.size()) throw InternalError("{} values for {} partition keys", values.size(), keys.size());
  return PartitionName(keys, values);
}

std::vector<std::string> PartitionValuesIn(std::string_view name) {
  std::vector<std::string> values;
  for (const std::string_view part : SplitAt(name, '/')) {
    values.push_back(UnescapePathName(part.substr(part.find('=') + 1)));
  }
  return values;
}

std::string_view TableTypeName(TableKind kind) {
  if (kind == TableKind::kView) return "VIRTUAL_VIEW";
  return kind == TableKind::kExternal ? "EXTERNAL_TABLE" : "MANAGED_TABLE";
}

std::vector<Field> FieldsOf(const std::vector<ColumnDefinition>& columns) {
  std::vector<Field> fields;
  for (const ColumnDefinition& column : columns) fields.push_back({column.name, column.type});
  return fields;
}

FileLayout LayoutOf(const Table& table, const Storage& storage, const Properties& settings) {
  FileLayout layout{.input_format = storage.input_format,
                    .output_format = storage.output_format,
                    .serde = storage.serde,
                    .properties = table.properties,
                    .columns = FieldsOf(storage.columns)};
  layout.properties.insert(storage.serde_properties.begin(), storage.serde_properties.end());
  // As in Hive, the table's fill in for those that a partition lacks.
  layout.properties.insert(table.storage.serde_properties.begin(), table.storage.serde_properties.end());
  if (IsInHBase(table.properties)) {
    layout.properties.emplace(kHBaseTableName,
                              table.database == "default" ? table.name : table.database + "." + table.name);
  }
  for (const auto& setting : settings) {
    const auto begins = [&](std::string_view start) { return setting.first.starts_with(start); };
    if (std::ranges::any_of(kFormatSettings, begins)) layout.properties.insert(setting);
  }
  return layout;
}

}  // namespace skep::catalog
