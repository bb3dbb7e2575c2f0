#include "base/command_words.h"

namespace skep {

CommandWords CutCommand(std::string_view command, std::string_view separators) {
  CommandWords result;
  auto& [words, quote] = result;
  bool is_in_word = false;
  for (const char c : command) {
    const bool separates = quote == '\0' && separators.find(c) != std::string_view::npos;
    if (!separates && !is_in_word) words.emplace_back();
    is_in_word = !separates;
    if (quote == '\0' ? c == '\'' || c == '"' : c == quote) {
      quote = quote == '\0' ? c : '\0';
    } else if (!separates) {
      words.back() += c;
    }
  }
  return result;
}

}  // namespace skep
