#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace skep::spark {

/// Spark cannot give Hive's answer, and has changed nothing, so the plan runs natively. The message says why.
class Declined : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Declined(fmt::format_string<Args...> reason, Args&&... args)
      : std::runtime_error(fmt::format(reason, std::forward<Args>(args)...)) {}
};

}  // namespace skep::spark
