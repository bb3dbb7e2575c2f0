#include "spark/scans.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/strings.h"
#include "spark/casts.h"
#include "spark/declined.h"
#include "spark/literals.h"
#include "types/orc_rules.h"
#include "types/partition_name.h"
#include "types/time_zone.h"

namespace skep::spark {
namespace {

using enum TypeKind;
using plan::ScanColumn;

constexpr std::array kSerdes = {"org.apache.hadoop.hive.ql.io.orc.OrcSerde",
                                "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
                                "org.apache.hadoop.hive.serde2.OpenCSVSerde",
                                "org.apache.hadoop.hive.serde2.RegexSerDe",
                                "org.apache.hadoop.hive.serde2.avro.AvroSerDe",
                                "org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe",
                                "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
                                "org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe",
                                "org.apache.hive.hcatalog.data.JsonSerDe"};

/// Each with the value at which it changes nothing.
constexpr auto kIgnoredProperties =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"skip.header.line.count", "0"},
                                                                  {"skip.footer.line.count", "0"},
                                                                  {"serialization.encoding", "UTF-8"},
                                                                  {"hive.lazysimple.extended_boolean_literal", "false"},
                                                                  {"orc.force.positional.evolution", "false"},
                                                                  {"parquet.column.index.access", "false"}});

bool IsText(const FileLayout& layout) {
  return !HasSparkReader(layout) && !layout.serde.ends_with(".AvroSerDe") &&
         !layout.serde.ends_with(".LazyBinarySerDe");
}

void CheckLayout(const FileLayout& layout, const plan::Scan& scan, const Table& table, const Properties& settings) {
  if (std::ranges::count(kSerdes, layout.serde) == 0)
    throw Declined("Spark lacks {}, or reads it otherwise", layout.serde);
  for (const auto& [key, harmless] : kIgnoredProperties) {
    if (!EqualsIgnoreCase(GetText(layout.properties, key, harmless), harmless)) throw Declined("Spark ignores {}", key);
  }
  if (!HasSparkReader(layout) && GetText(settings, "skep.on.bad.value") == "fail") {
    throw Declined("Spark ignores skep.on.bad.value");
  }
  const auto is_as_in_table = [&](const ScanColumn& read) {
    return read.source != ScanColumn::Source::kData || read.index >= layout.columns.size() ||
           layout.columns[read.index] == table.layout.columns[read.index];
  };
  if (layout.serde != table.layout.serde || !std::ranges::all_of(scan.columns, is_as_in_table)) {
    throw Declined("a partition has another format than its table, or a column of another type or name");
  }
}

void CheckFiles(const plan::ScanPart& part) {
  for (const plan::DataFile& file : part.files) {
    // Hadoop takes the bytes of a codec that it lacks for text.
    if (file.path.ends_with(".lzo") || file.path.ends_with(".lzo_deflate") || file.path.ends_with(".zst")) {
      throw Declined("Spark may lack the codec of {}", file.path);
    }
  }
}

/// The type of what Spark reads, which neither cuts text to a length nor drops a CHAR's padding.
Type AsRead(const Type& type) {
  if (type.IsText()) return kString;
  if (type.kind() == kArray) return Type::Array(AsRead(type.element()));
  if (type.kind() == kMap) return Type::Map(AsRead(type.key()), AsRead(type.value()));
  if (type.kind() != kStruct) return type;
  std::vector<Field> fields = type.fields();
  for (Field& field : fields) field.type = AsRead(field.type);
  return Type::Struct(std::move(fields));
}

std::string DataColumn(const Field& field, const Type& type, const FileLayout& layout, Composer& composer) {
  const std::string name = Identifier(field.name);
  if (type.IsNested() && HoldsDoubtful(type, layout)) throw Declined("Spark may read {} otherwise", type.ToString());
  if (type.kind() != kTimestamp) return Cast(name, AsRead(type), type, composer);
  // Parquet holds instants. The readers of the other formats make one of the clock's time, by their Java's zone.
  const std::string zone = IsParquet(layout) ? Quoted(TimeZone::Local().name()) : "'${system:user.timezone}'";
  return fmt::format("from_utc_timestamp({}, {})", name, zone);
}

/// Spark reads the default partition as NULL, or by its name, depending on the format.
std::string PartitionColumn(const Field& key, Composer& composer) {
  std::string name = Identifier(key.name);
  if (key.type == kString) return fmt::format("coalesce({}, '{}')", name, kDefaultPartition);
  if (!key.type.IsText()) return name;
  return Cast(fmt::format("nullif(CAST({} AS string), '{}')", name, kDefaultPartition), kString, key.type, composer);
}

