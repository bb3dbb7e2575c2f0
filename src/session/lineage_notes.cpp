#include "session/lineage_notes.h"

#include <algorithm>

#include "analyze/lookup.h"
#include "base/strings.h"
#include "lineage/trace.h"
#include "session/tables.h"
#include "syntax/parser.h"

namespace skep::session {
namespace {

using lineage::Place;
using lineage::Places;
using lineage::Sources;

constexpr const char* kNoteKind = "lineage";

std::string Subject(const analyze::TableName& name) { return name.database + '.' + name.name; }

/// Temporary tables mean nothing to other sessions, so what they were made from takes their place.
void SkipTemporaryTables(Sources& sources, State& session) {
  const auto skip = [&](Places& places) {
    Places lasting;
    for (const Place& place : places) {
      const size_t dot = place.table.find('.');
      if (!session.visible_catalog.IsTemporary({place.table.substr(0, dot), place.table.substr(dot + 1)})) {
        lasting.insert(place);
        continue;
      }
      Sources& made_from = session.temporary_lineage[place.table];
      lasting.merge(Places(place.column.empty() ? made_from.rows : made_from.values[place.column]));
    }
    places = std::move(lasting);
  };
  skip(sources.rows);
  for (auto& [column, places] : sources.values) skip(places);
}

void Record(const catalog::Table& table, Sources sources, bool replaces, Execution& execution) {
  execution.transaction().ChangeCatalog(
      [subject = FullName(table), sources = std::move(sources), replaces](catalog::Catalog& catalog) {
        const std::optional<std::string> old_body = catalog.FindNote(kNoteKind, subject);
        Sources all = old_body && !replaces ? lineage::Decode(*old_body) : Sources();
        all.Merge(sources);
        const std::string body = lineage::Encode(all);
        if (body != old_body.value_or(lineage::Encode({}))) catalog.PutNote({kNoteKind, subject, body});
      });
}

Sources TraceView(const catalog::Table& view, Execution& execution) {
  analyze::Context context = execution.analysis();
  context.warn = nullptr;  // The places would be those of the expanded text.
  const analyze::AnalyzedQuery query = analyze::AnalyzeQuery(*syntax::ParseQuery(view.view_expanded_text), context);
  return lineage::Trace(query.plan, NamesOf(AllColumns(view)), query.views);
}

/// `a.b` is a table if there is a database `a` that has one of that name, and else a column.
Place FindSubject(std::string_view text, const std::map<std::string, Sources>& sources, Execution& execution) {
  std::string name = ToLower(text);
  std::erase(name, '`');
  const std::vector<std::string_view> words = SplitAt(name, '.');
  std::vector<std::string> parts(words.begin(), words.end());
  catalog::Catalog& catalog = *execution.session().catalog;
  const std::string& current = execution.session().database;
  const auto is_known = [&](const std::string& database, const std::string& table) {
    return sources.contains(Subject({database, table})) || catalog.FindTable(database, table);
  };
  if (parts.size() == 1 || (parts.size() == 2 && !is_known(parts[0], parts[1]) && is_known(current, parts[0]))) {
    parts.insert(parts.begin(), current);
  }
  if (parts.size() > 3) throw UserError(ErrorCode::kGeneric, "expected [DATABASE.]TABLE[.COLUMN], not `{}`", text);
  parts.resize(3);
  Place subject{Subject({parts[0], parts[1]}), parts[2]};
  if (sources.contains(subject.table) && !catalog.FindTable(parts[0], parts[1])) return subject;

  const catalog::Table table =
      analyze::RequireTable({.database = {.text = parts[0]}, .name = {.text = parts[1]}}, execution.analysis());
  const std::vector<std::string> columns = NamesOf(AllColumns(table));
  if (subject.column.empty() || std::ranges::count(columns, subject.column) > 0) return subject;
  throw UserError(ErrorCode::kUnknownColumn, "no column `{}` in {}", subject.column, subject.table)
      .WithHint(DidYouMean(subject.column, columns));
}

}  // namespace

void RecordWrite(const analyze::AnalyzedInsert& insert, WriteMode mode, Execution& execution) {
  const catalog::Table& table = *insert.table;  // NOLINT(bugprone-unchecked-optional-access): it is no directory.
  State& session = execution.session();
  std::vector<std::string> names = NamesOf(table.storage.columns);
  names.insert(names.end(), insert.dynamic_keys.begin(), insert.dynamic_keys.end());
  Sources sources = lineage::Trace(insert.plan, names, insert.views);
  SkipTemporaryTables(sources, session);
  // The old rows may come back through a view or a temporary table.
  const bool reads_itself = insert.reads.contains(NameOf(table)) || sources.rows.contains({FullName(table)});
  const bool replaces = mode == WriteMode::kOverwrite && table.partition_keys.empty() && !reads_itself;
  if (!execution.WritesTemporary(NameOf(table))) return Record(table, std::move(sources), replaces, execution);
  execution.ChangeSession([&session, subject = FullName(table), sources = std::move(sources), replaces] {
    if (replaces) session.temporary_lineage.erase(subject);
    session.temporary_lineage[subject].Merge(sources);
  });
}

void RecordView(const catalog::Table& view, Execution& execution) {
  Record(view, TraceView(view, execution), true, execution);
}

void ForgetLineage(const analyze::TableName& name, bool temporary, Execution& execution) {
  const std::string subject = Subject(name);
  if (temporary)
    return execution.ChangeSession(
        [&session = execution.session(), subject] { session.temporary_lineage.erase(subject); });
  execution.transaction().ChangeCatalog([subject](catalog::Catalog& catalog) { catalog.DropNote(kNoteKind, subject); });
}

void MoveLineage(const analyze::TableName& from, const analyze::TableName& to, Execution& execution) {
  if (State& session = execution.session(); session.visible_catalog.IsTemporary(from)) {
    return execution.ChangeSession([&known = session.temporary_lineage, from = Subject(from), to = Subject(to)] {
      known[to] = std::exchange(known[from], {});
    });
  }
  // The old name keeps its note, for the tables that were made from it.
  execution.transaction().ChangeCatalog([from = Subject(from), to = Subject(to)](catalog::Catalog& catalog) {
    const std::optional<std::string> body = catalog.FindNote(kNoteKind, from);
    if (!body) return catalog.DropNote(kNoteKind, to);
    Sources sources = lineage::Decode(*body);
    // A table may take the name of the one that it was made from.
    const std::optional<std::string> earlier = catalog.FindNote(kNoteKind, to);
    if (earlier && sources.rows.contains({to})) sources.Merge(lineage::Decode(*earlier));
    catalog.PutNote({kNoteKind, to, lineage::Encode(sources)});
  });
}

lineage::Graph ReadLineage(std::string_view subject, Execution& execution) {
  catalog::Catalog& catalog = *execution.session().catalog;
  std::map<std::string, Sources> sources;
  for (const catalog::Note& note : catalog.Notes(kNoteKind)) sources[note.subject] = lineage::Decode(note.body);
  const Place place = FindSubject(subject, sources, execution);

  std::map<std::string, lineage::TableKind> existing;
  for (const std::string& database : catalog.DatabaseNames()) {
    for (const std::string& name : catalog.TableNames(database)) {
      const std::optional<catalog::Table> table = catalog.FindTable(database, name);
      if (!table) continue;
      const bool is_view = table->kind == catalog::TableKind::kView;
      existing[FullName(*table)] = is_view ? lineage::TableKind::kView : lineage::TableKind::kTable;
      try {
        if (is_view) sources[FullName(*table)] = TraceView(*table, execution);
      } catch (const UserError& error) {
        if (sources.contains(FullName(*table))) continue;
        execution.listener().Warning(fmt::format("left out the view {}: {}", FullName(*table), error.what()));
      }
    }
  }
  return lineage::GraphAround(place, sources, existing);
}

}  // namespace skep::session
