#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct editline;
struct history;

namespace skep::cli {

/// Reads lines from the terminal through libedit, with history and completion.
class LineEditor {
 public:
  /// Gives the words that start with `prefix`, in any case.
  using Completer = std::function<std::vector<std::string>(std::string_view prefix)>;

  LineEditor(std::string history_file, Completer completer);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  struct Line {
    std::string text;          ///< With its newline. One recalled from the history may hold several lines.
    bool interrupted = false;  ///< It was ended with Ctrl-C.
  };
  /// Nothing at the end of the input.
  std::optional<Line> Read(std::string prompt);

  /// Adds to the history, and saves it, unless the entry is empty or mentions a password.
  void Remember(const std::string& entry);

 private:
  static LineEditor& From(::editline* editor);
  static char* Prompt(::editline* editor);
  static unsigned char OnInterrupt(::editline* editor, int key);
  static unsigned char OnTab(::editline* editor, int key);
  unsigned char Complete();

  std::string history_file_;
  Completer completer_;
  std::string prompt_;
  bool interrupted_ = false;
  ::editline* editor_ = nullptr;
  struct ::history* history_ = nullptr;
};

}  // namespace skep::cli
