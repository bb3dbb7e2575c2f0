#include "plan/explain.h"

#include <fmt/ranges.h>

#include <array>

#include "base/counted.h"
#include "plan/expr_printer.h"
#include "types/text.h"

namespace skep::plan {
namespace {

using Lines = std::vector<std::string>;

constexpr size_t kMaxListedPartitions = 10;

std::string Listed(const std::vector<std::string>& items) { return fmt::format("{}", fmt::join(items, ", ")); }

std::string DescribeBound(std::optional<int64_t> distance, std::string_view unbounded) {
  if (!distance) return fmt::format("UNBOUNDED {}", unbounded);
  if (*distance == 0) return "CURRENT ROW";
  return *distance < 0 ? fmt::format("{} PRECEDING", -*distance) : fmt::format("{} FOLLOWING", *distance);
}

Lines DescribeParts(const std::vector<ScanPart>& parts) {
  std::vector<std::string> names;
  size_t files = 0;
  uint64_t bytes = 0;
  for (const ScanPart& part : parts) {
    if (!part.name.empty() && names.size() < kMaxListedPartitions) names.push_back(part.name);
    files += part.files.size();
    for (const DataFile& file : part.files) bytes += file.size;
  }
  Lines lines;
  if (!names.empty()) {
    if (names.size() < parts.size()) names.push_back(fmt::format("and {} more", parts.size() - names.size()));
    lines.push_back("partitions: " + Listed(names));
  }
  lines.push_back(fmt::format("reads: {}, {}", Counted(files, "file"), Counted(bytes, "byte")));
  return lines;
}

/// Inputs are described before the step that reads them, because that gives their columns labels.
class Explainer {
 public:
  Lines Describe(const PlanPtr& plan) {
    return std::visit([&](const auto& node) { return Describe(node); }, plan->node);
  }

  Lines DescribeWithSubqueries(const PlanPtr& plan) {
    Lines lines = Describe(plan);
    for (size_t i = 0; i < printer_.subqueries().size(); ++i) {
      const PlanPtr subquery = printer_.subqueries()[i];
      std::ranges::move(Step(fmt::format("Subquery {}", i + 1), Describe(subquery)), std::back_inserter(lines));
    }
    return lines;
  }

 private:
  static Lines Step(std::string heading, const Lines& below) {
    Lines lines{std::move(heading)};
    for (const std::string& line : below) lines.push_back("  " + line);
    return lines;
  }

  Lines DescribeAll(const std::vector<PlanPtr>& plans) {
    Lines lines;
    for (const PlanPtr& plan : plans) std::ranges::move(Describe(plan), std::back_inserter(lines));
    return lines;
  }

  std::string Define(const std::vector<Column>& columns) {
    std::vector<std::string> labels;
    for (const Column& column : columns) labels.push_back(printer_.Define(column));
    return Listed(labels);
  }

  std::string Define(const std::vector<Assignment>& assignments) {
    std::vector<std::string> texts;
    for (const auto& [column, expr] : assignments) {
      std::string& text = texts.emplace_back(printer_.Print(*expr));
      const ColumnRef* source = expr->As<ColumnRef>();
      if (source != nullptr && text.substr(0, text.rfind('#')) == column.name) {
        printer_.DefineCopy(column, source->id);
      } else {
        text += " AS " + printer_.Define(column);
      }
    }
    return Listed(texts);
  }

  Lines Describe(const Scan& scan) {
    std::vector<Column> columns;
    for (const ScanColumn& column : scan.columns) columns.push_back(column.column);
    Lines details = scan.parts ? DescribeParts(*scan.parts) : Lines{};
    details.insert(details.begin(), "columns: " + (columns.empty() ? "none" : Define(columns)));
    return Step(fmt::format("Scan {}.{}", scan.database, scan.table), details);
  }

  Lines Describe(const Values& values) {
    const std::string heading = "Values " + Counted(values.rows.size(), "row");
    return {values.columns.empty() ? heading : heading + " of " + Define(values.columns)};
  }

