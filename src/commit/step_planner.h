#pragma once

#include <string>
#include <vector>

#include "commit/intent.h"
#include "commit/object_planner.h"
#include "commit/places_in_use.h"

namespace skep::commit {

/// Turns a transaction's file changes into steps, after its catalog changes and before its commit point. Whatever would
/// make a step fail must throw here, while the transaction can still be undone. It changes nothing that a query sees.
class StepPlanner {
 public:
  explicit StepPlanner(const Warehouse& warehouse)
      : files_(warehouse.files), in_use_(warehouse.home, warehouse.files, warehouse.catalog), objects_(warehouse) {}

  void Replace(const std::string& folder, const std::string& staged);
  void Add(const std::string& from, const std::string& to);
  void Move(const std::string& from, const std::string& to);
  void Remove(const std::string& path);
  void RemoveFromTrash(const std::string& path);
  /// Makes it at once, and needs neither step nor sync: to a query, a missing folder and an empty one are the same.
  void MakeFolder(const std::string& folder);

  std::vector<Step> TakeSteps();
  const std::vector<std::string>& spared() const { return spared_; }
  /// The folders that are replaced or removed with nothing spared.
  const std::vector<std::string>& emptied() const { return emptied_; }

 private:
  fs::FileInfo Existing(const std::string& path);
  void RequireMovable(const std::string& path, const std::string& folder);
  bool CanExchange(const fs::FileInfo& folder, const std::vector<fs::FileInfo>& entries, const fs::FileInfo& staged);
  void Discard(const fs::FileInfo& entry, const std::vector<std::string>& in_use);

  fs::FileSystem& files_;
  PlacesInUse in_use_;
  ObjectPlanner objects_;
  std::vector<Step> steps_;
  std::vector<std::string> spared_;
  std::vector<std::string> emptied_;
};

/// Whether an entry of this name stays when its folder is overwritten.
bool SurvivesOverwrite(std::string_view name);

}  // namespace skep::commit
