#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skep {

struct CommandWords {
  std::vector<std::string> words;
  char open_quote = '\0';  ///< A quote that is never closed. It reaches to the end.
};

/// Cuts a command as Hive and Azkaban do, with no shell: at `separators` outside quotes. The quotes are dropped, and
/// nothing escapes one.
CommandWords CutCommand(std::string_view command, std::string_view separators = " ");

}  // namespace skep
