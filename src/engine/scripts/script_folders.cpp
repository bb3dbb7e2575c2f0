#include "engine/scripts/script_folders.h"

#include <unistd.h>

#include <array>

#include "base/byte_order_mark.h"
#include "base/strings.h"
#include "base/subprocess.h"
#include "fs/archive.h"
#include "fs/descriptor.h"
#include "fs/path.h"

namespace skep::engine {
namespace {

constexpr fs::UnzipLimits kUnzipLimits{.bytes = uint64_t{16} << 30, .entries = 1'000'000};

/// As Hadoop does, this leaves tar files to `tar`, which knows their compressions and keeps to its folder.
void Untar(const std::string& archive, const std::string& folder) {
  fs::MakeNativeFolders(folder);
  Subprocess tar({.arguments = {"tar", "--no-same-owner", "--no-same-permissions", "-xf", archive},
                  .folder = folder,
                  .input = ChildStream::Null(),
                  .output = ChildStream::Pipe(),
                  .errors = ChildStream::SameAsOutput()});
  std::string complaint;
  std::array<char, 1024> buffer;
  while (const size_t count = tar.output().Read(buffer)) {
    if (complaint.find('\n') == std::string::npos) complaint.append(buffer.data(), count);
  }
  if (!tar.Wait().ok()) throw UserError(ErrorCode::kQueryFailed, "{}", SplitAt(complaint, '\n').front());
}

/// The kernel and the shells cannot run a script that was saved on Windows.
void RepairScript(fs::FileSystem& files, const fs::FileInfo& file) {
  constexpr uint64_t kLargestScript = 1 << 20;
  if (file.is_directory || file.size > kLargestScript) return;
  std::string text(file.size, '\0');
  files.Open(file.path)->ReadAt(0, text);
  text = std::string(WithoutByteOrderMark(text));
  if (!text.starts_with("#!") && !file.path.ends_with(".sh")) return;
  const bool has_windows_lines = text.substr(0, text.find('\n')).ends_with('\r');
  if (has_windows_lines) std::erase(text, '\r');
  files.Remove(file.path);
  files.Create(file.path)->Append(text);
}

void CopyTree(fs::FileSystem& files, const fs::FileInfo& from, const std::string& to) {
  if (from.is_directory) {
    files.MakeFolders(to);
    for (const fs::FileInfo& entry : files.List(from.path))
      CopyTree(files, entry, fs::Join(to, fs::BaseName(entry.path)));
  } else {
    files.Copy(from.path, to);
    RepairScript(files, {.path = to, .size = from.size});
  }
  files.SetPermissions(to, 0700);
}

}  // namespace

ScriptFolders::~ScriptFolders() {
  try {
    if (!root_.empty()) files_.Remove(root_);
  } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): the session's end removes the folder above it.
  }
}

std::string ScriptFolders::Make(const plan::Transform& transform) {
  const std::scoped_lock lock(mutex_);
  if (root_.empty()) root_ = fs::LocalPath(scratch_() + "/scripts");
  const std::string folder = fs::Join(root_, std::to_string(count_++));
  files_.MakeFolders(folder);
  for (const plan::Transform::Resource& resource : transform.resources) {
    const std::string_view name = fs::BaseName(resource.path);
    const std::string copy = fs::Join(fs::Join(root_, "added"), name);
    if (!files_.Stat(copy)) Fetch(resource, copy);
    if (symlink(files_.NativePath(copy).c_str(), files_.NativePath(fs::Join(folder, name)).c_str()) != 0) {
      throw fs::SystemError("link to", resource.path);
    }
  }
  return files_.NativePath(folder);
}

void ScriptFolders::Fetch(const plan::Transform::Resource& resource, const std::string& copy) {
  const std::optional<fs::FileInfo> original = files_.Stat(resource.path);
  const std::string name = fs::DisplayPath(resource.path);
  if (!original) throw UserError(ErrorCode::kQueryFailed, "the added resource {} no longer exists", name);
  if (!resource.is_archive) return CopyTree(files_, *original, copy);
  const std::string packed = fs::Join(root_, "packed");
  files_.Copy(resource.path, packed);
  try {
    if (const std::string lower = ToLower(name); lower.ends_with(".zip") || lower.ends_with(".jar")) {
      fs::Unzip(files_.NativePath(packed), files_.NativePath(copy), kUnzipLimits);
    } else {
      Untar(files_.NativePath(packed), files_.NativePath(copy));
    }
  } catch (const UserError& error) {
    files_.Remove(copy);
    files_.Remove(packed);
    throw UserError(ErrorCode::kQueryFailed, "cannot unpack {}: {}", name, error.what());
  }
  files_.Remove(packed);
}

}  // namespace skep::engine
