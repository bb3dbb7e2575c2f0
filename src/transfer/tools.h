#pragma once

#include <span>
#include <string_view>

#include "transfer/context.h"

namespace skep::transfer {

/// One of Sqoop's tools that talk to a database.
struct Tool {
  std::string_view name;
  int flag_groups;
  std::string_view summary;
  void (*run)(Context& context);
  std::string_view example;  ///< The flags that follow the connection's.
};

std::span<const Tool> Tools();
const Tool& RequireTool(std::string_view name);

}  // namespace skep::transfer
