#include "formats/text/text_format.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "formats/compression/hadoop_codec.h"
#include "formats/damage.h"
#include "formats/text/line_reader.h"
#include "fs/path.h"

namespace skep::formats {
namespace {

/// Small enough that threads finish together, large enough that opening one costs nothing.
constexpr uint64_t kSplitBytes = uint64_t{8} << 20;
constexpr size_t kWriteBytes = size_t{1} << 20;
constexpr uint64_t kGuessedLineBytes = 40;

void SkipLines(LineReader& reader, size_t count) {
  while (count > 0 && reader.Next(std::min(count, kBatchRows))) count -= reader.lines().size();
}

class TextReader final : public SerdeReader {
 public:
  TextReader(const FileFormat& format, fs::FileSystem& files, const Split& split, const LineSerde& serde,
             std::span<const size_t> columns, const std::string& line_end)
      : SerdeReader(format, "text", files, split, serde.MakeDecoder(columns)),
        lines_(files, split, serde.delimiter(), line_end) {}

  /// Reads only the lines from `begin` and before `end`.
  void KeepLines(uint64_t begin, uint64_t end) {
    SkipLines(lines_, begin);
    lines_left_ = end - std::min(begin, end);
  }

  uint64_t OffsetOf(size_t row) const override { return lines_.OffsetOf(row); }

 private:
  const LineIndex* NextLines() override {
    if (lines_left_ == 0 || !lines_.Next(std::min<uint64_t>(lines_left_, kBatchRows))) return nullptr;
    lines_left_ -= lines_.lines().size();
    return &lines_.lines();
  }

  LineReader lines_;
  uint64_t lines_left_ = UINT64_MAX;
};

class TextWriter final : public BatchWriter {
 public:
  TextWriter(std::unique_ptr<fs::OutputFile> file, const HadoopCodec* codec, const LineSerde& serde, std::string header,
             std::string footer, bool ends_lines)
      : file_(std::move(file)),
        codec_(codec),
        serde_(serde),
        buffer_(std::move(header)),
        footer_(std::move(footer)),
        ends_lines_(ends_lines) {}

  void Append(std::span<const ColumnView> columns, size_t rows) override {
    for (size_t row = 0; row < rows; ++row) {
      serde_.Encode(columns, row, buffer_);
      if (ends_lines_) buffer_ += '\n';
    }
    if (buffer_.size() >= kWriteBytes) WriteBuffer();
  }

  size_t BufferedBytes() const override { return buffer_.capacity(); }

  void Flush() override {
    if (!buffer_.empty()) WriteBuffer();
    buffer_.shrink_to_fit();
  }

  void Finish() override {
    buffer_ += footer_;
    // Hadoop cannot read a compressed file of no bytes, which an empty bucket would be.
    WriteBuffer(/*is_last=*/true);
    Flush();
  }

 private:
  void WriteBuffer(bool is_last = false) {
    std::string compressed;
    if (codec_ != nullptr) codec_->Append(compressed, buffer_, !has_written_, is_last);
    has_written_ = true;
    file_->Append(codec_ != nullptr ? compressed : buffer_);
    buffer_.clear();
  }

  std::unique_ptr<fs::OutputFile> file_;
  const HadoopCodec* codec_;
  const LineSerde& serde_;
  std::string buffer_;
  std::string footer_;
  bool ends_lines_;
  bool has_written_ = false;
};

size_t LineCount(const Properties& properties, std::string_view key) {
  constexpr int64_t kMost = 1'000'000;
  const int64_t count = GetInteger(properties, key, 0);
  if (count > kMost) throw UserError(ErrorCode::kStatementFailed, "`{}` must be at most {}", key, kMost);
  return std::max<int64_t>(count, 0);
}

class TextFormat final : public FileFormat {
 public:
  TextFormat(const FileLayout& layout, std::unique_ptr<LineSerde> serde)
      : properties_(layout.properties),
        serde_(std::move(serde)),
        line_end_(GetText(layout.properties, "textinputformat.record.delimiter")),
        ends_lines_(!layout.output_format.ends_with(".HiveBinaryOutputFormat")),
        header_lines_(LineCount(layout.properties, "skip.header.line.count")),
        footer_lines_(LineCount(layout.properties, "skip.footer.line.count")) {
    if (serde_->is_binary()) throw NotSupported(fmt::format("{} in a text file", layout.serde));
    // Rows must not take the place of the lines that readers skip.
    if (header_lines_ == 0) return;
    for (const Field& column : layout.columns) {
      if (!header_.empty()) header_ += serde_->name_separator();
      header_ += column.name;
    }
    header_.append(header_lines_, '\n');
  }

