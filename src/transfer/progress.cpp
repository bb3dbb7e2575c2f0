#include "transfer/progress.h"

#include <fmt/format.h>

#include "base/counted.h"

namespace skep::transfer {
namespace {

constexpr double kSecondsBetweenDrawings = 0.2;
constexpr double kSecondsBetweenLines = 30;

}  // namespace

Progress::Progress(cli::Console& console) : console_(console) { console_.AllowProgress(); }

void Progress::Add(uint64_t rows) {
  const std::scoped_lock lock(mutex_);
  rows_ += rows;
  const double now = Seconds();
  if (now - logged_at_ >= kSecondsBetweenLines) {
    logged_at_ = now;
    console_.Notice(fmt::format("{} records so far", rows_));
  }
  if (now - drawn_at_ >= kSecondsBetweenDrawings) {
    drawn_at_ = now;
    console_.ShowProgress(std::nullopt, now, fmt::format("{} records", rows_));
  }
}

void Progress::Report(std::string_view verb, std::string_view destination) {
  console_.Notice(fmt::format("{} {} {} in {:.2f} seconds", verb, Counted(rows_, "record"), destination, Seconds()));
}

double Progress::Seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace skep::transfer