std::string ColumnText(const ScanColumn& read, const Table& table, Composer& composer) {
  switch (read.source) {
    case ScanColumn::Source::kData:
      return DataColumn(table.layout.columns.at(read.index), read.column.type, table.layout, composer);
    case ScanColumn::Source::kPartition:
      return PartitionColumn(table.partition_keys.at(read.index), composer);
    case ScanColumn::Source::kRowOrder:  // No BIGINT, but it is only ever sorted by.
      return "struct(input_file_name(), input_file_block_start(), monotonically_increasing_id())";
    default:
      throw Declined("Spark has no INPUT__FILE__NAME or BLOCK__OFFSET__INSIDE__FILE like Hive's");
  }
}

/// A list for each key, which Spark hands to the metastore, and then the combinations if not all of them are wanted.
std::string PartitionFilter(const std::vector<const plan::ScanPart*>& parts, const Table& table, Composer& composer) {
  std::vector<std::string> conditions;
  std::vector<std::string> keys;
  std::vector<std::vector<std::string>> rows(parts.size());
  size_t combinations = 1;
  for (const Field& key : table.partition_keys) {
    std::set<std::string> values;
    bool is_plain = key.type.kind() != kChar && key.type.kind() != kVarchar;
    for (size_t i = 0; i < parts.size(); ++i) {
      const Value& value = parts[i]->partition_values[keys.size()];
      is_plain &= !value.is_null() && (key.type != kString || value.bytes() != kDefaultPartition);
      values.insert(rows[i].emplace_back(Literal(value, key.type)));
    }
    keys.push_back(PartitionColumn(key, composer));
    if (is_plain) conditions.push_back(fmt::format("{} IN ({})", Identifier(key.name), fmt::join(values, ", ")));
    combinations = is_plain ? std::min(combinations * values.size(), parts.size() + 1) : 0;
  }
  if (combinations != parts.size()) {
    // In structs, NULL equals NULL.
    const std::string type = TypeText(Type::Struct(table.partition_keys));
    const auto record = [&](const auto& items) {
      return fmt::format("CAST(struct({}) AS {})", fmt::join(items, ", "), type);
    };
    std::vector<std::string> records;
    std::ranges::transform(rows, std::back_inserter(records), record);
    conditions.push_back(fmt::format("{} IN ({})", record(keys), fmt::join(records, ", ")));
  }
  return fmt::to_string(fmt::join(conditions, " AND "));
}

/// Spark reads text by the table's columns, where Hive gives NULL for one that its partition was made without.
std::string UnlessMissing(const std::string& text, const ScanColumn& read, std::vector<const plan::ScanPart*> parts,
                          const Table& table, Composer& composer) {
  if (read.source != ScanColumn::Source::kData) return text;
  std::erase_if(parts, [&](const plan::ScanPart* part) { return read.index < part->layout->columns.size(); });
  return parts.empty() ? text : fmt::format("IF({}, NULL, {})", PartitionFilter(parts, table, composer), text);
}

}  // namespace

bool IsParquet(const FileLayout& layout) { return layout.serde.ends_with(".ParquetHiveSerDe"); }

bool HasSparkReader(const FileLayout& layout) { return IsOrcInputFormat(layout.input_format) || IsParquet(layout); }

bool HoldsDoubtful(const Type& type, const FileLayout& layout) {
  return Holds(type, kDate) || Holds(type, kTimestamp) ||
         (IsText(layout) && (Holds(type, kDecimal) || Holds(type, kBinary)));
}

std::string ScanQuery(const plan::Scan& scan, const Table& table, const std::vector<std::string>& names,
                      Composer& composer) {
  std::vector<const plan::ScanPart*> parts;
  for (const plan::ScanPart& part : *scan.parts) {
    if (part.files.empty()) continue;
    if (parts.empty() || part.layout != parts.back()->layout)
      CheckLayout(*part.layout, scan, table, composer.settings());
    CheckFiles(part);
    parts.push_back(&part);
  }
  std::vector<std::string> list;
  for (const ScanColumn& read : scan.columns) {
    const std::string text = parts.empty()
                                 ? Literal({}, read.column.type)
                                 : UnlessMissing(ColumnText(read, table, composer), read, parts, table, composer);
    list.push_back(text + " AS " + names[list.size()]);
  }
  if (list.empty()) list.emplace_back("true");
  if (parts.empty()) return fmt::format("SELECT {} LIMIT 0", fmt::join(list, ", "));
  const std::string query = fmt::format("SELECT {} FROM {}", fmt::join(list, ", "), table.name);
  return table.partition_keys.empty() ? query : query + " WHERE " + PartitionFilter(parts, table, composer);
}

}  // namespace skep::spark
