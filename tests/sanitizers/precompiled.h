#pragma once

// What most sources include. Clang also keeps the templates that a precompiled header instantiates.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <variant>
#include <vector>

inline std::string InstantiateCommonTemplates(std::vector<std::string> list,
                                              std::map<std::string, std::string, std::less<>> map,
                                              std::set<std::string> set, const std::optional<std::string>& text) {
  list.push_back("");
  list.emplace_back(*text);
  map[""] = "";
  set.insert("");
  return fmt::format("{}{}{}", std::vector(list)[0], decltype(map)(map).size(), std::string_view()) + "";
}
