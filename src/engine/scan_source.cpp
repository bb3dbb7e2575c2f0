#include <algorithm>
#include <map>
#include <set>

#include "base/parallel.h"
#include "batch/column.h"
#include "engine/row_source.h"
#include "formats/orc/transactional.h"
#include "fs/path.h"
#include "fs/transactional_folder.h"
#include "hbase/table.h"
#include "plan/same_scan.h"
#include "types/cast.h"
#include "types/hbase_rules.h"
#include "types/orc_rules.h"
#include "types/storage.h"

namespace skep::engine {
namespace {

using Source = plan::ScanColumn::Source;

struct Piece {
  const plan::ScanPart* part;
  const formats::FileFormat* format;
  formats::Split split;
};

/// Adds to the columns in a file those that come from elsewhere: partition values, virtual columns, and NULLs for
/// columns that the table gained after the partition was made.
class PieceReader final : public formats::BatchReader {
 public:
  PieceReader(const plan::Scan& scan, const Piece& piece, size_t number, fs::FileSystem& files, InputMeter& meter,
              BadValueReport& bad_values)
      : scan_(scan),
        piece_(piece),
        files_(files),
        meter_(meter),
        bad_values_(bad_values),
        next_ordinal_(FirstOrdinalOf(number)) {
    std::vector<size_t> stored;
    for (const plan::ScanColumn& column : scan.columns) {
      if (StoredType(column) != nullptr) stored.push_back(column.index);
    }
    file_ = piece.format->Open(files, piece.split, stored);
    for (const plan::ScanColumn& column : scan.columns) {
      if (column.use.fields.empty() || StoredType(column) == nullptr || *StoredType(column) != column.column.type)
        continue;
      file_->Narrow(std::ranges::find(stored, column.index) - stored.begin(), column.use);
    }
  }

  void Restrict(std::span<const formats::ColumnCondition> conditions) override {
    std::vector<formats::ColumnCondition> stored;
    for (const formats::ColumnCondition& condition : conditions) {
      const plan::ScanColumn& column = scan_.columns[condition.column];
      if (StoredType(column) == nullptr || *StoredType(column) != column.column.type) continue;
      stored.emplace_back(condition).column =
          std::ranges::count_if(std::span(scan_.columns).first(condition.column),
                                [&](const plan::ScanColumn& earlier) { return StoredType(earlier) != nullptr; });
    }
    if (!stored.empty()) file_->Restrict(stored);
  }

  size_t Read(std::span<ColumnWriter> columns) override {
    meter_.StopIfCancelled();
    std::vector<ColumnWriter> stored;
    std::map<size_t, Column> mistyped;
    stored.reserve(columns.size());
    for (size_t i = 0; i < columns.size(); ++i) {
      const Type* type = StoredType(scan_.columns[i]);
      if (type == nullptr) continue;
      stored.push_back(*type == columns[i].type() ? columns[i] : mistyped.emplace(i, *type).first->second.Writer());
    }
    const size_t rows = file_->Read(stored);
    if (rows == 0) {
      meter_.read += piece_.split.size;
      return 0;
    }
    for (const formats::BadValues::Entry& entry : file_->bad_values()) {
      const auto describe_row = [&piece = piece_, &files = files_](uint64_t row) {
        return piece.format->PlaceOf(files, piece.split, row);
      };
      bad_values_.Update(scan_.database + '.' + scan_.table, *piece_.part->layout,
                         {piece_.split.path, piece_.split.offset, describe_row}, entry);
    }
    for (auto& [i, column] : mistyped) Convert(column.View(rows), rows, columns[i]);
    for (size_t i = 0; i < columns.size(); ++i) {
      if (StoredType(scan_.columns[i]) == nullptr) Supply(scan_.columns[i], rows, columns[i]);
    }
    next_ordinal_ += static_cast<int64_t>(rows);
    return rows;
  }

 private:
  /// Null if the file does not hold the column.
  const Type* StoredType(const plan::ScanColumn& column) const {
    const std::vector<Field>& stored = piece_.part->layout->columns;
    return column.source == Source::kData && column.index < stored.size() ? &stored[column.index].type : nullptr;
  }

