#include "engine/table_writer.h"

#include "base/parallel.h"

namespace skep::engine {
namespace {

constexpr size_t kMostBytesPerThread = size_t{128} << 20;

}  // namespace

TableWriter::TableWriter(const WriteTarget& target, fs::FileSystem& files, size_t threads, size_t thread_budget)
    : target_(target),
      files_(files),
      threads_(threads),
      thread_budget_(std::min(thread_budget, kMostBytesPerThread)),
      format_(formats::FormatFor(target.layout)),
      staged_(target),
      shared_(target, *format_, files, staged_, 2 * thread_budget_) {}

RowRouter& TableWriter::Borrow() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) {
    auto own = std::make_unique<OpenFiles>(target_, *format_, files_, staged_, thread_budget_);
    return *routers_.emplace_back(std::make_unique<RowRouter>(target_, std::move(own), shared_));
  }
  RowRouter* router = idle_.back();
  idle_.pop_back();
  return *router;
}

void TableWriter::GiveBack(RowRouter& router) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(&router);
}

std::vector<WrittenPartition> TableWriter::Finish() {
  std::vector<std::function<void()>> work;
  for (const std::unique_ptr<RowRouter>& router : routers_) router->AddFinishingWork(work);
  shared_.AddFinishingWork(work);
  ParallelFor(work.size(), threads_, [&](size_t i) { work[i](); });
  return staged_.Partitions();
}

}  // namespace skep::engine
