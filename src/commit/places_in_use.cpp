#include "commit/places_in_use.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "fs/path.h"

namespace skep::commit {

std::vector<std::string> PlacesInUse::Within(const std::string& path) {
  if (fs::IsRemote(path)) return catalog_.LocationsWithin(path);
  const std::string true_name = fs::Join(TrueNameOf(fs::Parent(path)), fs::BaseName(path));
  return IsSkeps(true_name) ? std::vector{path} : Search(path, true_name);
}

std::vector<std::string> PlacesInUse::Below(const std::string& folder, const std::vector<fs::FileInfo>& entries) {
  // Most overwrites are of a folder of files, and need not look at every location for one that leads into it.
  const bool may_be_linked = !fs::IsRemote(folder) && std::ranges::any_of(entries, &fs::FileInfo::is_directory);
  std::vector<std::string> places =
      may_be_linked ? Search(folder, TrueNameOf(folder)) : catalog_.LocationsWithin(folder);
  std::erase(places, folder);
  return places;
}

void PlacesInUse::RequireUsers(const std::string& path) {
  if (fs::IsRemote(path) || !IsSkeps(TrueNameOf(path))) return;
  throw UserError(ErrorCode::kStatementFailed, "cannot write to {}, where Skep keeps its own files",
                  fs::DisplayPath(path))
      .WithHint("choose a folder outside SKEP_HOME");
}

std::string PlacesInUse::TrueNameOf(const std::string& path) { return links_.Follow(files_.NativePath(path)).end; }

/// SKEP_HOME may be a folder in which a user keeps other things too.
bool PlacesInUse::IsSkeps(const std::string& true_name) {
  constexpr std::array kEntries = {"accounts", "catalog.db", "conf",         "flows", "history", "id",
                                   "jars",     "locks",      "metastore.db", "spill", "staging", "trash"};
  if (!true_home_) true_home_ = links_.Follow(home_).end;
  if (!fs::IsWithin(true_name, *true_home_)) return false;
  return true_name == *true_home_ || std::ranges::any_of(kEntries, [&](std::string_view name) {
           const std::string entry = fs::Join(*true_home_, name);
           return name.ends_with(".db") ? true_name.starts_with(entry) : fs::IsWithin(true_name, entry);
         });
}

std::vector<std::string> PlacesInUse::Search(const std::string& path, const std::string& true_name) {
  const std::set<std::string>& names = TrueNames();
  std::vector<std::string> places;
  if (names.contains(true_name)) places.push_back(path);
  const std::string prefix = true_name == "/" ? true_name : true_name + '/';
  for (auto name = names.upper_bound(prefix); name != names.end() && name->starts_with(prefix); ++name) {
    places.push_back(fs::Join(path, name->substr(prefix.size())));
  }
  return places;
}

/// Where each local location ends up, and the links that take it there.
const std::set<std::string>& PlacesInUse::TrueNames() {
  if (true_names_) return *true_names_;
  std::set<std::string> names;
  const auto add = [&](const std::string& native) {
    fs::LinkFollower::Route route = links_.Follow(native);
    names.insert(route.links.begin(), route.links.end());
    names.insert(names.end(), std::move(route.end));
  };
  add(home_);
  for (const char* root : {"/", "file:///"}) {
    for (const std::string& location : catalog_.LocationsWithin(root)) add(files_.NativePath(location));
  }
  return true_names_.emplace(std::move(names));
}

}  // namespace skep::commit
