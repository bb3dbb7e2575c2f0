#include "session/session.h"

#include "base/strings.h"
#include "session/commands.h"
#include "session/compare.h"
#include "session/lineage_notes.h"
#include "session/read_only.h"
#include "session/rehearse.h"
#include "session/results.h"
#include "session/statements.h"
#include "session/tables.h"
#include "session/versions.h"
#include "spark/connection.h"
#include "syntax/parser.h"
#include "syntax/variables.h"
#include "types/utf8.h"

namespace skep::session {
namespace {

syntax::Substitution SubstituteVariables(std::string_view text, const Configuration& configuration) {
  const bool enabled = GetBool(configuration.settings(), "hive.variable.substitute", true);
  const auto lookup = [&](std::string_view name) {
    std::optional<std::string> value = enabled ? configuration.Lookup(name) : std::nullopt;
    if (!value || IsValidUtf8(*value)) return value;
    // In a string it would silently match nothing.
    throw UserError(ErrorCode::kGeneric, "the value of the variable `{}` is not UTF-8", name)
        .WithHint("name the character set of the command line, as in --encoding GBK");
  };
  return {text, lookup};
}

/// Clients ask this before the statement has run.
bool HasResult(const syntax::Statement& statement) {
  using namespace syntax;
  using read_only::IsOneOf;
  if (const auto* insert = std::get_if<Insert>(&statement.node)) return insert->result != nullptr;
  if (IsOneOf<Explain, RepairTable, ShowConf>(statement)) return true;
  return read_only::Allows(statement) && !IsOneOf<UseDatabase, CreateMacro, DropMacro>(statement);
}

bool HasResult(const syntax::Command& command) {
  using enum syntax::CommandKind;
  if (command.kind != kSet) return command.kind == kDfs || command.kind == kList;
  return command.argument.find('=') == std::string_view::npos && !ToLower(command.argument).starts_with("time zone ");
}

void Dispatch(const std::string& text, RowSink& rows, const StatementOptions& options, State& session) {
  const syntax::Command command = syntax::ClassifyCommand(text);
  if (session.read_only && !read_only::Allows(command.kind)) throw read_only::Refusal("run this command");
  if (command.kind != syntax::CommandKind::kSql) {
    if (options.on_parsed) options.on_parsed(command.kind, HasResult(command));
    return RunCommand(command, session);
  }
  const syntax::StatementPtr statement = syntax::ParseStatement(text);
  if (session.read_only && !read_only::Allows(*statement)) throw read_only::Refusal("run this statement");
  if (options.on_parsed) options.on_parsed(command.kind, HasResult(*statement));
  Execution execution(session, rows);
  execution.NameOperation(OperationOf(*statement));
  if (execution.is_rehearsal()) return Rehearse(*statement, execution);
  std::visit([&](const auto& node) { Run(node, execution); }, statement->node);
}

}  // namespace

Session::Session(const Options& options, Listener& listener) : state_(std::make_unique<State>(options, listener)) {}

Session::~Session() = default;

std::string Session::Substitute(std::string_view text) const {
  return SubstituteVariables(text, state_->configuration).text();
}

void Session::Execute(std::string_view text, RowSink& rows, const StatementOptions& options) {
  state_->cancelled = false;
  const Configuration::Overlay overlay(state_->configuration, options.settings);
  const syntax::Substitution substitution = SubstituteVariables(text, state_->configuration);
  try {
    Dispatch(substitution.text(), rows, options, *state_);
  } catch (const UserError& error) {
    throw error.span().empty() ? error : error.At(substitution.OriginalSpan(error.span()));
  }
}

void Session::Set(std::string_view name, std::string_view value) { state_->configuration.Set(name, value); }

void Session::Use(std::string_view database) {
  CollectedRows rows;
  Execution execution(*state_, rows);
  Run(syntax::UseDatabase{{.text = ToLower(database)}}, execution);
}

lineage::Graph Session::Lineage(std::string_view subject) {
  DiscardingSink rows;
  Execution execution(*state_, rows);
  return ReadLineage(subject, execution);
}

Difference Session::Compare(const Comparison& comparison) {
  DiscardingSink rows;
  Execution execution(*state_, rows);
  return CompareTables(comparison, execution);
}

void Session::Cancel() {
  state_->cancelled = true;
  state_->engine->Cancel();
}

std::optional<double> Session::Progress() const {
  const std::optional<double> on_spark = state_->spark->Progress();
  return on_spark ? on_spark : state_->engine->Progress();
}

std::shared_ptr<engine::Instances> Session::ShareEngine() {
  return engine::MakeSharedInstances(settings(), state_->scratch.SpillFolder());
}

const std::string& Session::database() const { return state_->database; }

const Properties& Session::settings() const { return state_->configuration.settings(); }

std::vector<std::string> Session::Names() {
  VisibleCatalog& catalog = state_->visible_catalog;
  std::vector<std::string> names = functions::FunctionNames();
  for (std::string& name : catalog.DatabaseNames()) names.push_back(std::move(name));
  for (const std::string& name : catalog.TableNames(state_->database)) {
    const std::optional<catalog::Table> table = catalog.FindTable(state_->database, name);
    if (!table) continue;  // Another process has just dropped it.
    names.push_back(name);
    for (const catalog::ColumnDefinition& column : AllColumns(*table)) names.push_back(column.name);
  }
  return names;
}

catalog::CatalogReader& Session::catalog() { return state_->visible_catalog; }

fs::FileSystem& Session::files() { return *state_->files; }

}  // namespace skep::session
