#include "cli/terminal.h"

#include <algorithm>
#include <csignal>

#include "base/strings.h"
#include "cli/line_editor.h"
#include "cli/process.h"
#include "fs/path.h"
#include "syntax/keywords.h"

namespace skep::cli {
namespace {

std::vector<std::string> KnownWords(session::Session& session) {
  std::vector<std::string> words = syntax::CommonKeywords();
  try {
    for (std::string& name : session.Names()) words.push_back(std::move(name));
  } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): the next statement reports a broken catalog.
  }
  return words;
}

std::string Prompt(const session::Session& session, bool continued) {
  const bool name_database =
      session.database() != "default" || GetBool(session.settings(), "hive.cli.print.current.db", false);
  const std::string prompt = name_database ? fmt::format("skep ({})", session.database()) : "skep";
  return (continued ? std::string(prompt.size(), ' ') : prompt) + "> ";
}

/// Nobody should have to find out that leaving needs a semicolon.
bool IsReady(std::string_view text) {
  return syntax::IsComplete(text) || syntax::ClassifyCommand(text).kind == syntax::CommandKind::kQuit;
}

}  // namespace

std::vector<std::string> Completions(std::vector<std::string> words, std::string_view prefix) {
  std::erase_if(words,
                [&](const std::string& word) { return !EqualsIgnoreCase(word.substr(0, prefix.size()), prefix); });
  // Names and keywords alike ignore case, so they follow what was typed.
  const bool upper = prefix != ToLower(prefix) && prefix == ToUpper(prefix);
  for (std::string& word : words) word = upper ? ToUpper(word) : ToLower(word);
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

int RunTerminal(Shell& shell, Console& console) {
  shell.UseTables();
  Survive(SIGINT);  // A Ctrl-C may come just after its statement has ended.
  session::Session& session = shell.session();
  session.files().MakeFolders(fs::ResolveLocalPath(fs::HomeFolder()));
  LineEditor editor(fs::HomeFolder() + "/history",
                    [&](std::string_view prefix) { return Completions(KnownWords(session), prefix); });
  console.Notice("Skep " SKEP_VERSION ". A semicolon ends a statement, Tab completes a word, and Ctrl-D leaves.");
  std::string pending;
  while (!shell.has_quit()) {
    const std::optional<LineEditor::Line> line = editor.Read(Prompt(session, !pending.empty()));
    if (!line) {
      console.Complain("\n");
      break;
    }
    pending += line->text;
    if (!line->interrupted && !IsReady(pending)) continue;
    editor.Remember(std::string(Trim(pending)));
    if (!line->interrupted) shell.Run({"<input>", pending});
    pending.clear();
  }
  return 0;
}

}  // namespace skep::cli
