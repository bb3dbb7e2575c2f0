#pragma once

// The machine's own files. Failures throw a UserError that names the path.

#include <cstddef>
#include <string>
#include <string_view>

#include "flow/model.h"

namespace skep::flow {

/// Refuses a file of more than `limit` bytes.
std::string ReadFile(const std::string& path, size_t limit);
/// Replaces the file, or makes it and the folders above it.
void WriteFile(const std::string& path, std::string_view bytes);
void RemoveFolder(const std::string& path);

/// Adds a line that starts with the time.
void AppendToLog(const std::string& path, std::string_view line);
/// A log that does not exist yet is empty. A negative `offset` counts from the end.
LogPiece ReadLogFile(const std::string& path, int64_t offset, int64_t length);

}  // namespace skep::flow
