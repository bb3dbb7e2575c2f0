#include "flow/tool/tool.h"

#include <csignal>

#include "cli/command_line.h"
#include "cli/display.h"
#include "cli/process.h"
#include "flow/tool/commands.h"

namespace skep::flow {
namespace {

using Command = int (*)(const Request&, cli::Console&);

class CommandLine {
 public:
  CommandLine()
      : app_("skep flow", "Runs Azkaban projects: .job files, or the .flow files of Flow 2.0.",
             "skep flow check daily.zip\nskep flow run daily.zip -p dt=2024-04-01") {
    app_.require_subcommand(1);
    AddRunOptions(Add("run", "run a flow, and show how it goes", "daily.zip -p dt=2024-04-01", RunFlow));

    CLI::App& backfill = Add("backfill", "run a flow once for each day, in order, until one fails",
                             "daily.zip --from 2024-04-01 --to 2024-04-07", Backfill);
    AddRunOptions(backfill);
    backfill.add_option("--from", request_.from, "the first day")->type_name("YYYY-MM-DD")->required();
    backfill.add_option("--to", request_.to, "the last day")->type_name("YYYY-MM-DD")->required();
    backfill.add_option("--as", request_.date_parameter, "the parameter that holds the day")
        ->type_name("NAME")
        ->capture_default_str();
    backfill.add_option("--format", request_.date_format, "how the day is written")
        ->type_name("PATTERN")
        ->capture_default_str();

    CLI::App& resume = Add("resume", "rerun only the jobs of an execution that did not succeed", "12", Resume);
    AddExecution(resume);
    AddParameters(resume);
    AddExecution(Add("cancel", "stop an execution, whichever process runs it", "12", Cancel));
    AddSource(Add("check", "check a project and show its flows, without running them", "daily.zip", Check));

    CLI::App& list = Add("list", "list the latest executions, or the jobs of one", "-n 5", List);
    list.add_option("EXECUTION", request_.execution, "its number");
    list.add_option("-n", request_.count, "how many executions; by default 20")
        ->type_name("COUNT")
        ->check(CLI::Range(1, 1'000'000));

    CLI::App& logs = Add("logs", "print the log of a job, or all logs of an execution", "12 load --follow", ShowLogs);
    AddExecution(logs);
    CLI::Option* job = logs.add_option("JOB", request_.job, "the job's name");
    logs.add_flag("-f,--follow", request_.follow, "go on until the job ends")->needs(job);

    CLI::App& cron = Add("cron", "show when a Quartz cron expression fires", "'0 30 2 * * ?'", ShowFirings);
    cron.add_option("EXPRESSION", request_.cron, "seconds, minutes, hours, day, month and weekday")->required();
    cron.add_option("--after", request_.from, "YYYY-MM-DD HH:MM:SS; by default now")->type_name("TIME");
    cron.add_option("-n", request_.count, "how many firings; by default 5")
        ->type_name("COUNT")
        ->check(CLI::Range(1, 100'000));
  }

  int Run(cli::Arguments arguments, cli::Console& console) {
    return app_.Read(arguments, console) ? command_(request_, console) : 0;
  }

 private:
  CLI::App& Add(const char* name, const char* summary, const char* example, Command command) {
    return *app_.add_subcommand(name, summary)
                ->footer(fmt::format("skep flow {} {}", name, example))
                ->preparse_callback([this, command](size_t) { command_ = command; });
  }

  void AddSource(CLI::App& command) {
    command.add_option("PROJECT", request_.source, "a folder or a zip file")->required();
  }
  void AddExecution(CLI::App& command) {
    command.add_option("EXECUTION", request_.execution, "its number")->required();
  }

  /// An option that may be repeated.
  static void AddEach(CLI::App& command, const char* names, const char* form, const char* summary,
                      const std::function<void(const std::string&)>& take) {
    command.add_option_function<std::string>(names, take, summary)->type_name(form)->trigger_on_parse();
  }

  void AddParameters(CLI::App& command) {
    cli::AddDefinitions(command, "-p,--param", request_.options.parameters, "define ${NAME}; may be repeated");
  }

  void AddRunOptions(CLI::App& command) {
    RunOptions& options = request_.options;
    AddSource(command);
    command.add_option("FLOW", request_.flow, "needed if the project has several");
    AddParameters(command);
    AddEach(command, "--disable", "JOB", "skip a job; may be repeated",
            [&](const std::string& job) { options.disabled.push_back(job); });
    AddEach(command, "--on-failure", "ACTION", "finishCurrent (the default), finishPossible or cancelImmediately",
            [&](const std::string& name) { options.failure_action = FailureActionNamed(name); });
    AddEach(command, "-j,--jobs", "COUNT", "how many jobs run at once; by default 10",
            [&](const std::string& count) { options.parameters["flow.num.job.threads"] = count; });
  }

  cli::CommandLine app_;
  Request request_;
  Command command_ = nullptr;
};

}  // namespace

int RunTool(cli::Arguments arguments, cli::Console& console) {
  cli::Survive(SIGPIPE);
  try {
    return CommandLine().Run(arguments, console);
  } catch (const UserError& error) {
    console.Complain(fmt::format("skep flow: {}\n", cli::Printable(error.what())));
    if (!error.hint().empty()) console.Complain(fmt::format("hint: {}\n", cli::Printable(error.hint())));
    return kExitWrongInput;
  }
}

}  // namespace skep::flow