  static void Convert(const ColumnView& from, size_t rows, ColumnWriter& to) {
    // Here, unlike in CAST, the seconds of a TIMESTAMP wrap around in an integer that is too narrow for them.
    const bool wraps = from.type == TypeKind::kTimestamp && to.type().IsIntegral();
    const Type type = wraps ? TypeKind::kBigint : to.type();
    for (size_t row = 0; row < rows; ++row) to.SetValue(row, CastValue(from.GetValue(row), from.type, type));
  }

  void Supply(const plan::ScanColumn& column, size_t rows, ColumnWriter& out) const {
    switch (column.source) {
      case Source::kData:
        return out.SetConstant({}, rows);
      case Source::kPartition:
        return out.SetConstant(piece_.part->partition_values[column.index], rows);
      case Source::kFileName:
        return out.SetConstant(Value(piece_.split.path), rows);
      case Source::kFileOffset:
        for (size_t row = 0; row < rows; ++row) out.Set(row, static_cast<int64_t>(file_->OffsetOf(row)));
        return;
      case Source::kRowOrder:
        for (size_t row = 0; row < rows; ++row) out.Set(row, next_ordinal_ + static_cast<int64_t>(row));
    }
  }

  const plan::Scan& scan_;
  const Piece& piece_;
  fs::FileSystem& files_;
  InputMeter& meter_;
  BadValueReport& bad_values_;
  int64_t next_ordinal_;
  std::unique_ptr<formats::BatchReader> file_;
};

std::unique_ptr<formats::FileFormat> FormatOf(const plan::ScanPart& part, fs::FileSystem& files) {
  const FileLayout& layout = *part.layout;
  if (IsInHBase(layout.properties)) return hbase::MakeScanFormat(layout);
  // The files of other formats are in insert-only folders, whose rows need no sorting out.
  if (!layout.properties.contains(fs::kTransactionalFolder) || !IsOrcInputFormat(layout.input_format)) {
    return formats::FormatFor(layout);
  }
  std::vector<fs::FileInfo> current;
  current.reserve(part.files.size());
  for (const plan::DataFile& file : part.files) current.push_back({.path = file.path, .size = file.size});
  return formats::MakeTransactionalOrcFormat(layout, current, files);
}

void IncludeIntegers(const ColumnView& column, size_t rows, formats::ValueRange& range) {
  int64_t least = INT64_MAX;
  int64_t greatest = INT64_MIN;
  VisitStorage(column.type, [&]<typename T>() {
    if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(int64_t)) {
      for (size_t row = 0; row < rows; ++row) {
        if (column.IsNull(row)) continue;
        least = std::min<int64_t>(least, column.Get<T>(row));
        greatest = std::max<int64_t>(greatest, column.Get<T>(row));
      }
    }
  });
  if (least <= greatest) range.Include(Value(least), Value(greatest));
}

class ScanSource final : public RowSource {
 public:
  ScanSource(const plan::Scan& scan, fs::FileSystem& files, InputMeter& meter, BadValueReport& bad_values)
      : scan_(scan), files_(files), meter_(meter), bad_values_(bad_values) {
    std::vector<Piece> whole_files;
    for (const plan::ScanPart& part : *scan.parts) {
      for (const plan::DataFile& file : part.files) {
        std::unique_ptr<formats::FileFormat>& format = formats_[part.layout.get()];
        if (!format) format = FormatOf(part, files);
        whole_files.push_back({&part, format.get(), {file.path, file.size}});
      }
    }
    std::vector<std::vector<formats::Split>> splits(whole_files.size());
    ParallelFor(splits.size(), splits.empty() ? 1 : fs::RequestsAtOnce(whole_files[0].split.path), [&](size_t i) {
      meter.StopIfCancelled();
      splits[i] = whole_files[i].format->Plan(files, whole_files[i].split.path, whole_files[i].split.file_size);
    });
    for (size_t i = 0; i < splits.size(); ++i) {
      for (formats::Split& split : splits[i]) {
        estimated_rows_ += split.estimated_rows;
        meter.total += split.size;
        pieces_.push_back({whole_files[i].part, whole_files[i].format, std::move(split)});
      }
    }
  }

  size_t piece_count() const override { return pieces_.size(); }
  uint64_t estimated_rows() const override { return estimated_rows_; }

  std::optional<uint64_t> EstimateDistinct(size_t column) const override {
    if (!distinct_counts_) distinct_counts_ = CountDistinct();
    return (*distinct_counts_)[column];
  }

