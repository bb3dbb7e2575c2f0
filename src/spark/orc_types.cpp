#include "spark/orc_types.h"

#include <algorithm>

#include "base/parallel.h"
#include "formats/damage.h"
#include "formats/orc/evolution.h"
#include "formats/orc/tail.h"
#include "fs/path.h"
#include "spark/declined.h"
#include "types/orc_rules.h"

namespace skep::spark {
namespace {

namespace orc = formats::orc;

bool NeedsNoConversion(const Type& stored, const Type& wanted) {
  if (stored.IsIntegral() && wanted.IsIntegral()) return stored.kind() <= wanted.kind();
  if (stored.IsText() && wanted.IsText()) return stored.kind() != TypeKind::kChar || wanted.kind() == TypeKind::kChar;
  if (!stored.IsNested() || stored.kind() != wanted.kind()) return stored == wanted;
  return std::ranges::all_of(wanted.fields(), [&](const Field& field) {
    const std::optional<size_t> found = orc::FindField(stored, field.name);
    return !found || NeedsNoConversion(stored.fields()[*found].type, field.type);
  });
}

void CheckFile(const plan::DataFile& file, const FileLayout& layout, const plan::Scan& scan, fs::FileSystem& files) {
  const Type row =
      formats::NamingFile(file.path, "ORC", [&] { return orc::ReadTail(files, file.path, file.size).root.type; });
  for (const plan::ScanColumn& read : scan.columns) {
    if (read.source != plan::ScanColumn::Source::kData) continue;
    const std::optional<size_t> found = orc::FindColumn(row, layout, read.index);
    if (orc::IsTransactional(row) || (found && !NeedsNoConversion(row.fields()[*found].type, read.column.type))) {
      throw Declined("an ORC file has a column in an older type, which Spark converts otherwise");
    }
  }
}

}  // namespace

void CheckOrcTypes(const plan::Scan& scan, fs::FileSystem& files) {
  std::vector<std::pair<const plan::DataFile*, const FileLayout*>> all;
  for (const plan::ScanPart& part : *scan.parts) {
    if (!IsOrcInputFormat(part.layout->input_format)) continue;
    for (const plan::DataFile& file : part.files) {
      if (file.size > 0) all.emplace_back(&file, part.layout.get());
    }
  }
  if (all.empty()) return;
  ParallelFor(all.size(), fs::RequestsAtOnce(all[0].first->path),
              [&](size_t i) { CheckFile(*all[i].first, *all[i].second, scan, files); });
}

}  // namespace skep::spark
