#include "inspect/reports.h"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/counted.h"
#include "cli/display.h"
#include "cli/error_report.h"

namespace skep::inspect {
namespace {

std::string SampleLine(const session::Difference::Sample& sample) {
  const auto [fewer, more] = std::minmax(sample.left_count, sample.right_count);
  const std::string counts = more > 1 ? fmt::format("\t({} against {})", Counted(more, "time"), fewer) : "";
  return fmt::format("{} {}{}\n", sample.left_count > sample.right_count ? '-' : '+', fmt::join(sample.values, "\t"),
                     counts);
}

}  // namespace

std::string ToText(const Finding& finding) {
  const std::string kind =
      finding.is_error ? fmt::format("error {}", static_cast<int>(finding.problem.code())) : "warning";
  return fmt::format("{}:{}:{}: {}: {}", cli::Printable(finding.file), finding.position.line, finding.position.column,
                     kind, cli::Explain(finding.problem, finding.excerpt));
}

std::string ToText(const CheckReport& report) {
  std::string text;
  for (const Finding& finding : report.findings) text += ToText(finding) + '\n';
  text += fmt::format("{} of {} will run, in {}", report.statements - report.failures,
                      Counted(report.statements, "statement"), Counted(report.files, "file"));
  if (const size_t warnings = report.findings.size() - report.failures) text += "; " + Counted(warnings, "warning");
  if (report.skipped > 0) text += fmt::format("; {} not checked", Counted(report.skipped, "`!` or `dfs` command"));
  return text + '\n';
}

std::string ToJson(const CheckReport& report) {
  using Json = nlohmann::ordered_json;
  Json findings = Json::array();
  for (const Finding& finding : report.findings) {
    findings.push_back({{"severity", finding.is_error ? "error" : "warning"},
                        {"file", finding.file},
                        {"line", finding.position.line},
                        {"column", finding.position.column},
                        {"code", finding.is_error ? Json(static_cast<int>(finding.problem.code())) : Json()},
                        {"message", finding.problem.what()},
                        {"hint", finding.problem.hint()}});
  }
  const Json json{{"files", report.files},
                  {"statements", report.statements},
                  {"will_run", report.statements - report.failures},
                  {"not_checked", report.skipped},
                  {"findings", std::move(findings)}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string ToText(const session::Difference& difference) {
  const auto& [left, right, schema, columns, samples] = difference;
  if (difference.empty())
    return fmt::format("{} and {} are the same: {}\n", left.name, right.name, Counted(left.rows, "row"));
  std::string text;
  for (const auto& [sign, side] : {std::pair('-', left), std::pair('+', right)}) {
    text +=
        fmt::format("{} {}: {}, {} without a match\n", sign, side.name, Counted(side.rows, "row"), side.unmatched_rows);
  }
  for (const std::string& phrase : schema) text += fmt::format("schema: {}\n", cli::Printable(phrase));
  if (samples.empty() || columns.empty()) return text;
  text += fmt::format("\n  {}\n", fmt::join(columns, "\t"));
  uint64_t hidden = left.unmatched_rows + right.unmatched_rows;
  for (const session::Difference::Sample& sample : samples) {
    text += SampleLine(sample);
    hidden -= std::max(sample.left_count, sample.right_count) - std::min(sample.left_count, sample.right_count);
  }
  return hidden > 0 ? text + fmt::format("and {} more\n", hidden) : text;
}

}  // namespace skep::inspect
