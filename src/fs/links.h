#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace skep::fs {

/// Follows the symbolic links in absolute native paths, which need not exist. It remembers the folders on the way, so
/// that many paths in one folder cost a system call each.
class LinkFollower {
 public:
  struct Route {
    std::string end = "/";           ///< Has no link in it.
    std::vector<std::string> links;  ///< Those on the way, each by the true name of its folder.
  };

  Route Follow(const std::string& native);

 private:
  static void Enter(std::string_view name, Route& route);

  std::map<std::string, Route> folders_;
};

}  // namespace skep::fs
