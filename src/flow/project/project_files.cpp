#include "flow/project/project_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/byte_order_mark.h"
#include "flow/files.h"
#include "fs/archive.h"
#include "fs/descriptor.h"
#include "fs/local_file.h"
#include "fs/path.h"

namespace skep::flow {
namespace {

namespace native = std::filesystem;

constexpr uint64_t kMaxFiles = 50'000;
constexpr uint64_t kMaxBytes = uint64_t{2} << 30;
constexpr size_t kMaxTextBytes = 4 << 20;

timespec ToTimespec(Time time) { return {.tv_sec = time / 1000}; }

bool HasStamp(const std::string& path, Time stamp) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0 && status.st_mtime == ToTimespec(stamp).tv_sec &&
         status.st_mtim.tv_nsec == 0;
}

/// A script's text as a shell can run it; nothing for any other file.
std::optional<std::string> ReadScript(const std::string& path) {
  std::array<char, 5> head{};
  fs::OpenLocalFile(path)->ReadAt(0, head);
  const bool is_script = path.ends_with(".sh") || WithoutByteOrderMark({head.data(), head.size()}).starts_with("#!");
  if (!is_script || native::file_size(path) > kMaxTextBytes) return std::nullopt;
  const std::string bytes = ReadFile(path, kMaxTextBytes);
  const std::string_view text = WithoutByteOrderMark(bytes);
  // An installer has an archive after its script. And where the first line ends plainly, a later return is meant.
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  if (!text.substr(0, text.find('\n')).ends_with('\r')) return std::string(text);
  std::string script;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") script += text[i];
  }
  return script;
}

/// What macOS and git add to a folder.
bool IsClutter(std::string_view name) {
  return name == "__MACOSX" || name == ".DS_Store" || name == ".git" || name.starts_with("._");
}

}  // namespace

void UnpackProject(const std::string& zip, const std::string& folder) {
  try {
    fs::Unzip(zip, folder, {.bytes = kMaxBytes, .entries = kMaxFiles});
  } catch (const UserError& error) {
    throw Problem("cannot unpack {}: {}", fs::BaseName(zip), error.what()).WithHint(error.hint());
  }
}

ProjectFiles::ProjectFiles(const std::string& source) : root_(source) {
  if (!native::is_directory(source)) {
    if (source.ends_with(".job") || source.ends_with(".flow"))
      throw Problem("{} is one file of a project", source).WithHint("name its folder, or a zip file");
    if (access(source.c_str(), R_OK) != 0) throw fs::SystemError("read", source);
    unpacked_ = std::make_unique<fs::TemporaryFolder>();
    root_ = unpacked_->path();
    UnpackProject(source, root_);
  }
  List("");
  std::ranges::sort(paths_);
}

void ProjectFiles::List(const std::string& prefix) {
  const std::string home = fs::HomeFolder();
  std::error_code error;
  const native::directory_iterator entries(fs::Join(root_, prefix), error);
  if (error) throw Problem("cannot list {}: {}", fs::Join(root_, prefix), error.message());
  for (const native::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (IsClutter(name)) continue;
    if (entry.is_regular_file(error)) {
      bytes_ += entry.file_size();
      paths_.push_back(prefix + name);
    } else if (entry.is_directory(error) && !native::equivalent(entry, home, error)) {
      if (entry.is_symlink() &&
          fs::IsWithin(native::canonical(entry.path().parent_path()).native(), native::canonical(entry).native()))
        throw Problem("{} is a link to a folder that holds it", entry.path().native());
      folders_.push_back(prefix + name);
      List(prefix + name + '/');
    }
    if (paths_.size() + folders_.size() > kMaxFiles || bytes_ > kMaxBytes) {
      throw Problem("{} holds more than {} files or {} GiB", root_, kMaxFiles, kMaxBytes >> 30)
          .WithHint("each run copies the project, so keep data outside it");
    }
  }
}

std::string ProjectFiles::Read(const std::string& path) const { return ReadFile(fs::Join(root_, path), kMaxTextBytes); }

void ProjectFiles::Sync() const {
  for (const std::string& path : paths_) fs::SyncNative(fs::Join(root_, path));
  for (const std::string& path : folders_) fs::SyncNative(fs::Join(root_, path));
  fs::SyncNative(root_);
}

void ProjectFiles::CopyTo(const std::string& folder, Time stamp) const {
  fs::MakeNativeFolders(folder);
  for (const std::string& path : folders_) fs::MakeNativeFolders(fs::Join(folder, path));
  const std::array times = {ToTimespec(stamp), ToTimespec(stamp)};
  for (const std::string& path : paths_) {
    const std::string from = fs::Join(root_, path);
    const std::string to = fs::Join(folder, path);
    // A file that a job has changed is input to the jobs after it.
    if (native::exists(to) && !HasStamp(to, stamp)) continue;
    unlink(to.c_str());
    if (const std::optional<std::string> script = ReadScript(from)) {
      WriteFile(to, *script);
    } else {
      fs::CopyLocalFile(from, to);
    }
    if (chmod(to.c_str(), S_IRWXU) != 0 || utimensat(AT_FDCWD, to.c_str(), times.data(), 0) != 0)
      throw fs::SystemError("prepare", to);
  }
}

void RemoveUnchanged(const std::string& folder, Time stamp) {
  std::error_code ignored;
  for (const native::directory_entry& entry : native::directory_iterator(folder, ignored)) {
    if (entry.is_directory(ignored) && !entry.is_symlink(ignored)) {
      RemoveUnchanged(entry.path(), stamp);
    } else if (HasStamp(entry.path(), stamp)) {
      unlink(entry.path().c_str());
    }
  }
  rmdir(folder.c_str());
}

}  // namespace skep::flow
