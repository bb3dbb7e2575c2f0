#include "commit/effects.h"

#include <algorithm>
#include <thread>
#include <unordered_set>

#include "base/parallel.h"
#include "commit/intent.h"
#include "commit/staging.h"
#include "commit/trash.h"
#include "fs/path.h"

namespace skep::commit {
namespace {

/// Something to look at, on behalf of one of the paths that FilesWithin was given.
struct Visit {
  size_t owner = 0;
  std::string path;
};

template <typename Look>
auto LookAtAll(const std::vector<Visit>& visits, Look look) {
  constexpr size_t kVisitsPerThread = 64;
  std::vector<decltype(look(visits[0].path))> answers(visits.size());
  if (visits.empty()) return answers;
  size_t threads = fs::RequestsAtOnce(visits[0].path);
  if (visits.size() > kVisitsPerThread) threads = std::max<size_t>(threads, std::thread::hardware_concurrency());
  ParallelFor(visits.size(), threads, [&](size_t i) { answers[i] = look(visits[i].path); });
  return answers;
}

Effect EffectOf(const Warehouse& warehouse, const Intent& intent, const Step& step) {
  if (step.is_for_object()) return {.from = step.from, .to = step.to, .obstacle = "S3 has no trash"};
  if (step.kind == Step::Kind::kAdd) return {.from = IsStaged(warehouse, step.from) ? "" : step.from, .to = step.to};
  if (intent.skips_trash) return {.from = step.from, .obstacle = "it did without the trash"};
  if (fs::IsRemote(step.from) || CanTrash(warehouse, step.from)) return {.from = step.from};
  return {.from = step.from, .obstacle = "the trash is on another device"};
}

}  // namespace

KnownFile Know(const fs::FileInfo& file) {
  // The size and time of a link are those of wherever it leads from its present place.
  return file.is_link ? KnownFile{file.path, file.id} : KnownFile{file.path, file.id, file.size, file.modified_ms};
}

uint64_t SizeOf(const std::vector<KnownFile>& files) {
  uint64_t bytes = 0;
  for (const KnownFile& file : files) bytes += file.size;
  return bytes;
}

std::vector<std::vector<KnownFile>> FilesWithin(fs::FileSystem& files, const std::vector<std::string>& paths,
                                                bool follows_links) {
  std::unordered_set<std::string_view> given;
  std::vector<Visit> tops;
  for (size_t i = 0; i < paths.size(); ++i) {
    if (given.insert(paths[i]).second) tops.push_back({i, paths[i]});
  }
  std::vector<std::vector<KnownFile>> found(paths.size());
  std::vector<Visit> folders;
  const auto sort_out = [&](size_t owner, const fs::FileInfo& entry, bool follows) {
    if (entry.is_directory && (follows || !entry.is_link)) return folders.push_back({owner, entry.path});
    found[owner].push_back(Know(entry));
  };
  const auto entries = LookAtAll(tops, [&](const std::string& path) { return files.Stat(path); });
  for (size_t i = 0; const std::optional<fs::FileInfo>& entry : entries) {
    if (entry) sort_out(tops[i].owner, *entry, follows_links);
    ++i;
  }
  while (!folders.empty()) {
    const std::vector<Visit> level = std::exchange(folders, {});
    const auto listings = LookAtAll(level, [&](const std::string& path) { return files.List(path); });
    for (size_t i = 0; i < level.size(); ++i) {
      for (const fs::FileInfo& entry : listings[i]) {
        if (!given.contains(entry.path)) sort_out(level[i].owner, entry, false);
      }
    }
  }
  return found;
}

std::string Rebased(const std::string& path, std::string_view from, std::string_view to) {
  return fs::IsWithin(path, from) ? std::string(to).append(path, from.size()) : path;
}

Effects EffectsOf(const Warehouse& warehouse, const Intent& intent, const std::vector<Step>& steps,
                  std::vector<std::string> emptied) {
  Effects effects{.trash_id = intent.id, .emptied = std::move(emptied)};
  std::vector<std::string> sources;
  std::vector<size_t> listed;
  for (const Step& step : steps) {
    // An exchange, and the discarding of its old folder, do no more than the steps that follow them.
    if (step.kind == Step::Kind::kExchange || (step.kind == Step::Kind::kDiscard && step.from != step.to)) continue;
    const Effect& effect = effects.all.emplace_back(EffectOf(warehouse, intent, step));
    if (!effect.obstacle.empty()) continue;
    const bool moves = !effect.from.empty() && !effect.to.empty();
    if (moves && warehouse.files.Stat(step.from).value_or(fs::FileInfo{}).is_directory) continue;
    sources.push_back(step.from);
    listed.push_back(effects.all.size() - 1);
  }
  std::vector<std::vector<KnownFile>> found = FilesWithin(warehouse.files, sources);
  for (size_t i = 0; i < listed.size(); ++i) {
    Effect& effect = effects.all[listed[i]];
    effect.files = std::move(found[i]);
    if (!effect.from.empty()) continue;
    for (KnownFile& file : effect.files) file.path = Rebased(file.path, sources[i], effect.to);
  }
  return effects;
}

}  // namespace skep::commit
