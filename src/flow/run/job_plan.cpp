#include "flow/run/job_plan.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/command_words.h"
#include "base/environment.h"
#include "base/strings.h"
#include "flow/project/variables.h"
#include "fs/descriptor.h"
#include "fs/path.h"

namespace skep::flow {
namespace {

namespace native = std::filesystem;

constexpr auto kJobTypes = std::to_array<std::string_view>({"command", "noop", "javaprocess", "flow"});

std::string_view Required(const Properties& properties, std::string_view key) {
  const std::string_view value = Trim(GetText(properties, key));
  if (value.empty()) throw Problem("the job has no `{}`", key);
  return value;
}

std::vector<std::string> NumberedCommands(const Properties& properties) {
  std::vector<std::string> commands = {std::string(Required(properties, "command"))};
  for (auto next = properties.end();
       (next = properties.find(fmt::format("command.{}", commands.size()))) != properties.end();)
    commands.push_back(next->second);
  return commands;
}

std::string JavaCommand(const Properties& properties) {
  std::vector<std::string_view> classpath = SplitAt(GetText(properties, "classpath", "*"), ',');
  for (std::string_view& entry : classpath) entry = Trim(entry);
  return fmt::format("java {} -Xms{} -Xmx{} -cp '{}' {} {}", GetText(properties, "jvm.args"),
                     Trim(GetText(properties, "Xms", "64M")), Trim(GetText(properties, "Xmx", "256M")),
                     fmt::join(classpath, ":"), Required(properties, "java.class"), GetText(properties, "main.args"));
}

Properties Expanded(const Properties& properties) {
  Variables variables(properties);
  Properties expanded;
  for (const auto& [key, value] : properties) expanded.emplace(key, variables.Get(key));
  return expanded;
}

}  // namespace

void CheckJobType(const Node& node) {
  if (std::ranges::count(kJobTypes, node.type) > 0) return;
  throw Problem("job `{}` has the type `{}`, and Skep runs only {}", node.id, node.type, fmt::join(kJobTypes, ", "))
      .WithHint("run its program from a job of the type `command`");
}

JobPlan PlanJob(const Node& node, Properties properties, const std::string& work) {
  CheckJobType(node);
  const native::path own_folder = (native::path(work) / node.file).parent_path();
  properties.emplace("working.dir", own_folder);
  JobPlan plan{.properties = Expanded(properties)};
  const std::string_view working_dir = Trim(plan.properties["working.dir"]);
  plan.folder = native::weakly_canonical(own_folder / working_dir);
  if (!fs::IsWithin(plan.folder, native::canonical(work).native()) || !native::is_directory(plan.folder))
    throw Problem("`working.dir` is {}, which is no folder inside the project", working_dir);
  if (node.type == "command") plan.commands = NumberedCommands(plan.properties);
  if (node.type == "javaprocess") plan.commands = {JavaCommand(plan.properties)};
  plan.policy = {.retries = GetInteger(plan.properties, "retries", 0),
                 .backoff_ms = GetInteger(plan.properties, "retry.backoff", 0),
                 .is_forgiven = GetBool(plan.properties, "job.succeed.on.failure", false)};
  return plan;
}

std::vector<std::string> SplitCommand(std::string_view command) {
  std::vector<std::string> words = CutCommand(Trim(command)).words;
  std::erase(words, "");
  return words;
}

ChildOptions PrepareCommand(std::string_view command, Properties environment, const ExecutionFolder& folder,
                            const std::string& log) {
  std::vector<std::string> words = SplitCommand(command);
  if (words.empty()) throw Problem("a command is empty");
  const std::string programs = InstalledPath("compat");
  // Flows often name these by where they were installed on the old cluster.
  const std::string name(fs::BaseName(words[0]));
  const auto exists = [](const std::string& path) { return access(path.c_str(), F_OK) == 0; };
  if (words[0].starts_with('/') && !exists(words[0]) && exists(fs::Join(programs, name))) words[0] = name;
  const std::string path(GetText(environment, "PATH", Environment("PATH", "/bin:/usr/bin")));
  environment["PATH"] = programs + ':' + path;
  environment.emplace("SKEP_HOME", fs::HomeFolder());  // Ours may be relative.
  return {.arguments = std::move(words),
          .environment = std::move(environment),
          .folder = folder.Work(),
          .input = ChildStream::Null(),
          .output = ChildStream::File(log),
          .errors = ChildStream::SameAsOutput(),
          .own_group = true};
}

}  // namespace skep::flow
