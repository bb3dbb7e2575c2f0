#include "formats/orc/reader.h"

#include <algorithm>

#include "formats/orc/column_decoder.h"
#include "formats/orc/evolution.h"
#include "formats/orc/skipping.h"
#include "formats/orc/splits.h"

namespace skep::formats::orc {
namespace {

constexpr size_t kRowOfEvent = 5;
constexpr const char* kChanged = "it has changed since the query began";

StripeMap StripesOf(const Tail& file) {
  std::vector<StripeExtent> stripes;
  for (const StripeInfo& stripe : file.stripes) stripes.push_back({stripe.offset, stripe.size(), stripe.rows});
  return {std::move(stripes), file.rows_per_group};
}

/// A whole row may be NULL, as that of a deletion's event is.
class RowFlags final : public NullableDecoder {
  using NullableDecoder::NullableDecoder;
  void ReadValues(Positions /*rows*/, ColumnWriter& /*out*/) override {}
  void SeekValues(Bookmark& /*bookmark*/) override {}
};

class Reader final : public BatchReader {
 public:
  Reader(fs::FileSystem& files, const Split& split, const FileLayout& layout, std::span<const size_t> columns,
         Rows rows)
      : path_(split.path), wanted_{{0, split.estimated_rows}} {
    // The batches of rows in events must end where those of the events do.
    if (columns.empty() && rows == Rows::kPlain) return;
    file_ = ReadTail(files, split.path, split.file_size);
    const uint64_t first = StripesOf(file_).FirstRowOf(split);
    wanted_ = {{first, first + split.estimated_rows}};
    Require(rows == Rows::kPlain || IsTransactional(file_.root.type), kChanged);
    row_ = rows == Rows::kPlain ? &file_.root : &file_.root.children[kRowOfEvent];
    Require(row_->type.kind() == TypeKind::kStruct, "its rows are not structs");
    for (const size_t column : columns) {
      const std::optional<size_t> field = FindColumn(row_->type, layout, column);
      sources_.push_back({field ? &row_->children[*field] : nullptr, layout.columns[column].type});
    }
  }

  void Narrow(size_t column, const FieldUse& use) override { sources_[column].use = use; }

  void Restrict(std::span<const ColumnCondition> conditions) override {
    std::vector<StoredCondition> stored;
    for (const ColumnCondition& condition : conditions) {
      const Source& source = sources_[condition.column];
      if (source.stored != nullptr) stored.push_back({condition, *source.stored, source.wanted});
    }
    if (stored.empty() || wanted_.empty()) return;
    wanted_ = NamingFile(path_, "ORC", [&] { return RowsThatMayMatch(file_, wanted_.front(), stored); });
  }

  size_t Read(std::span<ColumnWriter> columns) override {
    if (wanted_.empty()) return 0;
    RowRange& range = wanted_.front();
    uint64_t rows = std::min(kBatchRows, range.end - range.begin);
    if (row_ != nullptr) rows = NamingFile(path_, "ORC", [&] { return Decode(range.begin, rows, columns); });
    range.begin += rows;
    if (range.begin == range.end) wanted_.erase(wanted_.begin());
    return rows;
  }

 private:
  struct Source {
    const StoredColumn* stored;  ///< Null if the file lacks the column.
    Type wanted;
    FieldUse use;
    std::unique_ptr<ColumnDecoder> decoder;  ///< For the open stripe.
  };

  /// A batch ends with its stripe.
  size_t Decode(uint64_t first, uint64_t most_rows, std::span<ColumnWriter> columns) {
    if (first >= stripe_rows_.end) OpenStripeOf(first);
    if (first != next_row_) Seek((first - stripe_rows_.begin) / file_.rows_per_group);
    const size_t rows = std::min(most_rows, stripe_rows_.end - first);
    next_row_ = first + rows;
    const auto [values, nulls] = row_flags_->SortOut(FirstRows(rows));
    for (size_t i = 0; i < columns.size(); ++i) {
      if (!sources_[i].decoder || values.empty()) {
        columns[i].SetConstant({}, rows);
        continue;
      }
      sources_[i].decoder->Read(values, columns[i]);
      for (const uint32_t row : nulls) columns[i].SetNull(row);
    }
    return rows;
  }

