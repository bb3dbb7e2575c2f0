#include "formats/orc/orc_format.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/strings.h"
#include "formats/orc/reader.h"
#include "formats/orc/writer.h"

namespace skep::formats {
namespace {

class OrcFormat final : public FileFormat {
 public:
  explicit OrcFormat(const FileLayout& layout) : layout_(layout), row_(Type::Struct(layout.columns)) {}

  std::vector<Split> Plan(fs::FileSystem& files, const std::string& path, uint64_t file_size) const override {
    return orc::PlanSplits(files, path, file_size);
  }

  std::unique_ptr<BatchReader> Open(fs::FileSystem& files, const Split& split,
                                    std::span<const size_t> columns) const override {
    return orc::MakeReader(files, split, layout_, columns);
  }

  std::unique_ptr<BatchWriter> Create(std::unique_ptr<fs::OutputFile> file) const override {
    return orc::MakeWriter(row_, ChosenCompression(), std::move(file));
  }

  std::vector<ValueRange> IntegerRanges(fs::FileSystem& files, const std::string& path,
                                        uint64_t file_size) const override {
    return orc::ReadIntegerRanges(files, path, file_size, layout_);
  }

  bool CanSkip() const override { return true; }

  bool CanAdopt(fs::FileSystem& files, const std::string& path, uint64_t file_size) const override {
    return orc::IsWrittenAs(files, path, file_size, row_, ChosenCompression());
  }

 private:
  /// Only writing depends on the property: a file says how it is compressed.
  orc::Compression ChosenCompression() const {
    static constexpr std::array<std::string_view, 6> kNames{"NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"};
    const std::string_view name = GetText(layout_.properties, "orc.compress", "ZLIB");
    const auto* found = std::ranges::find(kNames, ToUpper(name));
    if (found == kNames.end()) {
      throw UserError(ErrorCode::kQueryFailed, "the table's orc.compress is '{}', which is not a codec", name)
          .WithHint("set it to NONE, ZLIB, SNAPPY, LZ4 or ZSTD");
    }
    return static_cast<orc::Compression>(found - kNames.begin());
  }

  FileLayout layout_;
  Type row_;
};

}  // namespace

std::unique_ptr<FileFormat> MakeOrcFormat(const FileLayout& layout) { return std::make_unique<OrcFormat>(layout); }

}  // namespace skep::formats
