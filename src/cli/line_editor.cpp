#include "cli/line_editor.h"

#include <histedit.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <utility>

#include "base/strings.h"
#include "cli/display.h"
#include "syntax/scanning.h"

namespace skep::cli {
namespace {

constexpr int kHistorySize = 2000;
constexpr size_t kMaxListed = 100;
constexpr size_t kListWidth = 78;

std::string_view WordBeforeCursor(const LineInfo& line) {
  const char* begin = line.cursor;
  while (begin > line.buffer && syntax::IsWordCharacter(begin[-1])) --begin;
  return {begin, line.cursor};
}

/// A tab with more input already behind it was pasted, not typed.
bool IsPasting() {
  int waiting = 0;
  return ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

void List(std::vector<std::string> words) {
  if (words.size() > kMaxListed) {
    words.resize(kMaxListed);
    words.emplace_back("...");
  }
  std::string line;
  for (const std::string& word : words) {
    if (DisplayWidth(line + word) >= kListWidth) std::printf("\n%s", std::exchange(line, {}).c_str());
    line += Printable(word) + "  ";
  }
  std::printf("\n%s\n", line.c_str());
}

}  // namespace

LineEditor::LineEditor(std::string history_file, Completer completer)
    : history_file_(std::move(history_file)), completer_(std::move(completer)) {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // Statements are UTF-8 whatever the locale says.
  history_ = history_init();
  HistEvent event;
  history(history_, &event, H_SETSIZE, kHistorySize);
  history(history_, &event, H_SETUNIQUE, 1);
  history(history_, &event, H_LOAD, history_file_.c_str());

  editor_ = el_init("skep", stdin, stdout, stderr);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_PROMPT, Prompt);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_HIST, history, history_);
  el_source(editor_, nullptr);  // ~/.editrc
  // While editing, Ctrl-C is a key: as a signal it would be lost if it came between two reads.
  el_set(editor_, EL_SETTY, "-d", "-intr", nullptr);
  el_set(editor_, EL_ADDFN, "abandon", "Abandon the statement", OnInterrupt);
  el_set(editor_, EL_ADDFN, "complete", "Complete a word", OnTab);
  for (const auto& [key, function] : {std::pair{"^I", "complete"},
                                      {"^C", "abandon"},
                                      {"^R", "em-inc-search-prev"},
                                      {"^W", "ed-delete-prev-word"},
                                      {"\\e[3~", "ed-delete-next-char"},
                                      {"\\e[1;5C", "em-next-word"},
                                      {"\\e[1;5D", "ed-prev-word"}}) {
    el_set(editor_, EL_BIND, key, function, nullptr);
  }
}

LineEditor::~LineEditor() {
  el_end(editor_);
  history_end(history_);
}

std::optional<LineEditor::Line> LineEditor::Read(std::string prompt) {
  prompt_ = std::move(prompt);
  interrupted_ = false;
  el_set(editor_, EL_PREP_TERM, 1);  // Otherwise the prompt shows before the terminal passes keys on.
  int count = 0;
  const char* text = el_gets(editor_, &count);
  return text != nullptr ? std::optional(Line{text, interrupted_}) : std::nullopt;
}

void LineEditor::Remember(const std::string& entry) {
  if (entry.empty() || ToLower(entry).find("password") != std::string::npos) return;
  HistEvent event;
  history(history_, &event, H_ENTER, entry.c_str());
  history(history_, &event, H_SAVE, history_file_.c_str());
}

LineEditor& LineEditor::From(EditLine* editor) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return *static_cast<LineEditor*>(self);
}

char* LineEditor::Prompt(EditLine* editor) { return From(editor).prompt_.data(); }

unsigned char LineEditor::OnInterrupt(EditLine* editor, int /*key*/) {
  From(editor).interrupted_ = true;
  el_push(editor, "\n");
  return CC_NORM;
}

unsigned char LineEditor::OnTab(EditLine* editor, int /*key*/) { return From(editor).Complete(); }

unsigned char LineEditor::Complete() {
  const std::string prefix(WordBeforeCursor(*el_line(editor_)));
  if (prefix.empty() || IsPasting()) {
    el_insertstr(editor_, "\t");
    return CC_REFRESH;
  }
  const std::vector<std::string> words = completer_(prefix);
  if (words.empty()) return CC_REFRESH_BEEP;
  std::string shared = words.front();
  for (const std::string& word : words) shared.erase(std::ranges::mismatch(shared, word).in1, shared.end());
  if (shared.size() > prefix.size() || words.size() == 1) {
    el_deletestr(editor_, static_cast<int>(prefix.size()));
    el_insertstr(editor_, shared.c_str());
    return CC_REFRESH;
  }
  List(words);
  return CC_REDISPLAY;
}

}  // namespace skep::cli
