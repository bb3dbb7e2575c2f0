#include "inspect/tools.h"

#include "cli/command_line.h"
#include "cli/error_report.h"
#include "inspect/reports.h"
#include "lineage/graph.h"

namespace skep::inspect {
namespace {

// As diff(1) has them.
constexpr int kFoundSomething = 1;
constexpr int kTrouble = 2;

void AddSessionOptions(CLI::App& app, ScriptOptions& options) {
  app.add_option("--database", options.database, "start in this database")->type_name("NAME");
  cli::AddDefinitions(app, "--hiveconf", options.session.settings, "change a setting");
}

void AddScriptOptions(CLI::App& app, ScriptOptions& options) {
  AddSessionOptions(app, options);
  cli::AddDefinitions(app, "-d,--define,--hivevar", options.session.variables, "define ${NAME}");
  app.add_option("--encoding", options.encoding, "the character set of the scripts, such as GBK")->type_name("NAME");
}

/// Parses the command line, and then does the work. Keeps the exit status 1 for what the work finds.
int Run(cli::CommandLine& app, cli::Arguments arguments, cli::Console& console, const std::function<int()>& work) {
  try {
    console.set_silent(true);
    return app.Read(arguments, console) ? work() : 0;
  } catch (const UserError& error) {
    console.Complain(cli::DescribeError(error));
    return kTrouble;
  }
}

}  // namespace

int RunCheck(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine app("skep check", "Finds the errors in HiveQL scripts without running them or changing anything.",
                       "skep check jobs/\nskep check --hivevar day=2024-04-01 tables.hql daily.hql");
  std::vector<std::string> paths;
  ScriptOptions options;
  bool json = false;
  app.add_option("PATH", paths, "scripts, or folders of them, in the order in which they would run")->required();
  app.add_flag("--json", json, "print JSON");
  AddScriptOptions(app, options);
  return Run(app, arguments, console, [&] {
    Checker checker(options);
    checker.Check(paths);
    console.Print(json ? ToJson(checker.report()) : ToText(checker.report()));
    return checker.report().failures > 0 ? kFoundSomething : 0;
  });
}

int RunLineage(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine app("skep lineage", "Shows where a table or column comes from, and what depends on it.",
                       "skep lineage dw.sales.total\nskep lineage dw.sales --scripts jobs/ --dot");
  std::string subject;
  std::vector<std::string> paths;
  ScriptOptions options;
  bool json = false;
  bool dot = false;
  app.add_option("NAME", subject, "[DATABASE.]TABLE[.COLUMN]")->required();
  app.add_option("--scripts", paths, "as it would be after these scripts, which are not run")->type_name("PATH...");
  app.add_flag("--json", json, "print JSON")->excludes(app.add_flag("--dot", dot, "print a graph for Graphviz"));
  AddScriptOptions(app, options);
  return Run(app, arguments, console, [&] {
    std::optional<Checker> checker;
    if (!paths.empty()) {
      checker.emplace(options).Check(paths);
      for (const Finding& finding : checker->report().findings) {
        if (finding.is_error) console.Complain(ToText(finding));
      }
    }
    session::Session session(checker ? checker->session_options() : options.session, console);
    if (options.database) session.Use(*options.database);
    const auto print = json ? lineage::ToJson : (dot ? lineage::ToDot : lineage::ToTree);
    console.Print(print(session.Lineage(subject)));
    return checker && checker->report().failures > 0 ? kFoundSomething : 0;
  });
}

int RunDiff(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine app(
      "skep diff", "Compares the columns and rows of two tables, views or partitions.",
      "skep diff old.sales dw.sales\nskep diff old.sales/day=2024-04-01 dw.sales/day=2024-04-01 --digits 12");
  constexpr int kDigitsOfDouble = 17;
  session::Comparison comparison{.samples = 20};
  ScriptOptions options;
  app.add_option("A", comparison.left, "[DATABASE.]TABLE[/KEY=VALUE...]")->required();
  app.add_option("B", comparison.right, "the same")->required();
  app.add_option("--samples", comparison.samples, "how many rows that differ to show")
      ->type_name("N")
      ->capture_default_str();
  app.add_option("--digits", comparison.digits, "round FLOAT and DOUBLE to so many significant digits")
      ->type_name("N")
      ->check(CLI::Range(1, kDigitsOfDouble));
  AddSessionOptions(app, options);
  return Run(app, arguments, console, [&] {
    session::Session session(options.session, console);
    if (options.database) session.Use(*options.database);
    const session::Difference difference = session.Compare(comparison);
    console.Print(ToText(difference));
    return difference.empty() ? 0 : kFoundSomething;
  });
}

}  // namespace skep::inspect
