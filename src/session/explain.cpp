#include "plan/explain.h"

#include <fmt/ranges.h>

#include "analyze/change.h"
#include "base/overloaded.h"
#include "base/strings.h"
#include "json/token.h"
#include "plan/traverse.h"
#include "session/description.h"
#include "session/results.h"
#include "session/spark_choice.h"
#include "session/statements.h"
#include "session/tables.h"

namespace skep::session {
namespace {

/// The plans that a statement would run.
struct Plans {
  struct Part {
    std::string heading;
    plan::PlanPtr plan;
    rewrite::Destination destination = rewrite::Destination::kFiles;
    bool is_bucketed = false;
  };

  std::vector<Part> parts;
  std::set<analyze::TableName> reads;
};

Plans PlansOf(const syntax::Query& query, std::string heading, rewrite::Destination destination,
              const analyze::Context& context) {
  analyze::AnalyzedQuery analyzed = analyze::AnalyzeQuery(query, context);
  return {{{std::move(heading), analyzed.plan, destination}}, std::move(analyzed.reads)};
}

Plans PlansOf(const syntax::Insert& statement, const analyze::Context& context) {
  Plans plans = statement.result ? PlansOf(*statement.result, "", rewrite::Destination::kResult, context) : Plans();
  for (const syntax::InsertBranch& branch : statement.branches) {
    analyze::AnalyzedInsert insert = analyze::AnalyzeInsert(branch, context);
    const auto heading =
        Overloaded{[&](const syntax::TableTarget& target) {
                     return (target.overwrite ? "Overwrite " : "Insert into ") + FullName(*insert.table);
                   },
                   [](const syntax::DirectoryTarget& target) { return "Overwrite directory " + target.path; }};
    plans.parts.push_back(
        {.heading = std::visit(heading, branch.target), .plan = insert.plan, .is_bucketed = insert.bucket_count > 0});
    plans.reads.merge(insert.reads);
  }
  return plans;
}

Plans PlansOf(const analyze::Change& change, const analyze::Context& context) {
  analyze::AnalyzedChange analyzed = analyze::AnalyzeChange(change, context);
  const std::string name = FullName(analyzed.table);
  if (analyzed.only_inserts) {
    return {{{"Insert into " + name, analyze::AnalyzeChangedRows(change, {}, context).plan}},
            std::move(analyzed.reads)};
  }
  // Which partitions are touched is known only once the first plan has run.
  const std::vector<catalog::Partition> all = context.catalog.Partitions(analyzed.table);
  return {{{"Find what changes in " + name, analyzed.touched, rewrite::Destination::kResult},
           {"Rewrite that, at most all of " + name, analyze::AnalyzeChangedRows(change, all, context).plan}},
          std::move(analyzed.reads)};
}

Plans PlansOf(const syntax::Statement& statement, const analyze::Context& context) {
  if (const auto* select = std::get_if<syntax::QueryStatement>(&statement.node)) {
    return PlansOf(*select->query, "", rewrite::Destination::kResult, context);
  }
  if (const auto* create = std::get_if<syntax::CreateTable>(&statement.node); create != nullptr && create->query) {
    return PlansOf(*create->query, "Create table " + create->name.name.text, rewrite::Destination::kFiles, context);
  }
  if (const auto* insert = std::get_if<syntax::Insert>(&statement.node)) return PlansOf(*insert, context);
  if (const auto* update = std::get_if<syntax::Update>(&statement.node))
    return PlansOf(analyze::Change(*update), context);
  if (const auto* erase = std::get_if<syntax::Delete>(&statement.node))
    return PlansOf(analyze::Change(*erase), context);
  if (const auto* merge = std::get_if<syntax::Merge>(&statement.node)) return PlansOf(analyze::Change(*merge), context);
  return {};
}

void AddMeasurements(const engine::MeasuredStep& step, const std::string& indent, std::vector<std::string>& lines) {
  lines.push_back(fmt::format("{}{}: {} row{}, {:.1f} ms", indent, step.name, step.rows, step.rows == 1 ? "" : "s",
                              step.seconds * 1000));
  for (const engine::MeasuredStep& input : step.inputs) AddMeasurements(input, indent + "  ", lines);
}

std::string Quoted(std::string_view text) {
  std::string quoted;
  json::AppendQuoted(quoted, text);
  return quoted;
}

/// Hive's JSON of the tables and partitions that the plans read.
std::string Dependencies(const Plans& plans, Execution& execution) {
  std::vector<std::string> tables;
  for (const auto& [database, name] : plans.reads) {
    const catalog::Table table = execution.session().visible_catalog.FindTable(database, name).value();
    tables.push_back(
        fmt::format(R"({{"tablename":{},"tabletype":"{}"}})", Quoted(database + "@" + name), KindText(table.kind)));
  }
  std::set<std::string> partitions;
  for (const Plans::Part& part : plans.parts) {
    plan::ForEachNode(execution.Prepare(part.plan, part.destination), [&](const plan::Plan& node) {
      const auto* scan = node.As<plan::Scan>();
      if (scan == nullptr) return;
      for (const plan::ScanPart& read : *scan->parts) {
        if (read.partition_values.empty()) continue;
        const std::string name = fmt::format("{}@{}@{}", scan->database, scan->table, read.name);
        partitions.insert(fmt::format(R"({{"partitionName":{}}})", Quoted(name)));
      }
    });
  }
  return fmt::format(R"({{"input_tables":[{}],"input_partitions":[{}]}})", fmt::join(tables, ","),
                     fmt::join(partitions, ","));
}

}  // namespace

void Run(const syntax::Explain& statement, Execution& execution) {
  // Programs parse what these print, so our plan is no substitute.
  if (statement.mode == "formatted" || statement.mode == "authorization") {
    throw NotSupported("EXPLAIN " + ToUpper(statement.mode));
  }
  Plans plans;
  execution.LockAndAnalyze({}, [&] {
    plans = PlansOf(*statement.statement, execution.analysis());
    return plans.reads;
  });
  if (statement.mode == "dependency") return SendLines("Explain", {Dependencies(plans, execution)}, execution.rows());
  std::vector<std::string> lines;
  for (const auto& [heading, analyzed, destination, is_bucketed] : plans.parts) {
    const plan::PlanPtr prepared = execution.Prepare(analyzed, destination);
    const std::string indent = heading.empty() ? "" : "  ";
    if (!heading.empty()) lines.push_back(heading);
    for (const std::string& line : plan::Explain(prepared)) lines.push_back(indent + line);
    for (const std::string& line : ExplainEngine(prepared, is_bucketed, execution)) lines.push_back(indent + line);
    if (!statement.analyze) continue;
    lines.push_back(indent + "As run");
    AddMeasurements(execution.session().engine->Profile(prepared), indent + "  ", lines);
  }
  if (plans.parts.empty()) lines.emplace_back("No plan: the statement runs no query");
  SendLines("Explain", lines, execution.rows());
}

}  // namespace skep::session
