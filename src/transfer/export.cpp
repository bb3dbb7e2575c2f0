#include "transfer/export.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "analyze/lookup.h"
#include "base/strings.h"
#include "formats/own_layout.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "fs/transactional_folder.h"
#include "session/statements.h"
#include "session/tables.h"
#include "syntax/parser.h"
#include "transfer/export_text.h"
#include "transfer/export_typed.h"
#include "transfer/file_batches.h"
#include "transfer/hive_table.h"

namespace skep::transfer {
namespace {

/// The table's columns that have a namesake among `names`, and where each has it.
struct Matches {
  std::vector<database::Column> targets;
  std::vector<size_t> origins;
};

Matches MatchByName(std::span<const database::Column> columns, std::span<const std::string> names) {
  Matches matches;
  for (const database::Column& column : columns) {
    const auto found =
        std::ranges::find_if(names, [&](const std::string& name) { return EqualsIgnoreCase(name, column.name); });
    if (found == names.end()) continue;
    matches.targets.push_back(column);
    matches.origins.push_back(found - names.begin());
  }
  return matches;
}

UserError Mismatch(std::string_view input, std::span<const std::string> names, const RowSender& sender) {
  std::vector<std::string_view> targets;
  for (const database::Column& column : sender.columns()) targets.push_back(column.name);
  return Failure("{} has the columns ({}), which do not match those of {}: ({})", input, fmt::join(names, ", "),
                 sender.table(), fmt::join(targets, ", "))
      .WithHint("name the ones to export with --columns");
}

/// Either side may have columns to spare. If both have, some name is probably spelled in two ways.
Matches RequireMatches(std::string_view input, std::span<const std::string> names, size_t optional_names,
                       const RowSender& sender) {
  Matches matches = MatchByName(sender.columns(), names);
  const size_t required = names.size() - optional_names;
  const auto matched = std::ranges::count_if(matches.origins, [&](size_t origin) { return origin < required; });
  if (matches.targets.size() < sender.columns().size() && std::cmp_less(matched, required))
    throw Mismatch(input, names, sender);
  return matches;
}

void SendTypedFile(fs::FileSystem& files, const fs::FileInfo& file, const FileLayout& layout, RowSender& sender) {
  std::vector<std::string> names;
  for (const Field& column : layout.columns) names.push_back(column.name);
  const std::string path = fs::DisplayPath(file.path);
  Matches matches;
  // INSERT OVERWRITE DIRECTORY and old ORC writers number the columns.
  if (names.size() == sender.columns().size() && names.front() == "_col0") {
    matches = {sender.columns(), std::vector<size_t>(names.size())};
    std::iota(matches.origins.begin(), matches.origins.end(), 0);
  } else {
    matches = RequireMatches(path, names, 0, sender);
  }
  TypedExport rows(sender, matches.targets, matches.origins, path, /*counts_millis=*/true);
  ReadBatches(files, file, layout,
              [&](std::span<const ColumnView> columns, size_t count) { rows.Send(columns, count); });
}

std::vector<fs::FileInfo> FindFiles(fs::FileSystem& files, const std::string& pattern) {
  const std::optional<fs::FileInfo> exact = files.Stat(pattern);
  const std::vector<fs::FileInfo> entries = exact ? std::vector{*exact} : fs::Glob(files, pattern);
  if (entries.empty()) throw Failure("--export-dir {} does not exist", fs::DisplayPath(pattern));
  std::vector<fs::FileInfo> found;
  for (const fs::FileInfo& entry : entries) {
    if (!exact && fs::IsHidden(fs::BaseName(entry.path))) continue;
    if (entry.is_directory && fs::IsTransactionalFolder(files, entry.path)) {
      throw Failure("{} is the folder of a transactional table, whose files also hold old rows",
                    fs::DisplayPath(entry.path))
          .WithHint("export the table with --hcatalog-table");
    }
    std::ranges::copy(fs::ListDataFiles(files, entry.path), std::back_inserter(found));
  }
  std::erase_if(found, [](const fs::FileInfo& file) { return file.size == 0 || fs::IsLzoIndex(file.path); });
  return found;
}

/// A statement that was killed after its commit may not have moved its files yet. Taking any lock does that.
void CompleteCommits(Context& context) {
  DiscardingSink no_rows;
  commit::LockSet locks;
  locks.Read("", "");
  session::Execution(context.session, no_rows).Lock(locks);
}

void SendFolder(Context& context, RowSender& sender) {
  fs::FileSystem& files = *context.session.files;
  const std::string pattern =
      fs::ResolvePath(context.flags.Require("export-dir"), context.session.configuration.settings());
  CompleteCommits(context);
  const std::vector<fs::FileInfo> inputs = FindFiles(files, pattern);
  TextExport text(context, sender);
  for (const fs::FileInfo& file : inputs) {
    const std::optional<FileLayout> layout = formats::OwnLayout(files, file);
    layout ? SendTypedFile(files, file, *layout, sender) : text.Send(file);
  }
  // A folder has no lock to keep its table from being overwritten meanwhile.
  const auto is_same = [](const fs::FileInfo& a, const fs::FileInfo& b) {
    return a.path == b.path && a.id == b.id && a.modified_ms == b.modified_ms;
  };
  if (!std::ranges::equal(inputs, FindFiles(files, pattern), is_same))
    throw Failure("{} changed during the export, so nothing was exported", fs::DisplayPath(pattern));
}

void SendTable(Context& context, RowSender& sender) {
  struct Sink : RowSink {
    void Begin(const std::vector<Field>& /*columns*/) override {}
    void Append(std::span<const ColumnView> columns, size_t count) override { rows->Send(columns, count); }

    std::optional<TypedExport> rows;
  } sink;
  session::Execution execution(context.session, sink);
  const catalog::Table table = analyze::RequireTable(HiveTableName(context.flags, ""), execution.analysis());
  const std::string name = session::FullName(table);
  const std::vector<std::string> names = session::NamesOf(session::AllColumns(table));
  Matches matches = RequireMatches(name, names, table.partition_keys.size(), sender);
  std::vector<std::string> selected;
  for (size_t& origin : matches.origins) {
    selected.push_back(syntax::QuoteIdentifier(names[origin]));
    origin = selected.size() - 1;
  }
  std::string query =
      fmt::format("SELECT {} FROM {} WHERE true", fmt::join(selected, ", "), QuoteName(session::NameOf(table)));
  for (const auto& [key, value] : PartitionFlags(context.flags)) {
    query += fmt::format(" AND {} = {}", syntax::QuoteIdentifier(key), syntax::QuoteString(value));
  }
  sink.rows.emplace(sender, matches.targets, matches.origins, name, /*counts_millis=*/false);
  session::Run(std::get<syntax::QueryStatement>(syntax::ParseStatement(query)->node), execution);
}

}  // namespace

void Export(Context& context) {
  context.flags.RefuseBoth("export-dir", "hcatalog-table");
  RowSender sender(context);
  context.flags.Has("hcatalog-table") ? SendTable(context, sender) : SendFolder(context, sender);
  sender.Commit();
}

}  // namespace skep::transfer
