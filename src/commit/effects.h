#pragma once

// What the steps of a commit do to files, in the terms that undoing them needs.

#include <cstdint>
#include <string>
#include <vector>

#include "fs/file_system.h"

namespace skep::commit {

struct Intent;
struct Step;
struct Warehouse;

/// A file or a symbolic link. All but `path` stay the same when it is renamed, and together tell it from any other.
struct KnownFile {
  std::string path;
  uint64_t id = 0;
  uint64_t size = 0;
  int64_t modified_ms = 0;
};

KnownFile Know(const fs::FileInfo& file);
uint64_t SizeOf(const std::vector<KnownFile>& files);

/// For each of `paths`, the files that it is or holds, hidden ones included. What lies within two of them goes to the
/// inner one, or else to the first. Links are followed only if they are among `paths` and `follows_links` is set.
std::vector<std::vector<KnownFile>> FilesWithin(fs::FileSystem& files, const std::vector<std::string>& paths,
                                                bool follows_links = false);

/// `path` after the folder `from` has been renamed to `to`.
std::string Rebased(const std::string& path, std::string_view from, std::string_view to);

/// A file or folder that arrives, leaves or moves.
struct Effect {
  std::string from;  ///< Empty if it was staged.
  std::string to;    ///< Empty if it is discarded.
  /// Under `from` if there is one, and else under `to`. Not listed for a folder that moves, which may be a whole table.
  std::vector<KnownFile> files;
  std::string obstacle;  ///< Why this cannot be undone, if it cannot.
};

struct Effects {
  std::string trash_id;
  std::vector<Effect> all;
  std::vector<std::string> emptied;  ///< The folders that keep none of their data files.
};

/// Call it before `intent` takes its `steps`.
Effects EffectsOf(const Warehouse& warehouse, const Intent& intent, const std::vector<Step>& steps,
                  std::vector<std::string> emptied);

}  // namespace skep::commit
