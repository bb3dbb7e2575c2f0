#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "admin/doctor/checks.h"
#include "base/counted.h"
#include "base/error.h"
#include "commit/trash.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "session/tables.h"
#include "session/versions.h"

namespace skep::admin {
namespace {

/// "2 tables (a.b, a.c)", with only the first few of many.
std::string Named(std::vector<std::string> names) {
  constexpr size_t kMost = 5;
  const std::string count = Counted(names.size(), "table");
  if (names.size() > kMost) names.resize(kMost + 1), names.back() = "...";
  return fmt::format("{} ({})", count, fmt::join(names, ", "));
}

/// The bytes of a file come from a DataNode, which may be out of reach though its NameNode is not.
bool ReadAnyFile(fs::FileSystem& files, std::string folder) {
  while (true) {
    std::vector<fs::FileInfo> entries = files.List(folder);
    std::erase_if(entries, [](const fs::FileInfo& entry) {
      return fs::IsHidden(fs::BaseName(entry.path)) || entry.is_link || (!entry.is_directory && entry.size == 0);
    });
    if (entries.empty()) return false;
    if (!entries[0].is_directory) {
      std::array<char, 1> byte{};
      files.Open(entries[0].path)->ReadAt(0, byte);
      return true;
    }
    folder = entries[0].path;
  }
}

class StorageCheck {
 public:
  StorageCheck(const std::string& root, const Setup& setup, Findings& findings)
      : root_(root),
        setup_(setup),
        findings_(findings),
        has_store_(access(fs::Join(setup.home, "store").c_str(), F_OK) == 0),
        files_(fs::MakeFileSystem(has_store_ ? setup.home : setup.spare_home, setup.settings)) {}

  void Run(const Inventory& inventory) {
    const std::string warehouse = fs::WarehouseFolder(setup_.settings);
    const bool has_warehouse = commit::TrashRootOf(warehouse) == root_;
    if (has_warehouse && !findings_.Try(Fix(), [&] { CheckWarehouse(warehouse); })) return;
    if (!has_warehouse && !root_.empty() && !findings_.Try(Fix(), [&] { CheckDefault(); })) return;
    size_t count = 0;
    for (const catalog::Table& table : inventory.tables) {
      if (!session::HasHistory(table) || commit::TrashRootOf(table.storage.location) != root_) continue;
      ++count;
      // A server that fails for one table would most likely fail for all.
      if (!findings_.Try(Fix(), [&] { CheckTable(table); }) && !root_.empty()) return;
    }
    if (!missing_.empty()) {
      findings_.Warn(fmt::format("there is no folder for {}, so no rows", Named(missing_)),
                     "if the files have moved, use ALTER TABLE ... SET LOCATION");
    }
    if (!without_trash_.empty()) {
      findings_.Warn(fmt::format("a DROP or an overwrite cannot be undone for {}, on another device than SKEP_HOME",
                                 Named(without_trash_)),
                     "move SKEP_HOME to that device");
    }
    if (findings_.has_problem() || (count == 0 && !has_warehouse && root_.empty())) return;
    findings_.Ok(fmt::format("{} has {}{}", root_.empty() ? "this machine" : root_,
                             has_warehouse ? fmt::format("the warehouse {} and ", fs::WithoutScheme(warehouse)) : "",
                             Counted(count, "table")));
  }

 private:
  std::string Fix() const {
    if (root_.empty()) return "make the folder readable and writable for your user";
    if (root_.starts_with("hdfs:")) return "check that HDFS runs, dfs.namenode.http-address, and HADOOP_USER_NAME";
    return "check fs.s3a.endpoint, fs.s3a.access.key and fs.s3a.secret.key, and that the bucket exists";
  }

  void CheckWarehouse(const std::string& folder) {
    const fs::FileInfo nearest = fs::NearestExisting(*files_, folder);
    if (!nearest.is_directory) {
      throw UserError(ErrorCode::kStatementFailed, "{} is not a folder", fs::DisplayPath(nearest.path))
          .WithHint("correct hive.metastore.warehouse.dir");
    }
    if (!root_.empty()) {
      files_->List(nearest.path);
    } else if (const std::string native = files_->NativePath(nearest.path); access(native.c_str(), W_OK) != 0) {
      throw UserError(ErrorCode::kStatementFailed, "no table can be made, as {} is not writable", native);
    }
  }

  /// Of any other, the user may be allowed to see only the tables' folders.
  void CheckDefault() {
    if (const std::string top = fs::ResolvePath("/", setup_.settings); fs::RootOf(top) == root_) files_->List(top);
  }

  void CheckTable(const catalog::Table& table) {
    const std::string& location = table.storage.location;
    const std::optional<fs::FileInfo> folder = files_->Stat(location);
    if (!folder) {
      if (table.partition_keys.empty()) missing_.push_back(session::FullName(table));
      return;
    }
    if (folder->is_directory && (root_.empty() || !has_read_)) has_read_ = ReadAnyFile(*files_, location);
    if (!root_.empty() || !has_store_ || access(files_->NativePath(location).c_str(), W_OK) != 0) return;
    if (!files_->CanMove(location, fs::LocalPath(setup_.home)) && files_->CanMove(location, fs::Parent(location))) {
      without_trash_.push_back(session::FullName(table));
    }
  }

  const std::string& root_;
  const Setup& setup_;
  Findings& findings_;
  bool has_store_;
  std::unique_ptr<fs::FileSystem> files_;
  bool has_read_ = false;
  std::vector<std::string> missing_;
  std::vector<std::string> without_trash_;
};

}  // namespace

std::vector<std::string> StorageRoots(const Setup& setup, const Inventory& inventory) {
  std::set<std::string> roots = {""};
  // The check of the settings has reported any error.
  if (!Findings().Try("", [&] { roots.insert(commit::TrashRootOf(fs::WarehouseFolder(setup.settings))); })) return {};
  for (const catalog::Table& table : inventory.tables) {
    if (session::HasHistory(table)) roots.insert(commit::TrashRootOf(table.storage.location));
  }
  Findings().Try("", [&] { roots.insert(commit::TrashRootOf(fs::ResolvePath("/", setup.settings))); });
  return {roots.begin(), roots.end()};
}

void CheckStorage(const std::string& root, const Setup& setup, const Inventory& inventory, Findings& findings) {
  StorageCheck(root, setup, findings).Run(inventory);
}

}  // namespace skep::admin
