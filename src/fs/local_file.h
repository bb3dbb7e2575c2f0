#pragma once

// The contents of the machine's files. Paths are native.

#include <memory>
#include <string>

#include "fs/file_system.h"

namespace skep::fs {

std::unique_ptr<InputFile> OpenLocalFile(const std::string& path);
std::unique_ptr<OutputFile> CreateLocalFile(const std::string& path);
std::unique_ptr<OutputFile> AppendToLocalFile(const std::string& path);
void CopyLocalFile(const std::string& from, const std::string& to);

/// When the entry itself was made, in nanoseconds since 1970; 0 if it is missing or the file system does not say.
int64_t BirthTime(const std::string& path);

}  // namespace skep::fs
