#include "formats/orc/column_decoder.h"

#include "batch/column.h"
#include "formats/orc/conversion.h"

namespace skep::formats::orc {
namespace {

/// For a column whose type has changed since the file was written.
class ConvertingDecoder final : public ColumnDecoder {
 public:
  explicit ConvertingDecoder(const DecoderRequest& request)
      : stored_(request.stored.type),
        decoder_(MakeDecoder({request.stripe, request.stored, stored_, request.use, Level::kNested})) {}

  void Read(Positions rows, ColumnWriter& out) override {
    Column column(stored_, rows.size());
    ColumnWriter writer = column.Writer();
    decoder_->Read(FirstRows(rows.size()), writer);
    const ColumnView view = column.View(rows.size());
    for (size_t i = 0; i < rows.size(); ++i) out.SetValue(rows[i], Convert(view.GetValue(i), stored_, out.type()));
  }

  void Seek(size_t group) override { decoder_->Seek(group); }

 private:
  Type stored_;
  std::unique_ptr<ColumnDecoder> decoder_;
};

}  // namespace

std::unique_ptr<ColumnDecoder> MakeDecoder(const DecoderRequest& request) {
  const Type& stored = request.stored.type;
  const Type& wanted = request.wanted;
  if (stored.IsNested() || wanted.IsNested()) return MakeNestedDecoder(request);
  if ((stored.IsText() && wanted.HoldsBytes()) || (stored == wanted && stored.HoldsBytes())) {
    return MakeStringDecoder(request);
  }
  if (stored == wanted) return MakeScalarDecoder(request);
  if (!CanConvert(stored, wanted)) throw Mismatch(stored, wanted);
  return std::make_unique<ConvertingDecoder>(request);
}

NullableDecoder::NullableDecoder(const DecoderRequest& request) : stripe_(request.stripe), id_(request.stored.id) {
  if (stripe_.Has(id_, StreamKind::kPresent)) present_.emplace(stripe_.Open(id_, StreamKind::kPresent));
}

NullableDecoder::Rows NullableDecoder::SortOut(Positions rows) {
  if (!present_) return {rows};
  asked_ = rows;
  flags_.resize(rows.size());
  present_->Read(flags_);
  if (std::memchr(flags_.data(), 0, rows.size()) == nullptr) return {rows};
  constexpr size_t kSlack = 16;
  value_rows_.resize(rows.size() + kSlack);
  null_rows_.resize(rows.size() + kSlack);
  const size_t values = SortByFlag(rows, flags_.data(), value_rows_.data(), null_rows_.data());
  return {{value_rows_.data(), values}, {null_rows_.data(), rows.size() - values}};
}

void NullableDecoder::Read(Positions rows, ColumnWriter& out) {
  const auto [values, nulls] = SortOut(rows);
  if (!values.empty()) ReadValues(values, out);
  for (const uint32_t row : nulls) out.SetNull(row);
}

void NullableDecoder::Seek(size_t group) {
  Bookmark bookmark(stripe_.IndexEntry(id_, group));
  if (present_) present_->Seek(bookmark);
  SeekValues(bookmark);
  for (const auto& child : children_) {
    if (child) child->Seek(group);
  }
}

}  // namespace skep::formats::orc