  std::vector<Split> Plan(fs::FileSystem& files, const std::string& path, uint64_t file_size) const override {
    constexpr uint64_t kGuessedRatio = 4;
    if (fs::IsLzoIndex(path)) return {};
    if (IsOneSplit(path)) {
      return {{path, file_size, 0, file_size, (file_size * kGuessedRatio / kGuessedLineBytes) + 1}};
    }
    Split whole{.path = path, .file_size = file_size, .size = file_size};
    if (footer_lines_ > 0) whole.file_size = FooterOffset(files, whole);
    uint64_t offset = header_lines_ > 0 ? OffsetAfterHeader(files, whole) : 0;
    const uint64_t line_bytes = TypicalLineBytes(files, whole);
    std::vector<Split> splits;
    for (; offset < whole.file_size; offset += kSplitBytes) {
      const uint64_t size = std::min(kSplitBytes, whole.file_size - offset);
      splits.push_back({path, whole.file_size, offset, size, (size / line_bytes) + 1});
    }
    return splits;
  }

  std::unique_ptr<BatchReader> Open(fs::FileSystem& files, const Split& split,
                                    std::span<const size_t> columns) const override {
    return NamingFile(split.path, "text", [&] {
      auto reader = std::make_unique<TextReader>(*this, files, split, *serde_, columns, line_end_);
      // Other splits have no header or footer in them. Finding the footer of this one takes a pass of its own.
      if (IsOneSplit(split.path)) {
        const uint64_t lines = footer_lines_ > 0 ? CountLines(files, split) : UINT64_MAX;
        reader->KeepLines(header_lines_, lines - std::min<uint64_t>(lines, footer_lines_));
      }
      return reader;
    });
  }

  std::unique_ptr<BatchWriter> Create(std::unique_ptr<fs::OutputFile> file) const override {
    return std::make_unique<TextWriter>(std::move(file), HadoopCodec::ForOutput(properties_), *serde_, header_,
                                        std::string(footer_lines_, '\n'), ends_lines_);
  }

  std::string_view extension() const override {
    const HadoopCodec* codec = HadoopCodec::ForOutput(properties_);
    return codec != nullptr ? codec->extension : "";
  }

  std::string PlaceOf(fs::FileSystem& files, const Split& split, uint64_t row) const override {
    const uint64_t lines_before =
        split.offset == 0 ? header_lines_ : CountLines(files, {split.path, split.file_size, 0, split.offset});
    return fmt::format("line {} of {}", lines_before + row + 1, split.path);
  }

 private:
  bool IsOneSplit(const std::string& path) const { return !line_end_.empty() || HadoopCodec::OfFile(path) != nullptr; }

  uint64_t CountLines(fs::FileSystem& files, const Split& split) const {
    uint64_t count = 0;
    for (LineReader reader(files, split, '\n', line_end_); reader.Next();) count += reader.lines().size();
    return count;
  }

  uint64_t OffsetAfterHeader(fs::FileSystem& files, const Split& whole) const {
    LineReader reader(files, whole, '\n');
    SkipLines(reader, header_lines_);
    return reader.end_offset();
  }

  /// Reads ever longer tails of the file until one holds the footer.
  uint64_t FooterOffset(fs::FileSystem& files, Split tail) const {
    for (uint64_t size = 4096;; size *= 4) {
      tail.size = std::min(size, tail.file_size);
      tail.offset = tail.file_size - tail.size;
      std::deque<uint64_t> starts;
      for (LineReader reader(files, tail, '\n'); reader.Next();) {
        for (size_t row = 0; row < reader.lines().size(); ++row) starts.push_back(reader.OffsetOf(row));
      }
      if (starts.size() >= footer_lines_) return starts[starts.size() - footer_lines_];
      if (tail.offset == 0) return 0;
    }
  }

  /// Only large files are sampled: for the rest a guess is as useful, and there may be very many.
  static uint64_t TypicalLineBytes(fs::FileSystem& files, const Split& whole) {
    if (whole.file_size < kSplitBytes / 8) return kGuessedLineBytes;
    LineReader reader(files, whole, '\n');
    return reader.Next() ? reader.end_offset() / reader.lines().size() : kGuessedLineBytes;
  }

  Properties properties_;
  std::unique_ptr<LineSerde> serde_;
  std::string line_end_;  ///< For reading only, as in Hive. Empty for the usual ones.
  bool ends_lines_;       ///< When writing.
  size_t header_lines_;
  size_t footer_lines_;
  std::string header_;
};

}  // namespace

std::unique_ptr<FileFormat> MakeTextFormat(const FileLayout& layout, std::unique_ptr<LineSerde> serde) {
  return std::make_unique<TextFormat>(layout, std::move(serde));
}

}  // namespace skep::formats
