#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fs/file_system.h"

namespace skep::fs {

/// The files that hold the rows of the table or partition at `location`, in name order, empty ones included. Looks into
/// subfolders and skips hidden names. A location that is a file is its own only data file; a missing one has none.
std::vector<FileInfo> ListDataFiles(FileSystem& files, const std::string& location);

/// The existing entries that match a Hadoop pattern (`*`, `?`, `[a-c]`, `[^a]`, `{a,b}`, `\x`), in name order.
std::vector<FileInfo> Glob(FileSystem& files, const std::string& pattern);

/// The nearest entry at or above `path` that exists.
FileInfo NearestExisting(FileSystem& files, std::string path);

/// The one name that all names of a place share. Unless it is remote, that is on the machine and has no link in it.
std::string TrueName(FileSystem& files, const std::string& path);

struct TreeCopy {
  FileInfo from;
  std::string to;
};

/// Copies each file, or folder with all that it holds, to its new name. Several files are under way at once.
void CopyTrees(FileSystem& files, const std::vector<TreeCopy>& trees);

/// Passes on the bytes from `offset`, up to `limit` of them.
void ReadInPieces(InputFile& file, const std::function<void(std::string_view)>& consume, uint64_t offset = 0,
                  uint64_t limit = UINT64_MAX);

/// The whole of a small file.
std::string ReadFile(FileSystem& files, const std::string& path);

}  // namespace skep::fs
