// One JSON object a line.

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "formats/text/field_text.h"
#include "formats/text/json_values.h"
#include "formats/text/serdes.h"
#include "json/member_finder.h"

namespace skep::formats {
namespace {

using json::TokenKind;

class JsonDecoder final : public LineDecoder {
 public:
  JsonDecoder(const JsonSyntax& syntax, const std::vector<Field>& fields, std::span<const size_t> columns,
              bool ignores_malformed)
      : syntax_(syntax),
        fields_(fields),
        columns_(columns.begin(), columns.end()),
        ignores_malformed_(ignores_malformed),
        finder_(columns.size(), [this](std::string_view name) -> std::optional<size_t> {
          const auto found = std::ranges::find(columns_, syntax_.FieldNamed(fields_, name));
          return found == columns_.end() ? std::nullopt : std::optional<size_t>(found - columns_.begin());
        }) {}

  void Decode(const LineIndex& lines, std::span<ColumnWriter> columns, BadValues& bad) override {
    for (size_t row = 0; row < lines.size(); ++row) {
      try {
        DecodeLine(lines.LineText(row), row, columns, bad);
      } catch (const UserError& error) {
        throw LineError(error, row);
      }
    }
  }

 private:
  void DecodeLine(std::string_view line, size_t row, std::span<ColumnWriter> columns, BadValues& bad) {
    if (finder_.Find(line)) [[likely]] {
      for (size_t i = 0; i < columns.size(); ++i) Store(finder_.found()[i], row, columns[i], i, bad);
    } else if (ignores_malformed_ || Trim(line).empty()) {
      for (ColumnWriter& column : columns) column.SetNull(row);
      if (!Trim(line).empty()) bad.AddLine("could not be parsed as JSON and read as NULLs", row, line);
    } else {
      throw UserError(ErrorCode::kQueryFailed, "{:?} is not a JSON object", line.substr(0, 80))
          .WithHint(
              "each line must hold one whole object; to read other lines as NULLs, give the table the SerDe "
              "property 'ignore.malformed.json'='true'");
    }
  }

  template <typename Integer>
  static bool StoreInteger(const json::Token& token, size_t row, ColumnWriter& out) {
    const std::optional<Integer> value = ParsePaddedInteger<Integer>(token.text);
    if (value) out.Set(row, *value);
    return value.has_value();
  }

  void Store(const json::Token& token, size_t row, ColumnWriter& out, size_t column, BadValues& bad) {
    const TypeKind kind = out.type().kind();
    if (token.kind == TokenKind::kPlainString && kind == TypeKind::kString) {
      return out.Set(row, StringRef::FromPadded(token.text.data(), token.text.size()));
    }
    if (token.kind == TokenKind::kInteger && ((kind == TypeKind::kInt && StoreInteger<int32_t>(token, row, out)) ||
                                              (kind == TypeKind::kBigint && StoreInteger<int64_t>(token, row, out)))) {
      return;
    }
    StoreConverted(token, row, out, column, bad);
  }

  [[gnu::noinline]] void StoreConverted(const json::Token& token, size_t row, ColumnWriter& out, size_t column,
                                        BadValues& bad) {
    try {
      const json::Node scalar{.value = token};
      bool has_loss = false;
      out.SetValue(row, syntax_.Parse(token.is_nested() ? *document_.Parse(token.text) : scalar, out.type(), has_loss));
      if (has_loss) bad.AddField(columns_[column], row, token.text);
    } catch (const UserError& error) {
      throw UserError(error.code(), "`{}`: {}", fields_[columns_[column]].name, error.what());
    }
  }

  const JsonSyntax& syntax_;
  const std::vector<Field>& fields_;
  std::vector<size_t> columns_;
  bool ignores_malformed_;
  json::MemberFinder finder_;
  json::Document document_;
};

class JsonSerde final : public LineSerde {
 public:
  explicit JsonSerde(const FileLayout& layout)
      : syntax_(layout.properties),
        row_type_(Type::Struct(layout.columns)),
        ignores_malformed_(GetBool(layout.properties, "ignore.malformed.json", false)) {
    for (const Field& column : layout.columns) {
      std::string& lead = leads_.emplace_back(leads_.empty() ? "" : ",");
      json::AppendQuoted(lead, syntax_.MemberName(column));
      lead += ':';
    }
  }

  std::unique_ptr<LineDecoder> MakeDecoder(std::span<const size_t> columns) const override {
    return std::make_unique<JsonDecoder>(syntax_, row_type_.fields(), columns, ignores_malformed_);
  }

  void Encode(std::span<const ColumnView> columns, size_t row, std::string& out) const override {
    out += '{';
    for (size_t i = 0; i < columns.size(); ++i) {
      const ColumnView& column = columns[i];
      out += leads_[i];
      if (column.type.kind() == TypeKind::kString && !column.IsNull(row)) {
        json::AppendQuoted(out, column.Get<std::string_view>(row));
      } else if (column.type.kind() == TypeKind::kInt && !column.IsNull(row)) {
        AppendInteger(out, column.Get<int32_t>(row));
      } else if (column.type.kind() == TypeKind::kBigint && !column.IsNull(row)) {
        AppendInteger(out, column.Get<int64_t>(row));
      } else {
        syntax_.Append(out, column.GetValue(row), column.type);
      }
    }
    out += '}';
  }

 private:
  JsonSyntax syntax_;
  Type row_type_;
  std::vector<std::string> leads_;  ///< What stands before each column's value.
  bool ignores_malformed_;
};

}  // namespace

std::unique_ptr<LineSerde> MakeJsonSerde(const FileLayout& layout) { return std::make_unique<JsonSerde>(layout); }

}  // namespace skep::formats