  void OpenStripeOf(uint64_t row) {
    while (row >= stripe_rows_.end) {
      Require(next_stripe_ < file_.stripes.size(), kChanged);
      stripe_rows_ = {stripe_rows_.end, stripe_rows_.end + file_.stripes[next_stripe_++].rows};
    }
    next_row_ = stripe_rows_.begin;
    stripe_.emplace(file_, file_.stripes[next_stripe_ - 1]);
    row_flags_.emplace(DecoderRequest{*stripe_, *row_, row_->type, {}, Level::kTop});
    const Level level = stripe_->Has(row_->id, StreamKind::kPresent) ? Level::kNested : Level::kTop;
    for (Source& source : sources_) {
      if (source.stored == nullptr) continue;
      source.decoder = MakeDecoder({*stripe_, *source.stored, source.wanted, source.use, level});
    }
  }

  void Seek(size_t group) {
    row_flags_->Seek(group);
    for (const Source& source : sources_) {
      if (source.decoder) source.decoder->Seek(group);
    }
  }

  std::string path_;
  std::vector<RowRange> wanted_;  ///< The rows still to be read. Each range starts with a stripe or a group of rows.
  Tail file_;                     ///< Not read just to count rows.
  const StoredColumn* row_ = nullptr;
  std::optional<StripeReader> stripe_;
  std::optional<RowFlags> row_flags_;
  RowRange stripe_rows_;
  size_t next_stripe_ = 0;
  uint64_t next_row_ = 0;  ///< Where the decoders would go on.
  std::vector<Source> sources_;
};

}  // namespace

Outline ReadOutline(fs::FileSystem& files, const std::string& path, uint64_t file_size) {
  return NamingFile(path, "ORC", [&] {
    const Tail file = ReadTail(files, path, file_size);
    return Outline{StripesOf(file).Cut(path, file_size), IsTransactional(file.root.type), file.root.type};
  });
}

std::vector<Split> PlanSplits(fs::FileSystem& files, const std::string& path, uint64_t file_size) {
  Outline outline = ReadOutline(files, path, file_size);
  if (outline.has_events) {
    throw UserError(ErrorCode::kQueryFailed, "{} is a file of a transactional table, and cannot be read alone", path)
        .WithHint("use as the LOCATION the folder that holds the base_ and delta_ folders");
  }
  return std::move(outline.splits);
}

std::unique_ptr<BatchReader> MakeReader(fs::FileSystem& files, const Split& split, const FileLayout& layout,
                                        std::span<const size_t> columns, Rows rows) {
  return NamingFile(split.path, "ORC", [&] { return std::make_unique<Reader>(files, split, layout, columns, rows); });
}

std::vector<ValueRange> ReadIntegerRanges(fs::FileSystem& files, const std::string& path, uint64_t file_size,
                                          const FileLayout& layout) {
  return NamingFile(path, "ORC", [&] {
    const Tail file = ReadTail(files, path, file_size);
    const std::vector<ValueRange> by_id = IntegerRangesOf(file);
    std::vector<ValueRange> ranges(layout.columns.size());
    for (size_t column = 0; column < ranges.size(); ++column) {
      if (!layout.columns[column].type.IsIntegral()) continue;
      if (const auto field = FindColumn(file.root.type, layout, column))
        ranges[column] = by_id[file.root.children[*field].id];
    }
    return ranges;
  });
}

bool IsWrittenAs(fs::FileSystem& files, const std::string& path, uint64_t file_size, const Type& row,
                 Compression compression) {
  return NamingFile(path, "ORC", [&] {
    const Tail file = ReadTail(files, path, file_size);
    return file.compression == compression && file.root.type == row;
  });
}

}  // namespace skep::formats::orc
