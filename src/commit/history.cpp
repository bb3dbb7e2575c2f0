#include "commit/history.h"

#include <algorithm>
#include <chrono>

#include "base/random.h"
#include "catalog/model_records.h"

namespace skep::commit {
namespace {

constexpr int64_t kFormat = 1;
constexpr const char* kHeadKind = "history";
constexpr const char* kPieceKind = "history piece";
/// SQLite reads the whole of a long note whenever a search passes it, and MySQL limits the size of a statement.
constexpr size_t kPieceBytes = size_t{32} << 10;

/// The note of a version. Its encoded Changes start here, and go on in further notes.
struct Entry {
  Version version;
  int64_t more_pieces = 0;
  std::string first_piece;
};

/// Changes, with the storage descriptors that its partitions mostly share given once.
struct PackedChanges {
  Changes changes;
  std::vector<catalog::Storage> storages;
  std::vector<size_t> storage_indexes;
  std::vector<std::string> locations;
};

void Fields(auto& record, Entry& entry) { record(entry.version, entry.more_pieces, entry.first_piece); }

void Fields(auto& record, PackedChanges& packed) {
  record(packed.changes, packed.storages, packed.storage_indexes, packed.locations);
}

}  // namespace

void Fields(auto& record, KnownFile& file) { record(file.path, file.id, file.size, file.modified_ms); }

void Fields(auto& record, Version& version) {
  auto& [number, kind, time_ms, user, operation, partitions, added_files, removed_files, obstacle, home, trash_id,
         trash_roots, moved_from, moved_to] = version;
  record(number, kind, time_ms, user, operation, partitions, added_files, removed_files, obstacle, home, trash_id,
         trash_roots, moved_from, moved_to);
}

void Fields(auto& record, Changes& changes) {
  auto& [old_table, old_partitions, new_partitions, emptied, discarded, removed, added] = changes;
  record(old_table, old_partitions, new_partitions, emptied, discarded, removed, added);
}

void Fields(auto& record, Log& log) { record(log.id, log.created_at, log.last, log.oldest_ms); }

namespace {

/// The head's format is also that of all the notes that it leads to.
History::Head DecodeHead(std::string_view body) {
  catalog::RecordReader reader(body);
  int64_t format = 0;
  reader(format);
  if (format > kFormat) {
    throw UserError(ErrorCode::kStatementFailed, "a table's history has format {}, and this Skep knows only up to {}",
                    format, kFormat)
        .WithHint("upgrade Skep");
  }
  History::Head head;
  reader(head.present, head.dropped);
  return head;
}

void PutHead(catalog::Catalog& catalog, const std::string& subject, const History::Head& head) {
  if (head.present.empty() && head.dropped.empty()) return catalog.DropNote(kHeadKind, subject);
  catalog::RecordWriter writer;
  writer(kFormat, head.present, head.dropped);
  catalog.PutNote({kHeadKind, subject, writer.Finish()});
}

/// In the order of PackedChanges, without copying `changes`.
std::string Pack(const Changes& changes) {
  PackedChanges packed;
  catalog::Storage last;
  for (const catalog::Partition& partition : changes.old_partitions) {
    last.location = packed.locations.emplace_back(partition.storage.location);
    if (packed.storages.empty() || partition.storage != last) last = packed.storages.emplace_back(partition.storage);
    packed.storage_indexes.push_back(packed.storages.size() - 1);
  }
  catalog::RecordWriter writer;
  writer(changes, packed.storages, packed.storage_indexes, packed.locations);
  return writer.Finish();
}

Changes Unpack(std::string_view bytes) {
  auto packed = catalog::Decode<PackedChanges>(bytes);
  for (size_t i = 0; catalog::Partition& partition : packed.changes.old_partitions) {
    partition.storage = packed.storages.at(packed.storage_indexes.at(i));
    partition.storage.location = std::move(packed.locations.at(i++));
  }
  return std::move(packed.changes);
}

std::string KindOf(const Log& log) { return "history of " + log.id; }

std::string SubjectOf(int64_t number) { return fmt::format("{:012}", number); }

std::string PieceSubject(const Log& log, int64_t number, int64_t piece) {
  return fmt::format("{} {} {:06}", log.id, number, piece);
}

std::string Required(std::optional<std::string> body) {
  if (!body) throw UserError(ErrorCode::kStatementFailed, "a version has expired while the statement ran");
  return std::move(*body);
}

Entry ReadEntry(catalog::Catalog& catalog, const Log& log, int64_t number) {
  return catalog::Decode<Entry>(Required(catalog.FindNote(KindOf(log), SubjectOf(number))));
}

void DropEntry(catalog::Catalog& catalog, const Log& log, const Entry& entry) {
  for (int64_t piece = 1; piece <= entry.more_pieces; ++piece) {
    catalog.DropNote(kPieceKind, PieceSubject(log, entry.version.number, piece));
  }
  catalog.DropNote(KindOf(log), SubjectOf(entry.version.number));
}

/// Returns whether there were any to drop.
bool DropUpTo(catalog::Catalog& catalog, Log& log, int64_t time_ms) {
  if (log.oldest_ms == 0 || log.oldest_ms > time_ms) return false;
  log.oldest_ms = 0;
  for (const catalog::Note& note : catalog.Notes(KindOf(log))) {
    const auto entry = catalog::Decode<Entry>(note.body);
    if (entry.version.time_ms > time_ms) {
      log.oldest_ms = entry.version.time_ms;
      break;
    }
    DropEntry(catalog, log, entry);
  }
  return true;
}

}  // namespace

History::History(catalog::Catalog& catalog, const std::string& database, const std::string& name)
    : catalog_(catalog), subject_(database + "." + name) {
  if (const std::optional<std::string> body = catalog.FindNote(kHeadKind, subject_)) head_ = DecodeHead(*body);
}

Log History::Of(const catalog::Table& table) const {
  for (Log log : head_.present) {
    if (log.created_at != 0 && log.created_at != table.created_at) continue;
    log.created_at = table.created_at;
    return log;
  }
  return {.id = RandomToken(8), .created_at = table.created_at};
}

std::optional<Log> History::LastDropped() const {
  return head_.dropped.empty() ? std::nullopt : std::optional(head_.dropped.back());
}

std::vector<Version> History::Versions(const Log& log) const {
  std::vector<Version> versions;
  for (const catalog::Note& note : catalog_.Notes(KindOf(log))) {
    versions.push_back(catalog::Decode<Entry>(note.body).version);
  }
  return versions;
}

Changes History::ChangesOf(const Log& log, const Version& version) const {
  Entry entry = ReadEntry(catalog_, log, version.number);
  std::string bytes = std::move(entry.first_piece);
  for (int64_t piece = 1; piece <= entry.more_pieces; ++piece) {
    bytes += Required(catalog_.FindNote(kPieceKind, PieceSubject(log, version.number, piece)));
  }
  return Unpack(bytes);
}

void History::Add(Log log, Version version, const Changes& changes) {
  if (version.kind == Version::Kind::kCreate) {
    log = {.id = RandomToken(8), .last = -1};  // A metastore sets the time of creation by itself.
  }
  version.number = ++log.last;
  if (log.oldest_ms == 0) log.oldest_ms = version.time_ms;

  const std::string bytes = Pack(changes);
  Entry entry{.version = std::move(version), .first_piece = bytes.substr(0, kPieceBytes)};
  for (size_t start = kPieceBytes; start < bytes.size(); start += kPieceBytes) {
    catalog_.PutNote({kPieceKind, PieceSubject(log, log.last, ++entry.more_pieces), bytes.substr(start, kPieceBytes)});
  }
  catalog_.PutNote({KindOf(log), SubjectOf(log.last), catalog::Encode(entry)});

  for (Log& other : std::exchange(head_.present, {})) {
    if (other.id != log.id) Forget(other);  // Another program has dropped that table.
  }
  (entry.version.kind == Version::Kind::kDrop ? head_.dropped : head_.present).push_back(std::move(log));
  PutHead(catalog_, subject_, head_);
}

void History::Forget(Log& log) { DropUpTo(catalog_, log, INT64_MAX); }

void History::Vacate() {
  head_.present.clear();
  PutHead(catalog_, subject_, head_);
}

void History::Undrop() {
  for (Log& other : head_.present) Forget(other);
  Log log = std::move(head_.dropped.back());
  head_.dropped.pop_back();
  DropEntry(catalog_, log, ReadEntry(catalog_, log, log.last));
  --log.last;
  log.created_at = 0;
  head_.present = {std::move(log)};
  PutHead(catalog_, subject_, head_);
}

void History::Expire(catalog::Catalog& catalog, int64_t time_ms) {
  for (const catalog::Note& note : catalog.Notes(kHeadKind)) {
    Head head = DecodeHead(note.body);
    bool has_changed = false;
    for (Log& log : head.present) has_changed |= DropUpTo(catalog, log, time_ms);
    for (Log& log : head.dropped) has_changed |= DropUpTo(catalog, log, time_ms);
    std::erase_if(head.dropped, [](const Log& log) { return log.oldest_ms == 0; });
    if (has_changed) PutHead(catalog, note.subject, head);
  }
}

std::set<std::string> History::Clusters(catalog::Catalog& catalog) {
  std::set<std::string> roots;
  for (const catalog::Note& note : catalog.Notes(kHeadKind)) {
    Head head = DecodeHead(note.body);
    head.dropped.insert(head.dropped.end(), head.present.begin(), head.present.end());
    for (const Log& log : head.dropped) {
      if (log.oldest_ms == 0) continue;
      for (const catalog::Note& entry : catalog.Notes(KindOf(log))) {
        roots.merge(catalog::Decode<Entry>(entry.body).version.trash_roots);
      }
    }
  }
  roots.erase("");
  return roots;
}

int64_t NowMs() {
  using std::chrono::milliseconds;
  return std::chrono::duration_cast<milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace skep::commit
