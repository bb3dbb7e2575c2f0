#include "catalog/partition_layout.h"

#include "types/orc_rules.h"

namespace skep::catalog {
namespace {

bool IsAvro(const Storage& storage) { return storage.serde.ends_with(".AvroSerDe"); }

}  // namespace

bool NamesItsColumns(const Storage& storage) {
  return IsOrcInputFormat(storage.input_format) || storage.serde.ends_with(".ParquetHiveSerDe") || IsAvro(storage);
}

FileLayout LayoutForReading(const Table& table, const Storage& storage, const Properties& settings) {
  // Avro files are resolved against the table's present schema, which may be among its SerDe's properties.
  FileLayout layout = LayoutOf(table, IsAvro(storage) && IsAvro(table.storage) ? table.storage : storage, settings);
  if (NamesItsColumns(storage)) layout.columns = FieldsOf(table.storage.columns);
  return layout;
}

}  // namespace skep::catalog
