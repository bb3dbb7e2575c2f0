#include "formats/parquet/parquet_format.h"

#include <algorithm>
#include <mutex>

#include "formats/parquet/compression.h"
#include "formats/parquet/row_group_reader.h"
#include "formats/parquet/skipping.h"
#include "formats/parquet/writer.h"

namespace skep::formats::parquet {
namespace {

constexpr std::string_view kName = "Parquet";
constexpr uint64_t kFewestRowsInSplit = uint64_t{64} << 10;

uint64_t StartOf(const RowGroup& group) { return group.chunks.front().offset; }

/// A split runs from the start of its first row group to that of the next split.
std::vector<Split> Cut(const Footer& footer, const std::string& path, uint64_t file_size) {
  std::vector<Split> splits;
  const bool is_in_order =
      std::ranges::adjacent_find(footer.row_groups, std::greater_equal(), StartOf) == footer.row_groups.end();
  for (const RowGroup& group : footer.row_groups) {
    if (splits.empty()) {
      splits.push_back({path, file_size, 0, file_size});
    } else if (is_in_order && splits.back().estimated_rows >= kFewestRowsInSplit) {
      splits.back().size = StartOf(group) - splits.back().offset;
      splits.push_back({path, file_size, StartOf(group), file_size - StartOf(group)});
    }
    splits.back().estimated_rows += group.rows;
  }
  return splits;
}

/// Java's writers turn a TIMESTAMP into an instant by their own zone. Impala and others store it as it is.
std::optional<TimeZone> Int96Zone(const Footer& footer, const Properties& properties) {
  if (!footer.IsFromJava() && GetBool(properties, "hive.parquet.timestamp.skip.conversion", true)) return std::nullopt;
  if (footer.writer_zone.empty()) return TimeZone::Local();
  std::optional<TimeZone> zone = TimeZone::Find(footer.writer_zone);
  if (!zone) throw std::runtime_error(fmt::format("it was written in the unknown time zone '{}'", footer.writer_zone));
  return zone;
}

bool IsByPosition(const FileLayout& layout) { return GetBool(layout.properties, "parquet.column.index.access", false); }

class Reader final : public BatchReader {
 public:
  Reader(std::unique_ptr<fs::InputFile> file, std::shared_ptr<const Footer> footer, Split split,
         const FileLayout& layout, std::span<const size_t> columns)
      : file_(std::move(file)),
        footer_(std::move(footer)),
        split_(std::move(split)),
        layout_(layout),
        columns_(columns.begin(), columns.end()),
        uses_(columns.size()),
        options_{IsByPosition(layout), Int96Zone(*footer_, layout.properties)} {}

  void Narrow(size_t column, const FieldUse& use) override { uses_[column] = use; }

  void Restrict(std::span<const ColumnCondition> conditions) override {
    conditions_.assign(conditions.begin(), conditions.end());
  }

  size_t Read(std::span<ColumnWriter> columns) override {
    return NamingFile(split_.path, kName, [&]() -> size_t {
      if (const size_t rows = group_ ? group_->Read(columns) : 0; rows > 0) return rows;
      while (next_group_ < footer_->row_groups.size()) {
        const RowGroup& group = footer_->row_groups[next_group_++];
        if (StartOf(group) - split_.offset >= split_.size || !MayMatch(group)) continue;
        return group_.emplace(*file_, footer_->root, group, options_, layout_.columns, columns_, uses_).Read(columns);
      }
      return 0;
    });
  }

 private:
  bool MayMatch(const RowGroup& group) const {
    return std::ranges::all_of(conditions_, [&](const ColumnCondition& condition) {
      const size_t position = columns_[condition.column];
      const Node* node = FindChild(footer_->root, layout_.columns, position, options_.by_position);
      return condition.MayMatch(Summarize(*footer_, group, node, layout_.columns[position].type));
    });
  }

