#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace skep::flow {

/// Where the files of one execution are.
struct ExecutionFolder {
  std::string path;

  std::string Work() const { return path + "/work"; }        ///< Its copy of the project.
  std::string Control() const { return path + "/control"; }  ///< See run/control.h.
  /// An empty id gives the execution's own log.
  std::string Log(std::string_view job) const {
    return job.empty() ? path + "/flow.log" : fmt::format("{}/{}.log", JobLogs(), job);
  }
  std::string JobLogs() const { return path + "/logs"; }
  std::string JobFiles() const { return path + "/jobs"; }
  std::string PropertiesOf(std::string_view job) const { return fmt::format("{}/{}.properties", JobFiles(), job); }
  std::string OutputOf(std::string_view job) const { return fmt::format("{}/{}.json", JobFiles(), job); }
  std::string ProcessOf(std::string_view job) const { return fmt::format("{}/{}.pid", JobFiles(), job); }
};

/// `flows/` under SKEP_HOME.
struct Layout {
  std::string home;

  std::string Root() const { return home + "/flows"; }
  std::string Database() const { return Root() + "/flows.db"; }
  std::string Uploads() const { return Root() + "/uploads"; }
  std::string OfProject(int64_t id) const { return fmt::format("{}/projects/{}", Root(), id); }
  std::string OfVersion(int64_t project, int64_t number) const {
    return fmt::format("{}/{}", OfProject(project), number);
  }
  ExecutionFolder OfExecution(int64_t id) const { return {fmt::format("{}/executions/{}", Root(), id)}; }
};

}  // namespace skep::flow
