#include "spark/composer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/strings.h"
#include "spark/literals.h"

namespace skep::spark {
namespace {

bool OccursTwice(std::string_view part, std::string_view text) { return text.find(part) != text.rfind(part); }

}  // namespace

std::string Composer::Fill(std::string_view pattern, std::vector<std::string> args, const Type& type) {
  // Spark's SQL has no LET, but a lambda over one item does as well. Names and literals may simply be repeated.
  std::string before;
  std::string after;
  for (size_t i = 0; i < args.size(); ++i) {
    if (args[i].find('(') == std::string::npos || !OccursTwice(fmt::format("#{}", i), pattern)) continue;
    const std::string variable = NewVariable();
    before += fmt::format("transform(array({}), {} -> ", std::exchange(args[i], variable), variable);
    after += ")[0]";
  }
  std::string text = std::move(before);
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '#') {
      text += pattern[i];
    } else if (const char code = pattern[++i]; code == '*') {
      text += fmt::to_string(fmt::join(args, ", "));
    } else if (code == 'T') {
      text += TypeText(type);
    } else if (code == '!') {
      const size_t start = i + 2;
      i = pattern.find('}', start);
      text +=
          fmt::format("raise_error({})", Quoted(fmt::format("{}{};", kDeclinedMark, pattern.substr(start, i - start))));
    } else {
      text += args.at(code - '0');
    }
  }
  return text + after;
}

std::string Composer::FunctionOf(const std::string& java_class) {
  std::string simple_name = java_class.substr(java_class.rfind('.') + 1);
  std::ranges::replace_if(simple_name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  // Spark ignores the case of a name, and classes of different packages may share one.
  const auto is_taken = [&](const std::string& name) {
    return functions_.try_emplace(name, java_class).first->second != java_class;
  };
  std::string name = "java_" + ToLower(simple_name);
  while (is_taken(name)) name += '_';
  return name;
}

}  // namespace skep::spark
