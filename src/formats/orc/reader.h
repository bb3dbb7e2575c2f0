#pragma once

#include <memory>
#include <span>
#include <vector>

#include "formats/file_format.h"
#include "formats/orc/spec.h"

namespace skep::formats::orc {

/// Where a file has the table's columns: at the top, or in the events of a transactional table.
enum class Rows : uint8_t { kPlain, kInEvents };

struct Outline {
  std::vector<Split> splits;
  bool has_events = false;
  Type row;  ///< A STRUCT of the file's own columns.
};
Outline ReadOutline(fs::FileSystem& files, const std::string& path, uint64_t file_size);

/// These three are FileFormat's Plan, Open and IntegerRanges. A split's `estimated_rows` is exact.
std::vector<Split> PlanSplits(fs::FileSystem& files, const std::string& path, uint64_t file_size);
std::unique_ptr<BatchReader> MakeReader(fs::FileSystem& files, const Split& split, const FileLayout& layout,
                                        std::span<const size_t> columns, Rows rows = Rows::kPlain);
std::vector<ValueRange> ReadIntegerRanges(fs::FileSystem& files, const std::string& path, uint64_t file_size,
                                          const FileLayout& layout);

/// Whether the file's rows are exactly the STRUCT `row`, names included, and are compressed in that way.
bool IsWrittenAs(fs::FileSystem& files, const std::string& path, uint64_t file_size, const Type& row,
                 Compression compression);

}  // namespace skep::formats::orc
