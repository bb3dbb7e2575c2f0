// Formats read in small pieces, and open a file again for each split; a request costs as much as a megabyte does. So
// files are fetched in ranges that all readers share. A range that continues another is longer than that one, and
// whoever reads it starts the fetching of those that follow.

#include <algorithm>
#include <future>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "base/error.h"
#include "fs/remote/remote_file_system.h"

namespace skep::fs {
namespace {

constexpr uint64_t kShortestRange = uint64_t{256} << 10;
constexpr uint64_t kLongestRange = uint64_t{4} << 20;
constexpr uint64_t kGrowth = 2;  // With more, a few small columns in a row would fetch the large one after them.
constexpr int kRangesAhead = 2;
constexpr uint64_t kCacheBytesOfCore = uint64_t{32} << 20;
constexpr uint64_t kRangeOverhead = 4096;  // So that tiny files cannot fill memory with bookkeeping.

struct Range {
  uint64_t end() const { return offset + size; }

  std::string version;  ///< Names one state of one file.
  uint64_t offset = 0;
  uint64_t size = 0;
  std::shared_future<std::shared_ptr<const char[]>> bytes;  ///< Destroying the last copy waits for the download.
};

struct Source {
  std::shared_ptr<RemoteFileSystem> server;
  FileInfo file;
  std::string version;
};

class RangeCache {
 public:
  /// The range that holds `offset`, which may still be on its way. `wanted` more bytes are needed from there on.
  Range Get(const Source& source, uint64_t offset, uint64_t wanted) {
    std::list<Range> evicted;  // Outlives the lock.
    const std::scoped_lock lock(mutex_);
    const Range range = FindOrFetch(source, offset, wanted);
    if (range.size >= kLongestRange) {
      uint64_t next = range.end();
      for (int i = 0; i < kRangesAhead && next < source.file.size; ++i) next = FindOrFetch(source, next, 0).end();
    }
    while (bytes_ > most_bytes_) Evict(ranges_.begin(), evicted);
    return range;
  }

  /// After its download has failed, so that a later statement tries again.
  void Forget(const Range& range) {
    std::list<Range> evicted;
    const std::scoped_lock lock(mutex_);
    if (const auto entry = index_.find({range.version, range.offset}); entry != index_.end()) {
      Evict(entry->second, evicted);
    }
  }

 private:
  const Range& FindOrFetch(const Source& source, uint64_t offset, uint64_t wanted) {
    const auto after = index_.upper_bound({source.version, offset});
    const auto is_ours = [&](auto entry) { return entry != index_.end() && entry->first.first == source.version; };
    const auto before = after == index_.begin() ? index_.end() : std::prev(after);
    if (is_ours(before) && offset < before->second->end()) {
      ranges_.splice(ranges_.end(), ranges_, before->second);
      return ranges_.back();
    }
    const uint64_t gap_begin = is_ours(before) ? before->second->end() : 0;
    const uint64_t gap_end = is_ours(after) ? after->second->offset : source.file.size;
    const bool continues = is_ours(before) && offset == gap_begin;
    const uint64_t size =
        std::clamp(std::max(wanted, continues ? kGrowth * before->second->size : 0), kShortestRange, kLongestRange);
    // A sliver is not worth a request of its own. And footers are read backwards, from the end of a file.
    const uint64_t end = gap_end - offset < size + kShortestRange ? gap_end : offset + size;
    const uint64_t begin = std::min(offset, end - std::min(end - gap_begin, kShortestRange));
    return Fetch(source, begin, end - begin);
  }

  const Range& Fetch(const Source& source, uint64_t offset, uint64_t size) {
    const auto download = [source, offset, size]() -> std::shared_ptr<const char[]> {
      auto bytes = std::make_unique_for_overwrite<char[]>(size);
      source.server->Download(source.file, offset, {bytes.get(), size});
      return bytes;
    };
    ranges_.push_back({source.version, offset, size, std::async(std::launch::async, download)});
    index_[{source.version, offset}] = std::prev(ranges_.end());
    bytes_ += size + kRangeOverhead;
    return ranges_.back();
  }

  void Evict(std::list<Range>::iterator range, std::list<Range>& evicted) {
    bytes_ -= range->size + kRangeOverhead;
    index_.erase({range->version, range->offset});
    evicted.splice(evicted.end(), ranges_, range);
  }

  std::mutex mutex_;
  std::list<Range> ranges_;  ///< The one used longest ago comes first.
  std::map<std::pair<std::string, uint64_t>, std::list<Range>::iterator> index_;
  uint64_t bytes_ = 0;
  const uint64_t most_bytes_ = kCacheBytesOfCore * std::max(std::thread::hardware_concurrency(), 2U);
};

/// Never destroyed, since that would wait for ranges that nobody wants any more.
RangeCache& Cache() {
  static auto* const cache = new RangeCache;
  return *cache;
}

class RemoteInputFile final : public InputFile {
 public:
  explicit RemoteInputFile(Source source) : source_(std::move(source)) {}

  size_t ReadAt(uint64_t offset, std::span<char> buffer) override {
    const uint64_t end = std::min(offset + buffer.size(), source_.file.size);
    for (uint64_t at = offset; at < end;) {
      const auto [range, bytes] = Await(at, end - at);
      const uint64_t size = std::min(end, range.end()) - at;
      std::copy_n(bytes + (at - range.offset), size, &buffer[at - offset]);
      at += size;
    }
    return end - std::min(offset, end);
  }

 private:
  /// A failure may be that of an earlier statement's read-ahead, so it takes two to give up.
  std::pair<Range, const char*> Await(uint64_t offset, uint64_t wanted) const {
    for (bool is_last = false;; is_last = true) {
      const Range range = Cache().Get(source_, offset, wanted);
      try {
        return {range, range.bytes.get().get()};
      } catch (const UserError&) {
        Cache().Forget(range);
        if (is_last) throw;
      }
    }
  }

  Source source_;
};

}  // namespace

std::unique_ptr<InputFile> OpenWithReadAhead(std::shared_ptr<RemoteFileSystem> server, FileInfo file) {
  std::string version = fmt::format("{} {} {} {}", file.id, file.modified_ms, file.size, file.path);
  return std::make_unique<RemoteInputFile>(Source{std::move(server), std::move(file), std::move(version)});
}

}  // namespace skep::fs