  Lines Describe(const Filter& filter) {
    const Lines input = Describe(filter.input);
    return Step("Filter " + printer_.Print(*filter.condition), input);
  }

  Lines Describe(const Project& project) {
    const Lines input = Describe(project.input);
    return Step(project.outputs.empty() ? "Project nothing" : "Project " + Define(project.outputs), input);
  }

  Lines Describe(const Join& join) {
    static constexpr std::array kNames{"Inner", "Left", "Right", "Full", "Left semi"};
    const Lines inputs = DescribeAll({join.left, join.right});
    const std::string condition = join.condition ? "on " + printer_.Print(*join.condition) : "of every pair";
    return Step(fmt::format("{} join {}", kNames.at(static_cast<size_t>(join.kind)), condition), inputs);
  }

  Lines Describe(const Aggregate& aggregate) {
    const Lines input = Describe(aggregate.input);
    std::string heading = aggregate.aggregates.empty() ? "Group" : "Aggregate " + Define(aggregate.aggregates);
    if (!aggregate.keys.empty()) heading += " by " + Define(aggregate.keys);
    if (!aggregate.grouping_sets.empty()) heading += " in " + Counted(aggregate.grouping_sets.size(), "grouping set");
    if (aggregate.grouping_id) printer_.Define(*aggregate.grouping_id);
    return Step(heading, input);
  }

  std::string Describe(const WindowCall& call) {
    std::vector<std::string> clauses;
    if (!call.partition_by.empty()) clauses.push_back("PARTITION BY " + printer_.Print(call.partition_by));
    if (!call.order_by.empty()) clauses.push_back("ORDER BY " + printer_.Print(call.order_by));
    if (const WindowFrame& frame = call.frame; frame.start || frame.end) {
      clauses.push_back(fmt::format("{} BETWEEN {} AND {}", frame.unit == WindowFrame::Unit::kRows ? "ROWS" : "RANGE",
                                    DescribeBound(frame.start, "PRECEDING"), DescribeBound(frame.end, "FOLLOWING")));
    }
    return fmt::format("{} OVER ({}) AS {}", printer_.Print(*call.call), fmt::join(clauses, " "),
                       printer_.Define(call.column));
  }

  Lines Describe(const Window& window) {
    const Lines input = Describe(window.input);
    std::vector<std::string> calls;
    for (const WindowCall& call : window.calls) calls.push_back(Describe(call));
    return Step("Window " + Listed(calls), input);
  }

  Lines Describe(const Generate& generate) {
    const Lines input = Describe(generate.input);
    return Step(fmt::format("Generate {}{} from {}", generate.outer ? "outer " : "", Define(generate.produced),
                            printer_.Print(*generate.rows)),
                input);
  }

  Lines Describe(const SetOperation& operation) {
    static constexpr std::array kNames{"Union", "Intersect", "Except"};
    const Lines inputs = DescribeAll(operation.inputs);
    return Step(fmt::format("{} {} as {}", kNames.at(static_cast<size_t>(operation.kind)),
                            operation.all ? "all" : "distinct", Define(operation.columns)),
                inputs);
  }

  Lines Describe(const Sort& sort) {
    const Lines input = Describe(sort.input);
    return Step("Sort by " + printer_.Print(sort.keys), input);
  }

  Lines Describe(const Limit& limit) {
    const std::string offset = limit.offset > 0 ? fmt::format(" after {}", limit.offset) : "";
    return Step(fmt::format("Limit {}{}", limit.count, offset), Describe(limit.input));
  }

  Lines Describe(const Transform& transform) {
    const Lines input = Describe(transform.input);
    std::vector<Column> columns;
    for (const ScanColumn& column : transform.columns) columns.push_back(column.column);
    return Step(fmt::format("Transform using '{}' as {}", fmt::join(transform.command, " "), Define(columns)), input);
  }

  ExprPrinter printer_;
};

}  // namespace

Lines Explain(const PlanPtr& plan) { return Explainer().DescribeWithSubqueries(plan); }

}  // namespace skep::plan