  std::unique_ptr<fs::InputFile> file_;
  std::shared_ptr<const Footer> footer_;
  Split split_;
  const FileLayout& layout_;
  std::vector<size_t> columns_;
  std::vector<FieldUse> uses_;
  ReadOptions options_;
  std::vector<ColumnCondition> conditions_;
  size_t next_group_ = 0;
  std::optional<RowGroupReader> group_;
};

class ParquetFormat final : public FileFormat {
 public:
  explicit ParquetFormat(FileLayout layout) : layout_(std::move(layout)) {}

  std::vector<Split> Plan(fs::FileSystem& files, const std::string& path, uint64_t file_size) const override {
    return Cut(*FooterOf(*files.Open(path), path, file_size), path, file_size);
  }

  std::unique_ptr<BatchReader> Open(fs::FileSystem& files, const Split& split,
                                    std::span<const size_t> columns) const override {
    std::unique_ptr<fs::InputFile> file = files.Open(split.path);
    std::shared_ptr<const Footer> footer = FooterOf(*file, split.path, split.file_size);
    return NamingFile(split.path, kName, [&] {
      return std::make_unique<Reader>(std::move(file), std::move(footer), split, layout_, columns);
    });
  }

  std::unique_ptr<BatchWriter> Create(std::unique_ptr<fs::OutputFile> file) const override {
    return MakeWriter(layout_.columns, ChosenCompression(layout_.properties), std::move(file));
  }

  std::vector<ValueRange> IntegerRanges(fs::FileSystem& files, const std::string& path,
                                        uint64_t file_size) const override {
    const std::shared_ptr<const Footer> footer = FooterOf(*files.Open(path), path, file_size);
    std::vector<ValueRange> ranges(layout_.columns.size());
    for (size_t column = 0; column < ranges.size(); ++column) {
      const Type& type = layout_.columns[column].type;
      if (!type.IsIntegral()) continue;
      const Node* node = FindChild(footer->root, layout_.columns, column, IsByPosition(layout_));
      for (const RowGroup& group : footer->row_groups) {
        const ColumnSummary summary = NamingFile(path, kName, [&] { return Summarize(*footer, group, node, type); });
        ranges[column].Include(summary.minimum, summary.maximum);
      }
    }
    return ranges;
  }

  bool CanSkip() const override { return true; }

  bool CanAdopt(fs::FileSystem& files, const std::string& path, uint64_t file_size) const override {
    const std::shared_ptr<const Footer> footer = FooterOf(*files.Open(path), path, file_size);
    const Compression compression = ChosenCompression(layout_.properties);
    const auto has_codec = [&](const RowGroup& group) {
      return std::ranges::all_of(group.chunks, [&](const Chunk& chunk) { return chunk.compression == compression; });
    };
    return footer->IsFromJava() && footer->writer_zone == TimeZone::Local().name() &&
           footer->root.children == SchemaFor(layout_.columns).children &&
           std::ranges::all_of(footer->row_groups, has_codec);
  }

 private:
  /// The last footer is kept, or a file of many row groups would have its footer parsed for each of them.
  std::shared_ptr<const Footer> FooterOf(fs::InputFile& file, const std::string& path, uint64_t file_size) const {
    {
      const std::scoped_lock lock(mutex_);
      if (path == last_path_) return last_footer_;
    }
    auto footer = NamingFile(path, kName, [&] { return std::make_shared<const Footer>(ReadFooter(file, file_size)); });
    const std::scoped_lock lock(mutex_);
    last_path_ = path;
    last_footer_ = footer;
    return footer;
  }

  FileLayout layout_;
  mutable std::mutex mutex_;
  mutable std::string last_path_;
  mutable std::shared_ptr<const Footer> last_footer_;
};

}  // namespace

}  // namespace skep::formats::parquet

namespace skep::formats {

std::unique_ptr<FileFormat> MakeParquetFormat(const FileLayout& layout) {
  return std::make_unique<parquet::ParquetFormat>(layout);
}

}  // namespace skep::formats
