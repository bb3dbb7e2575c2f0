#pragma once

#include "catalog/model.h"

namespace skep::catalog {

/// Whether the files name their own columns. They are then matched with the table's, and the columns that a partition
/// has recorded play no part.
bool NamesItsColumns(const Storage& storage);

/// How the files in `storage`, the table's or a partition's, are read.
FileLayout LayoutForReading(const Table& table, const Storage& storage, const Properties& settings);

}  // namespace skep::catalog
