#include "fs/links.h"

#include <unistd.h>

#include <array>
#include <climits>

#include "base/strings.h"
#include "fs/path.h"

namespace skep::fs {

LinkFollower::Route LinkFollower::Follow(const std::string& native) {
  if (BaseName(native).empty()) return {};
  const std::string folder = Parent(native);
  auto known = folders_.find(folder);
  if (known == folders_.end()) known = folders_.emplace(folder, Follow(folder)).first;
  Route route = known->second;
  Enter(BaseName(native), route);
  return route;
}

void LinkFollower::Enter(std::string_view name, Route& route) {
  constexpr size_t kMostLinks = 40;  // As in Linux.
  if (name.empty() || name == ".") return;
  route.end = name == ".." ? Parent(route.end) : Join(route.end, name);
  std::array<char, PATH_MAX> target;
  const ssize_t size = readlink(route.end.c_str(), target.data(), target.size());
  if (size <= 0 || route.links.size() == kMostLinks) return;
  route.links.push_back(route.end);
  route.end = target[0] == '/' ? "/" : Parent(route.end);
  for (const std::string_view part : SplitAt(std::string_view(target.data(), size), '/')) Enter(part, route);
}

}  // namespace skep::fs
