#include "transfer/export_text.h"

#include <algorithm>
#include <charconv>

#include "base/counted.h"
#include "formats/damage.h"
#include "formats/text/line_reader.h"
#include "fs/path.h"

namespace skep::transfer {
namespace {

using database::ColumnKind;

constexpr std::string_view kUsualSeparators = "\1\t,|;";

/// Sqoop's form of a binary value: `00 ff 41`.
bool ParseHexPairs(std::string_view text, std::string& bytes) {
  bytes.clear();
  for (size_t i = 0; i < text.size(); i += 3) {
    const std::string_view pair = text.substr(i, text.find(' ', i) - i);
    uint8_t byte = 0;
    if (pair.size() != 2 || std::from_chars(pair.begin(), pair.end(), byte, 16).ptr != pair.end()) return false;
    bytes += static_cast<char>(byte);
  }
  return true;
}

/// A separator that would cut the line into `wanted` fields, or at least come nearer to that than `found`.
std::optional<char> BetterSeparator(std::string_view line, size_t found, size_t wanted) {
  for (const char separator : kUsualSeparators) {
    const size_t count = std::ranges::count(line, separator) + 1;
    const bool is_control = separator < ' ';
    if (found != wanted && (count == wanted ? count > 1 : count > found && (is_control || count < wanted)))
      return separator;
  }
  return std::nullopt;
}

}  // namespace

TextExport::TextExport(Context& context, RowSender& sender)
    : context_(context), sender_(sender), delimiters_(Delimiters::ForReading(context.flags)) {}

void TextExport::Send(const fs::FileInfo& file) {
  path_ = fs::DisplayPath(file.path);
  width_ = 0;
  const auto reading = [&](auto step) { return formats::NamingFile(path_, "text", step); };
  formats::LineReader reader =
      reading([&] { return formats::LineReader(*context_.session.files, {file.path, file.size, 0, file.size}, '\n'); });
  for (uint64_t number = 0; reading([&] { return reader.Next(); });) {
    for (size_t row = 0; row < reader.lines().size(); ++row) SendLine(reader.lines().LineText(row), ++number);
  }
}

void TextExport::SendLine(std::string_view line, uint64_t number) {
  const bool is_blank = line.find_first_not_of(' ') == line.npos && line.find(delimiters_.separator) == line.npos;
  if (is_blank && sender_.columns().size() > 1) return;
  if (!delimiters_.Split(line, unescaped_, texts_)) {
    throw Failure("line {} of {} leaves a quote open: {:?}", number, path_, line.substr(0, 80))
        .WithHint("a field cannot hold a line break; export such rows from Parquet or ORC");
  }
  if (width_ == 0) SettleWidth(line, number);
  if (texts_.size() != width_) RefuseWidth(line, number, fmt::format("the lines before it have {}", width_));
  for (size_t i = 0; i < fields_.size(); ++i) fields_[i] = ValueOf(i, number);
  sender_.Add(fields_, number);
}

/// Scripts count on Sqoop to fill only the first columns, and to drop what --columns leaves out. So lines may have
/// another width than the table, as long as they agree and no other separator explains it.
void TextExport::SettleWidth(std::string_view line, uint64_t number) {
  const std::vector<database::Column>& columns = sender_.columns();
  width_ = texts_.size();
  if (width_ != columns.size()) {
    const bool drops_values = width_ > columns.size() && !context_.flags.Has("columns") &&
                              (width_ > columns.size() + 1 || !texts_.back().empty());
    const std::string expected = fmt::format("{} takes {}", sender_.table(), columns.size());
    if (width_ == 1 || drops_values || (width_ < columns.size() && BetterSeparator(line, width_, columns.size()))) {
      RefuseWidth(line, number, expected);
    }
    if (!std::exchange(has_warned_, true)) {
      context_.console.Warning(fmt::format("the lines of {} have {} fields, and {}", path_, width_, expected));
    }
  }
  fields_.resize(std::min(width_, columns.size()));
  bytes_.resize(fields_.size());
  sender_.Begin({columns.begin(), columns.begin() + std::ssize(fields_)}, "line", path_);
}

void TextExport::RefuseWidth(std::string_view line, uint64_t number, std::string_view expected) const {
  const std::optional<char> better = BetterSeparator(line, texts_.size(), sender_.columns().size());
  throw Failure("line {} of {} has {} when cut at {}, and {}: {:?}", number, path_, Counted(texts_.size(), "field"),
                SpellDelimiter(delimiters_.separator), expected, line.substr(0, 80))
      .WithHint(better ? "add --input-fields-terminated-by " + SpellDelimiter(*better)
                       : "check --input-fields-terminated-by and --columns, and whether a value holds the separator");
}

database::Field TextExport::ValueOf(size_t column, uint64_t number) {
  const std::string_view text = texts_[column];
  const database::Column& target = sender_.columns()[column];
  const auto& null_text = target.kind == ColumnKind::kText ? delimiters_.null_string : delimiters_.null_non_string;
  if (null_text ? text == *null_text : text == "null" || text == "\\N") return std::nullopt;
  if (target.kind != ColumnKind::kBinary) return text;
  if (ParseHexPairs(text, bytes_[column])) return bytes_[column];
  throw Failure("{}: column `{}` takes bytes written as `00 ff 41`, not {:?}", sender_.PlaceOf(number), target.name,
                text.substr(0, 80))
      .WithHint("--hcatalog-table exports a table's BINARY columns");
}

}  // namespace skep::transfer
