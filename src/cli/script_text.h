#pragma once

// How scripts are read, by `hive` and `beeline` alike.

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"

namespace skep::cli {

/// Appends one line with its newline. False at the end of the file.
bool AppendLine(std::FILE* file, std::string& text);

/// Text in `encoding`, as UTF-8. Throws if it does not convert.
std::string Decode(std::string text, const std::optional<std::string>& encoding);

/// The same for a whole file, without its byte order mark. As in Java, CR and CRLF end a line as LF does.
std::string DecodeScript(std::string bytes, const std::optional<std::string>& encoding);

/// A native file, decoded. Throws a UserError with `code` if it cannot be read.
std::string ReadScript(const std::string& path, const std::optional<std::string>& encoding,
                       ErrorCode code = ErrorCode::kStatementFailed);

/// Throws at the first byte outside comments that is not UTF-8: in a string it would silently match nothing.
void RequireUtf8(std::string_view statement, bool is_sql);

}  // namespace skep::cli
