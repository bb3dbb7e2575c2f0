#include "beeline/input.h"

#include <csignal>
#include <cstdio>

#include "base/byte_order_mark.h"
#include "base/strings.h"
#include "cli/line_editor.h"
#include "cli/password_prompt.h"
#include "cli/process.h"
#include "cli/script_text.h"
#include "cli/terminal.h"
#include "fs/descriptor.h"
#include "fs/path.h"
#include "syntax/keywords.h"

namespace skep::beeline {
namespace {

class TextInput final : public Input {
 public:
  explicit TextInput(std::string text) : text_(std::move(text)) {}

  std::optional<Line> Read(const std::string& /*prompt*/) override {
    if (position_ == text_.size()) return std::nullopt;
    const size_t begin = position_;
    position_ = std::min(text_.find('\n', begin), text_.size() - 1) + 1;
    return Line{text_.substr(begin, position_ - begin)};
  }

 private:
  const std::string text_;
  size_t position_ = 0;
};

class StandardInput final : public Input {
 public:
  explicit StandardInput(std::optional<std::string> encoding) : encoding_(std::move(encoding)) {}

  std::optional<Line> Read(const std::string& /*prompt*/) override {
    std::string text;
    if (!cli::AppendLine(stdin, text)) return std::nullopt;
    text = cli::Decode(std::move(text), encoding_);
    return Line{std::exchange(is_first_, false) ? std::string(WithoutByteOrderMark(text)) : text};
  }

 private:
  const std::optional<std::string> encoding_;
  bool is_first_ = true;
};

class TerminalInput final : public Input {
 public:
  std::optional<Line> Read(const std::string& prompt) override {
    const std::optional<cli::LineEditor::Line> line = editor_.Read(prompt);
    return line ? std::optional(Line{line->text, line->interrupted}) : std::nullopt;
  }

  std::string ReadPassword(const std::string& prompt) override { return cli::AskPassword(prompt); }

  void Remember(const std::string& entry) override { editor_.Remember(entry); }

 private:
  cli::LineEditor editor_{fs::HomeFolder() + "/beeline_history",
                          [](std::string_view prefix) { return cli::Completions(syntax::CommonKeywords(), prefix); }};
};

}  // namespace

std::string Input::ReadPassword(const std::string& prompt) {
  return std::string(Trim(Read(prompt).value_or(Line{}).text));
}

std::unique_ptr<Input> MakeTextInput(std::string text) { return std::make_unique<TextInput>(std::move(text)); }

std::unique_ptr<Input> MakeStandardInput(std::optional<std::string> encoding) {
  return std::make_unique<StandardInput>(std::move(encoding));
}

std::unique_ptr<Input> MakeTerminalInput() {
  cli::Survive(SIGINT);  // A Ctrl-C may come just after its statement has ended.
  fs::MakeNativeFolders(fs::HomeFolder());
  return std::make_unique<TerminalInput>();
}

}  // namespace skep::beeline
