#include "formats/orc/writer.h"

#include "formats/gathering_file.h"
#include "formats/orc/column_encoder.h"
#include "formats/orc/footer.h"

namespace skep::formats::orc {
namespace {

// Stripes are small by Hive's standards, so that the same memory serves again and readers have pieces to share out.
constexpr size_t kStripeBytes = size_t{16} << 20;
constexpr size_t kStripeRows = size_t{512} << 10;

class Writer final : public BatchWriter {
 public:
  Writer(const Type& row, Compression compression, std::unique_ptr<fs::OutputFile> file)
      : file_(std::move(file)), footer_(row, compression) {
    for (const Field& column : row.fields()) encoders_.push_back(MakeEncoder(column.type, CodecOf(compression)));
    file_.Append(kMagic);
  }

  void Append(std::span<const ColumnView> columns, size_t rows) override {
    for (size_t i = 0; i < encoders_.size(); ++i) encoders_[i]->Append(columns[i], FirstRows(rows));
    rows_ += rows;
    buffered_bytes_ = 0;
    for (const auto& encoder : encoders_) buffered_bytes_ += encoder->BufferedBytes();
    if (rows_ >= kStripeRows || buffered_bytes_ >= kStripeBytes) WriteStripe();
  }

  size_t BufferedBytes() const override { return buffered_bytes_; }

  void Flush() override {
    WriteStripe();
    for (const auto& encoder : encoders_) encoder->Release();
    file_.Release();
  }

  void Finish() override {
    WriteStripe();
    file_.Append(footer_.Finish());
    Flush();
  }

 private:
  void WriteStripe() {
    if (rows_ == 0) return;
    EncodedStripe stripe(1);
    stripe[0].statistics.values = rows_;
    for (const auto& encoder : encoders_) encoder->FinishStripe(stripe);
    for (const EncodedColumn& column : stripe) {
      for (const EncodedColumn::Part& stream : column.streams) {
        for (const StreamBytes::Part& part : stream.bytes.parts) file_.Append(part.view());
      }
    }
    file_.Append(footer_.AddStripe(stripe));
    rows_ = 0;
    buffered_bytes_ = 0;
  }

  GatheringFile file_;
  FooterBuilder footer_;  ///< Comes before the encoders because it is what refuses a type that ORC lacks.
  std::vector<std::unique_ptr<ColumnEncoder>> encoders_;
  size_t rows_ = 0;
  size_t buffered_bytes_ = 0;
};

}  // namespace

std::unique_ptr<BatchWriter> MakeWriter(const Type& row, Compression compression,
                                        std::unique_ptr<fs::OutputFile> file) {
  return std::make_unique<Writer>(row, compression, std::move(file));
}

}  // namespace skep::formats::orc
