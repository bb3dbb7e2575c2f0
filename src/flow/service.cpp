#include "flow/service.h"

#include <algorithm>
#include <cstdio>

#include "flow/cron.h"
#include "flow/dispatcher.h"
#include "flow/files.h"
#include "flow/project/project.h"
#include "fs/descriptor.h"
#include "fs/temporary_folder.h"
#include "text/regex.h"

namespace skep::flow {
namespace {

constexpr size_t kMaxDescriptionBytes = 4096;

void CheckProjectName(std::string_view name) {
  Regex form(R"(\A[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}\z)");
  form.Start(name);
  if (!form.Next())
    throw Problem(
        "a project's name has up to 64 letters, digits, `_`, `-` and `.`, and starts with a letter or a digit");
}

}  // namespace

struct Service::Parts {
  Parts(const std::string& home, const Properties& settings, void (*log)(std::string_view))
      : store(home), dispatcher(store, settings, log) {}

  std::optional<ProjectFiles> NewestFiles(std::string_view name) {
    const Project project = store.GetProject(name);
    if (project.version == 0) return std::nullopt;
    return ProjectFiles(store.layout().OfVersion(project.id, project.version));
  }

  Store store;
  Dispatcher dispatcher;
};

Service::Service(const std::string& home, const Properties& settings, void (*log)(std::string_view))
    : parts_(std::make_unique<Parts>(home, settings, log)) {}

Service::~Service() = default;

void Service::StartSchedules() { parts_->dispatcher.StartSchedules(); }

void Service::Drain(std::chrono::steady_clock::time_point deadline) { parts_->dispatcher.Drain(deadline); }

std::vector<Project> Service::Projects() { return parts_->store.Projects(); }

Project Service::GetProject(std::string_view project) { return parts_->store.GetProject(project); }

void Service::CreateProject(std::string_view project, std::string_view description, std::string_view user) {
  CheckProjectName(project);
  if (description.size() > kMaxDescriptionBytes)
    throw Problem("a description has at most {} bytes", kMaxDescriptionBytes);
  parts_->store.AddProject({.name = std::string(project),
                            .description = std::string(description),
                            .created_by = std::string(user),
                            .created = Now()});
}

void Service::DeleteProject(std::string_view project) {
  Store& store = parts_->store;
  const int64_t id = store.GetProject(project).id;
  MarkInterrupted(store);
  std::vector<int64_t> executions;
  store.Transact([&] {
    if (store.GetHistory({.project_id = id, .only_running = true}).total > 0)
      throw Problem("a flow of `{}` is running", project).WithHint("cancel it first");
    executions = store.RemoveProject(id);
  });
  RemoveFolder(store.layout().OfProject(id));
  for (const int64_t execution : executions) RemoveFolder(store.layout().OfExecution(execution).path);
}

Version Service::Upload(std::string_view project, std::string_view zip, std::string_view user) {
  Store& store = parts_->store;
  store.GetProject(project);
  const fs::TemporaryFolder scratch(store.layout().Uploads());
  const std::string zip_path = scratch.path() + "/the upload";
  const std::string unpacked = scratch.path() + "/files";
  WriteFile(zip_path, zip);
  UnpackProject(zip_path, unpacked);
  const ProjectFiles files(unpacked);
  ReadFlows(files);
  files.Sync();

  Version version{.uploaded_by = std::string(user), .uploaded = Now()};
  store.Transact([&] {
    const Project current = store.GetProject(project);
    version.number = current.version + 1;
    const std::string folder = store.layout().OfVersion(current.id, version.number);
    fs::MakeNativeFolders(store.layout().OfProject(current.id));
    RemoveFolder(folder);  // A crash before the commit may have left one.
    if (std::rename(unpacked.c_str(), folder.c_str()) != 0) throw fs::SystemError("create", folder);
    fs::SyncNative(store.layout().OfProject(current.id));
    store.AddVersion(current.id, version);
  });
  return version;
}

std::vector<Version> Service::Versions(std::string_view project) {
  return parts_->store.Versions(GetProject(project).id);
}

std::vector<Flow> Service::Flows(std::string_view project) {
  const std::optional<ProjectFiles> files = parts_->NewestFiles(project);
  return files ? ReadFlows(*files) : std::vector<Flow>();
}

Flow Service::GetFlow(std::string_view project, std::string_view flow) {
  const std::optional<ProjectFiles> files = parts_->NewestFiles(project);
  if (!files) throw Problem("nothing has been uploaded to the project `{}`", project);
  return ReadFlow(*files, flow);
}

int64_t Service::Run(std::string_view project, std::string_view flow, const RunOptions& options,
                     std::string_view user) {
  return parts_->dispatcher.Submit(
      {.project = std::string(project), .flow = std::string(flow), .user = std::string(user), .options = options});
}

Execution Service::GetExecution(int64_t id) {
  MarkInterrupted(parts_->store);
  return parts_->store.GetExecution(id);
}

History Service::GetHistory(const HistoryQuery& query) {
  MarkInterrupted(parts_->store);
  return parts_->store.GetHistory(query);
}

LogPiece Service::ReadLog(int64_t id, std::string_view job, int64_t offset, int64_t length) {
  return ReadLogFile(FindLog(parts_->store, id, job), offset, length);
}

void Service::Cancel(int64_t id) { SendOrder(parts_->store, id, Order::kCancel); }

void Service::Pause(int64_t id) { SendOrder(parts_->store, id, Order::kPause); }

void Service::Continue(int64_t id) { SendOrder(parts_->store, id, Order::kContinue); }

void Service::Resume(int64_t id) {
  const Status status = GetExecution(id).status;
  if (status == Status::kKilling) throw Problem("execution {} is still ending", id);
  if (!IsFinished(status)) return SendOrder(parts_->store, id, Order::kRetry);
  parts_->dispatcher.Launch(ClaimAgain(parts_->store, id, {}));
}

std::vector<Schedule> Service::Schedules() { return parts_->store.Schedules(); }

int64_t Service::SetSchedule(Schedule schedule) {
  CheckOptions(GetFlow(schedule.project, schedule.flow), schedule.options);
  parts_->store.Transact([&] {
    schedule.project_id = GetProject(schedule.project).id;
    schedule.next = NextFiring(schedule, Now());
    if (schedule.next == kNever) throw Problem("the schedule would never fire");
    if (schedule.first == kNever) schedule.first = schedule.next;
    schedule.id = parts_->store.PutSchedule(schedule);
  });
  parts_->dispatcher.NoticeSchedules();
  return schedule.id;
}

void Service::RemoveSchedule(int64_t id) {
  if (!parts_->store.RemoveSchedule(id)) throw Problem("there is no schedule {}", id);
}

}  // namespace skep::flow