  formats::ValueRange ReadRange(size_t column) const override {
    const auto [known, is_new] = read_ranges_.try_emplace(column);
    formats::ValueRange& range = known->second;
    if (!is_new) return range;
    const plan::Scan scan{scan_.database, scan_.table, {scan_.columns[column]}, scan_.parts};
    InputMeter unwatched;
    for (const Piece& piece : pieces_) {
      PieceReader reader(scan, piece, 0, files_, unwatched, bad_values_);
      for (size_t rows = 1; rows > 0;) {
        Column batch(scan.columns[0].column.type);
        ColumnWriter writer = batch.Writer();
        rows = reader.Read({&writer, 1});
        IncludeIntegers(batch.View(rows), rows, range);
      }
    }
    return range;
  }

  bool HasSameRows(const RowSource& other) const override {
    const auto* source = dynamic_cast<const ScanSource*>(&other);
    return source != nullptr && plan::GiveSameRows(scan_, source->scan_);
  }

  std::unique_ptr<formats::BatchReader> Open(size_t number,
                                             std::span<const formats::ColumnCondition> conditions) const override {
    const Piece& piece = pieces_[number];
    for (const formats::ColumnCondition& condition : conditions) {
      const plan::ScanColumn& column = scan_.columns[condition.column];
      if (column.source == Source::kPartition &&
          !condition.MayMatch(formats::ColumnSummary::OfOne(piece.part->partition_values[column.index]))) {
        meter_.read += piece.split.size;
        return nullptr;
      }
    }
    auto reader = std::make_unique<PieceReader>(scan_, piece, number, files_, meter_, bad_values_);
    if (piece.format->CanSkip()) reader->Restrict(conditions);
    return reader;
  }

 private:
  /// For a partition key, from its values. For a column of integers, from their range in a few of the files.
  std::vector<std::optional<uint64_t>> CountDistinct() const {
    const std::vector<formats::ValueRange> ranges = SampleRanges();
    std::vector<std::optional<uint64_t>> counts;
    for (const plan::ScanColumn& column : scan_.columns) {
      std::optional<uint64_t>& count = counts.emplace_back();
      if (column.source == Source::kPartition) {
        std::set<Value> values;
        for (const plan::ScanPart& part : *scan_.parts) values.insert(part.partition_values[column.index]);
        count = values.size();
      } else if (column.source == Source::kData && column.index < ranges.size() &&
                 !ranges[column.index].low.is_null()) {
        const formats::ValueRange& range = ranges[column.index];
        count = std::clamp<Int128>(Int128{range.high.integer()} - range.low.integer() + 1, 1, estimated_rows_ + 1);
      }
    }
    return counts;
  }

  /// By the columns' positions in the table.
  std::vector<formats::ValueRange> SampleRanges() const {
    constexpr size_t kSamples = 4;
    std::vector<formats::ValueRange> ranges;
    std::string_view last_path;
    for (size_t sample = 0; sample < kSamples && !pieces_.empty(); ++sample) {
      const auto& [part, format, split] = pieces_[(pieces_.size() - 1) * sample / (kSamples - 1)];
      if (std::exchange(last_path, split.path) == split.path) continue;
      const std::vector<formats::ValueRange> of_file = format->IntegerRanges(files_, split.path, split.file_size);
      ranges.resize(std::max(ranges.size(), of_file.size()));
      for (size_t i = 0; i < of_file.size(); ++i) ranges[i].Include(of_file[i].low, of_file[i].high);
    }
    return ranges;
  }

  const plan::Scan& scan_;
  fs::FileSystem& files_;
  InputMeter& meter_;
  BadValueReport& bad_values_;
  std::map<const FileLayout*, std::unique_ptr<formats::FileFormat>> formats_;
  std::vector<Piece> pieces_;
  uint64_t estimated_rows_ = 0;
  // DuckDB asks several times.
  mutable std::optional<std::vector<std::optional<uint64_t>>> distinct_counts_;
  mutable std::map<size_t, formats::ValueRange> read_ranges_;
};

}  // namespace

std::unique_ptr<RowSource> MakeScanSource(const plan::Scan& scan, fs::FileSystem& files, InputMeter& meter,
                                          BadValueReport& bad_values) {
  return std::make_unique<ScanSource>(scan, files, meter, bad_values);
}

}  // namespace skep::engine
