#include "transfer/import_run.h"

#include <charconv>

#include "base/parallel.h"
#include "fs/path.h"

namespace skep::transfer {
namespace {

constexpr std::string_view kPartPrefix = "part-m-";
constexpr size_t kBatchBytes = size_t{4} << 20;

/// Thrown to leave a part because another has failed.
struct Abandoned {};

size_t NextPartNumber(fs::FileSystem& files, const std::string& folder) {
  size_t next = 0;
  for (const fs::FileInfo& entry : files.List(folder)) {
    const std::string_view name = fs::BaseName(entry.path);
    size_t number = 0;
    if (name.starts_with(kPartPrefix) &&
        std::from_chars(name.begin() + kPartPrefix.size(), name.end(), number).ec == std::errc()) {
      next = std::max(next, number + 1);
    }
  }
  return next;
}

}  // namespace

ImportRun::ImportRun(Context& context, const std::string& table, SaveLastValue save_last_value)
    : context_(context),
      save_last_value_(std::move(save_last_value)),
      progress_(context.console),
      source_(context, table),
      values_(context, source_.columns()),
      execution_(context.session, no_rows_) {}

void ImportRun::WriteParts(const PartFormat& format, const std::string& staged, const std::string& beside) {
  const std::unique_ptr<formats::FileFormat> file_format = formats::FormatFor(format.layout);
  const std::string extension = format.extension + std::string(file_format->extension());
  const size_t first = beside.empty() ? 0 : NextPartNumber(execution_.files(), beside);
  const size_t parts = source_.Plan();
  ParallelFor(parts, parts, [&](size_t part) {
    try {
      const std::string path = fs::Join(staged, fmt::format("{}{:05}{}", kPartPrefix, first + part, extension));
      WritePart(part, *format.make_encoder(), *file_format->Create(execution_.files().Create(path)));
    } catch (const Abandoned&) {
      return;
    } catch (...) {
      has_failed_ = true;
      throw;
    }
  });
}

void ImportRun::WritePart(size_t part, RowEncoder& encoder, formats::BatchWriter& writer) {
  size_t rows = 0;
  size_t bytes = 0;
  const auto flush = [&] {
    if (has_failed_) throw Abandoned();
    encoder.Flush(writer);
    progress_.Add(rows);
    rows = bytes = 0;
  };
  source_.Read(part, [&](database::Row row) {
    encoder.Add(row);
    for (size_t i = 0; i < row.fields.size(); ++i) bytes += row.Text(i).size();
    if (++rows == kBatchRows || bytes >= kBatchBytes) flush();
  });
  if (rows > 0) flush();
  writer.Finish();
}

void ImportRun::Finish(const std::string& destination) {
  const std::optional<std::string>& next = source_.next_value();
  if (next && save_last_value_) {
    execution_.transaction().ChangeCatalog([&](catalog::Catalog& catalog) { save_last_value_(catalog, *next); });
  }
  execution_.NameOperation("SQOOP IMPORT");
  execution_.Commit();
  progress_.Report("Imported", "into " + destination);
  if (next) context_.console.Notice(fmt::format("The next import starts from --last-value {}", *next));
}

}  // namespace skep::transfer
