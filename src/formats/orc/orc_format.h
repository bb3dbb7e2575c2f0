#pragma once

#include <memory>

#include "formats/file_format.h"

namespace skep::formats {

/// Apache ORC, read and written by Skep's own code.
std::unique_ptr<FileFormat> MakeOrcFormat(const FileLayout& layout);

}  // namespace skep::formats
