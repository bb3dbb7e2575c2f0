#include "transfer/import_values.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "transfer/delimiters.h"
#include "transfer/tables.h"
#include "types/text.h"

namespace skep::transfer {
namespace {

using database::ColumnKind;
using enum ColumnKind;

TypeKind FileTypeOf(const database::Column& column) {
  switch (column.kind) {
    case kBoolean:
      return TypeKind::kBoolean;
    case kTinyInt:
    case kInt:
      return TypeKind::kInt;
    case kBits:
    case kBigInt:
    case kDate:
    case kTime:
    case kTimestamp:
      return TypeKind::kBigint;
    case kFloat:
      return TypeKind::kFloat;
    case kDouble:
      return TypeKind::kDouble;
    case kBinary:
      return TypeKind::kBinary;
    default:
      return TypeKind::kString;
  }
}

ColumnKind KindOfJavaType(std::string_view name) {
  constexpr auto kKinds = std::to_array<std::pair<std::string_view, ColumnKind>>({{"String", kText},
                                                                                  {"Integer", kInt},
                                                                                  {"Long", kBigInt},
                                                                                  {"Float", kFloat},
                                                                                  {"Double", kDouble},
                                                                                  {"Boolean", kBoolean},
                                                                                  {"BigDecimal", kDecimal},
                                                                                  {"Date", kDate},
                                                                                  {"Timestamp", kTimestamp}});
  for (const auto& [known, kind] : kKinds) {
    if (name.substr(name.rfind('.') + 1) == known) return kind;
  }
  throw NotSupported(fmt::format("the type {} in --map-column-java", name));
}

/// Without the zeros that end a fraction, nor its point if nothing is left.
std::string_view TrimFraction(std::string_view time) {
  if (time.find('.') == time.npos) return time;
  time = time.substr(0, time.find_last_not_of('0') + 1);
  return time.ends_with('.') ? time.substr(0, time.size() - 1) : time;
}

/// java.sql.Timestamp always has a fraction, and no zone.
std::string_view PrintTimestamp(std::string_view text, std::string& buffer) {
  constexpr size_t kWholeSeconds = std::string_view("2024-01-31 23:59:59").size();
  if (text.size() < kWholeSeconds || text.ends_with(" BC")) return text;
  text = TrimFraction(text.substr(0, text.find_first_of("+-", kWholeSeconds)));
  if (text.size() > kWholeSeconds) return text;
  return buffer.assign(text).append(".0");
}

std::string_view PrintReal(ColumnKind kind, std::string_view text, std::string& buffer) {
  buffer.clear();
  if (kind == kFloat) {
    if (const std::optional<float> number = ParseFloat(text)) AppendFloat(buffer, *number);
  } else if (const std::optional<double> number = ParseDouble(text)) {
    AppendDouble(buffer, *number);
  }
  return buffer.empty() ? text : buffer;
}

}  // namespace

ImportValues::ImportValues(Context& context, std::vector<database::Column> columns)
    : context_(context), columns_(std::move(columns)) {
  const Flags& flags = context.flags;
  for (const database::Column& column : columns_) file_types_.emplace_back(FileTypeOf(column));
  for (const auto& [name, java_type] : flags.Pairs("map-column-java")) {
    const size_t position = RequireColumn(columns_, name, "map-column-java");
    const ColumnKind kind = KindOfJavaType(java_type);
    file_types_[position] = FileTypeOf({.kind = kind});
    // As strings, times keep their form.
    if (kind != kText || !IsTemporal(columns_[position].kind)) columns_[position].kind = kind;
  }
  flags.RefuseBoth("hive-drop-import-delims", "hive-delims-replacement");
  if (flags.Has("hive-drop-import-delims") || flags.Has("hive-delims-replacement")) {
    delimiter_replacement_ = UnescapeJava(flags.Text("hive-delims-replacement"));
  }
}

database::Field ImportValues::Print(size_t column, std::string_view text, std::string& buffer) const {
  switch (const ColumnKind kind = columns_[column].kind) {
    case kText:
      return delimiter_replacement_ ? WithoutDelimiters(text, buffer) : text;
    case kBoolean:
      return PrintBoolean(column, text);
    case kTinyInt:
    case kInt:
    case kBigInt:
    case kDecimal:
      while (text.size() > 1 && text[0] == '0' && text[1] != '.') text.remove_prefix(1);  // MySQL's ZEROFILL.
      return text;
    case kFloat:
    case kDouble:
      return PrintReal(kind, text, buffer);
    case kTime:
      return TrimFraction(text);
    case kDate:
    case kTimestamp:
      if (text.starts_with("0000-00-00")) return PrintZeroDate(column);
      return kind == kDate ? text.substr(0, text.ends_with(" BC") ? text.npos : text.find(' '))
                           : PrintTimestamp(text, buffer);
    case kBinary:
      return buffer = fmt::format(
                 "{:02x}", fmt::join(std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()), " "));
    default:
      return text;
  }
}

std::string_view ImportValues::PrintBoolean(size_t column, std::string_view text) const {
  // Words come from a text column that --map-column-java makes a boolean.
  if (text == "0" || text.find_first_of("fFnN") == 0) return "false";
  if (text.find_first_of("tTyY") == 0) return "true";
  if (text != "1" && !has_warned_.exchange(true)) {
    context_.console.Warning(fmt::format(
        "column `{}` holds {}, which Sqoop imports as a boolean; tinyInt1isBit=false in the URL keeps the number",
        columns_[column].name, text));
  }
  return text.starts_with('-') && text != "-1" ? "false" : "true";
}

database::Field ImportValues::PrintZeroDate(size_t column) const {
  const std::string choice = ToLower(GetText(context_.address.parameters, "zeroDateTimeBehavior"));
  if (choice == "converttonull" || choice == "convert_to_null") return std::nullopt;
  if (choice == "round") return columns_[column].kind == kDate ? "0001-01-01" : "0001-01-01 00:00:00.0";
  throw Failure("column `{}` holds 0000-00-00, which is no date", columns_[column].name)
      .WithHint("add zeroDateTimeBehavior=convertToNull to the URL");
}

std::string_view ImportValues::WithoutDelimiters(std::string_view text, std::string& buffer) const {
  const auto is_delimiter = [](char c) { return c == '\n' || c == '\r' || c == '\1'; };
  if (std::ranges::none_of(text, is_delimiter)) return text;
  buffer.clear();
  for (const char& c : text) buffer += is_delimiter(c) ? *delimiter_replacement_ : std::string_view(&c, 1);
  return buffer;
}

}  // namespace skep::transfer
