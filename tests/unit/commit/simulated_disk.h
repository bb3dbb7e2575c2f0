#pragma once

#include <unistd.h>

#include <set>

#include "base/error.h"
#include "fs/file_system.h"
#include "fs/path.h"

namespace skep::commit {

/// The local file system, with a fuse: after a given number of changes every further one fails, as if the process had
/// died. What lies below /far acts as another device.
class SimulatedDisk final : public fs::FileSystem {
 public:
  explicit SimulatedDisk(const std::string& home) : real_(fs::MakeLocalFileSystem(home)), home_(fs::LocalPath(home)) {}

  int changes_left = -1;  ///< Negative for no limit.
  bool has_failed = false;
  bool can_exchange = true;
  int syncs = 0;

  /// Loses the renames and the file contents that were never synced.
  void CutPower() {
    for (auto rename = renames_.rbegin(); rename != renames_.rend(); ++rename) {
      if (rename->is_exchange) {
        real_->Exchange(rename->to, rename->from);
      } else if (real_->Stat(rename->to) && real_->Stat(fs::Parent(rename->from))) {
        real_->Rename(rename->to, rename->from);
      }
    }
    EmptyUnsyncedFiles(home_);
    renames_.clear();
    unsynced_files_.clear();
  }

  std::optional<fs::FileInfo> Stat(const std::string& path) override { return real_->Stat(path); }
  std::vector<fs::FileInfo> List(const std::string& path) override { return real_->List(path); }
  std::unique_ptr<fs::InputFile> Open(const std::string& path) override { return real_->Open(path); }
  std::string NativePath(const std::string& path) override { return real_->NativePath(path); }
  bool CanMove(const std::string& path, const std::string& folder) override {
    return IsFar(fs::Parent(path)) == IsFar(path) && IsFar(path) == IsFar(folder) && real_->CanMove(path, folder);
  }

  std::unique_ptr<fs::OutputFile> Create(const std::string& path) override {
    Change();
    auto file = real_->Create(path);
    unsynced_files_.insert(real_->Stat(path)->id);
    return file;
  }
  std::unique_ptr<fs::OutputFile> OpenToAppend(const std::string& path) override { return real_->OpenToAppend(path); }
  void Copy(const std::string& from, const std::string& to) override {
    Change();
    real_->Copy(from, to);
    unsynced_files_.insert(real_->Stat(to)->id);
  }
  void MakeFolders(const std::string& path) override {
    Change();
    real_->MakeFolders(path);
  }
  bool Rename(const std::string& from, const std::string& to) override {
    Change();
    if (IsFar(from) != IsFar(to)) throw UserError(ErrorCode::kStatementFailed, "{} is on another device", to);
    if (!real_->Rename(from, to)) return false;
    renames_.push_back({from, to, false});
    return true;
  }
  bool Exchange(const std::string& a, const std::string& b) override {
    Change();
    if (!can_exchange || IsFar(a) != IsFar(b) || !real_->Exchange(a, b)) return false;
    renames_.push_back({a, b, true});
    return true;
  }
  void Remove(const std::string& path) override {
    Change();
    real_->Remove(path);
    // A journal never keeps a deletion and loses the rename that came before it.
    std::erase_if(renames_, [&](const Renaming& rename) { return rename.is_exchange && rename.from == path; });
  }
  void SetPermissions(const std::string& path, uint32_t permissions) override {
    Change();
    real_->SetPermissions(path, permissions);
  }
  void Sync(std::span<const std::string> paths) override {
    Change();
    for (const std::string& path : paths) {
      ++syncs;
      unsynced_files_.erase(real_->Stat(path).value().id);
      std::erase_if(renames_, [&](const Renaming& rename) {
        return fs::Parent(rename.to) == path || fs::Parent(rename.from) == path;
      });
    }
  }

 private:
  struct Renaming {
    std::string from;
    std::string to;
    bool is_exchange;
  };

  static bool IsFar(const std::string& path) { return fs::IsWithin(path, "/far"); }

  void Change() {
    if (changes_left == 0) {
      has_failed = true;
      throw UserError(ErrorCode::kStatementFailed, "the disk is gone");
    }
    if (changes_left > 0) --changes_left;
  }

  void EmptyUnsyncedFiles(const std::string& folder) {
    for (const fs::FileInfo& entry : real_->List(folder)) {
      if (entry.is_directory) {
        EmptyUnsyncedFiles(entry.path);
      } else if (unsynced_files_.contains(entry.id) && truncate(real_->NativePath(entry.path).c_str(), 0) != 0) {
        throw InternalError("cannot empty {}", entry.path);
      }
    }
  }

  std::unique_ptr<fs::FileSystem> real_;
  std::string home_;
  std::set<uint64_t> unsynced_files_;
  std::vector<Renaming> renames_;
};

}  // namespace skep::commit
