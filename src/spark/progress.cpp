#include "spark/progress.h"

#include "json/document.h"
#include "net/http.h"
#include "types/text.h"

namespace skep::spark {

std::optional<double> FinishedShare(const std::string& jobs_url, std::string_view mark) {
  const net::HttpResponse response = net::Send({.url = jobs_url + "?status=running"});
  json::Document document;
  const json::Node* jobs = response.ok() ? document.Parse(response.body) : nullptr;
  if (jobs == nullptr) throw UserError(ErrorCode::kQueryFailed, "{} lists no jobs", jobs_url);
  double finished = 0;
  double tasks = 0;
  jobs->ForEachChild([&](const json::Node& job) {
    std::string buffer;
    const auto text = [&](std::string_view name) {
      const json::Node* member = job.Find(name);
      return member != nullptr && member->size == 1 ? json::ScalarText(member->value, buffer) : "";
    };
    if (text("description").find(mark) == std::string_view::npos) return;
    for (const char* name : {"numCompletedTasks", "numSkippedTasks"}) finished += ParseDouble(text(name)).value_or(0);
    tasks += ParseDouble(text("numTasks")).value_or(0);
  });
  return tasks > 0 ? std::optional(finished / tasks) : std::nullopt;
}

}  // namespace skep::spark
