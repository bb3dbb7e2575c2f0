#include "cli/script_text.h"

#include <absl/strings/str_replace.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "base/byte_order_mark.h"
#include "syntax/scanning.h"
#include "text/transcoder.h"
#include "types/utf8.h"

namespace skep::cli {

bool AppendLine(std::FILE* file, std::string& text) {
  const size_t size = text.size();
  for (int c = 0; c != '\n' && (c = getc_unlocked(file)) != EOF;) text += static_cast<char>(c);
  return text.size() > size;
}

void RequireUtf8(std::string_view statement, bool is_sql) {
  if (IsValidUtf8(statement)) return;
  for (size_t i = 0, quote_end = 0; i < statement.size();) {
    const std::string_view rest = statement.substr(i);
    if (is_sql && i >= quote_end) {
      quote_end = i + syntax::ScanQuoted(rest).length;
      i += syntax::CommentLength(rest);
      if (syntax::CommentLength(rest) > 0) continue;
    }
    const auto begin = static_cast<uint32_t>(i);
    NextCodePoint(statement, i);
    if (IsValidUtf8(statement.substr(begin, i - begin))) continue;
    throw UserError(ErrorCode::kGeneric, SourceSpan{begin, begin + 1}, "the script has bytes that are not UTF-8")
        .WithHint("name its encoding, as in `--encoding GBK`, or save it as UTF-8");
  }
}

std::string Decode(std::string text, const std::optional<std::string>& encoding) {
  if (!encoding) return text;
  Transcoder decode(Transcoder::Direction::kDecode, /*is_strict=*/false);
  text = decode(text, *encoding);
  if (decode.has_replaced()) throw UserError(ErrorCode::kGeneric, "the script has bytes that are not {}", *encoding);
  return text;
}

std::string DecodeScript(std::string bytes, const std::optional<std::string>& encoding) {
  return absl::StrReplaceAll(WithoutByteOrderMark(Decode(std::move(bytes), encoding)), {{"\r\n", "\n"}, {"\r", "\n"}});
}

std::string ReadScript(const std::string& path, const std::optional<std::string>& encoding, ErrorCode code) {
  std::string text;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  while (file && AppendLine(file.get(), text)) {
  }
  if (!file || std::ferror(file.get()) != 0) throw UserError(code, "cannot read {}: {}", path, std::strerror(errno));
  return DecodeScript(std::move(text), encoding);
}

}  // namespace skep::cli
