#include "plan/same_scan.h"

#include <algorithm>

namespace skep::plan {
namespace {

bool IsSameColumn(const ScanColumn& a, const ScanColumn& b) {
  return a.source == b.source && a.index == b.index && a.column.type == b.column.type && a.use.fields.empty() &&
         b.use.fields.empty();
}

bool IsSamePart(const ScanPart& a, const ScanPart& b) {
  const auto is_same_file = [](const DataFile& x, const DataFile& y) { return x.path == y.path && x.size == y.size; };
  return a.partition_values == b.partition_values && std::ranges::equal(a.files, b.files, is_same_file) &&
         *a.layout == *b.layout;
}

}  // namespace

bool GiveSameRows(const Scan& a, const Scan& b) {
  return std::ranges::equal(a.columns, b.columns, IsSameColumn) && std::ranges::equal(*a.parts, *b.parts, IsSamePart);
}

}  // namespace skep::plan
