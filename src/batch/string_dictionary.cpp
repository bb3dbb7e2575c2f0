#include "batch/string_dictionary.h"

#include <algorithm>
#include <array>

namespace skep {
namespace {

constexpr size_t kWord = sizeof(uint64_t);
constexpr size_t kInline = StringRef::kInlineSize;
constexpr size_t kFewestBuckets = 256;
/// A collision costs a mispredicted branch, which is dearer than the room that avoids it.
constexpr size_t kBucketsPerEntry = 3;
constexpr size_t kMostEntriesInCache = 512;
constexpr size_t kGroupSize = 128;

uint64_t Mix(uint64_t a, uint64_t b) {
  const __uint128_t product = __uint128_t{a ^ 0x9e37'79b9'7f4a'7c15} * (b ^ 0xd6e8'feb8'6659'fd93);
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

uint64_t WordAt(const char* data, size_t offset) { return LoadUnaligned<uint64_t>(data + offset); }

// These two cover what lies between the first 12 bytes and the last word, two words at a time. They may overlap that
// word.

uint64_t HashMiddle(const char* data, size_t size, uint64_t hash) {
  for (size_t at = kInline; at + kWord < size; at += 2 * kWord) {
    hash = Mix(WordAt(data, at) ^ hash, WordAt(data, std::min(at + kWord, size - kWord)));
  }
  return hash;
}

uint64_t CompareMiddles(const char* a, const char* b, size_t size) {
  uint64_t difference = 0;
  for (size_t at = kInline; at + kWord < size; at += 2 * kWord) {
    const size_t next = std::min(at + kWord, size - kWord);
    difference |= (WordAt(a, at) ^ WordAt(b, at)) | (WordAt(a, next) ^ WordAt(b, next));
  }
  return difference;
}

}  // namespace

inline StringDictionary::Words StringDictionary::WordsOf(const StringRef& string) {
  const char* data = string.data();
  return {string.head(), WordAt(data, kInline - kWord), WordAt(data, std::max(string.size(), kInline) - kWord)};
}

/// For an inline string this is Mix of its two words.
[[gnu::always_inline]] inline uint64_t StringDictionary::Hash(const StringRef& string) {
  const auto [head, next, last] = WordsOf(string);
  return HashMiddle(string.data(), string.size(), Mix(head + ((next ^ last) * 0xff51'afd7'ed55'8ccd), last));
}

inline uint32_t StringDictionary::TagOf(uint64_t hash) const { return (hash >> 32) & ~mask_; }

/// The first bucket from `bucket` on that is empty or has the tag.
[[gnu::always_inline]] inline size_t StringDictionary::Probe(size_t bucket, uint32_t tag) const {
  for (bucket &= mask_; (buckets_[bucket] ^ tag) > mask_ && buckets_[bucket] != 0;) bucket = (bucket + 1) & mask_;
  return bucket;
}

[[gnu::always_inline]] inline bool StringDictionary::Holds(uint32_t position, const StringRef& string) const {
  const auto [head, next, last] = WordsOf(string);
  const auto& [words, offset] = entries_[position];
  return ((words.head ^ head) | (words.next ^ next) | (words.last ^ last)) == 0 &&
         CompareMiddles(bytes_.data() + offset, string.data(), string.size()) == 0;
}

[[gnu::always_inline]] inline uint32_t StringDictionary::FindOrAdd(const StringRef& string, uint64_t hash) {
  const uint32_t tag = TagOf(hash);
  for (size_t bucket = Probe(hash, tag);; bucket = Probe(bucket + 1, tag)) {
    const uint32_t position = buckets_[bucket] & mask_;
    if (Holds(position, string)) [[likely]]
      return position - 1;
    if (position == 0) return Add(string, bucket, tag) - 1;
  }
}

void StringDictionary::Insert(const StringRef* strings, std::span<const uint32_t> slots, uint32_t* ids) {
  if (size() >= kMostEntriesInCache) {
    for (size_t done = 0; done < slots.size(); done += kGroupSize) {
      InsertGroup(strings, slots.subspan(done, std::min(kGroupSize, slots.size() - done)), ids + done);
    }
  } else if (size() > 0 && longest_ <= kInline) {
    InsertInline(strings, slots, ids);
  } else {
    for (const uint32_t slot : slots) *ids++ = FindOrAdd(strings[slot], Hash(strings[slot]));
  }
}

uint32_t StringDictionary::Find(const StringRef& string) const {
  for (size_t bucket = Hash(string) & mask_; buckets_[bucket] != 0; bucket = (bucket + 1) & mask_) {
    if (Holds(buckets_[bucket] & mask_, string)) return (buckets_[bucket] & mask_) - 1;
  }
  return kAbsent;
}

/// For codes and names, the commonest case: a StringRef's own two words find its entry.
void StringDictionary::InsertInline(const StringRef* strings, std::span<const uint32_t> slots, uint32_t* ids) {
  for (const uint32_t slot : slots) {
    const StringRef& string = strings[slot];
    const uint32_t position = buckets_[Mix(string.head(), string.tail()) & mask_] & mask_;
    const Words& words = entries_[position].words;
    if (words.head == string.head() && words.last == string.tail() && string.is_inline()) [[likely]] {
      *ids++ = position - 1;
    } else {
      *ids++ = FindOrAdd(string, Hash(string));
    }
  }
}

/// A lookup waits for memory three times in a row. Taking each step for a whole group lets the waits overlap.
void StringDictionary::InsertGroup(const StringRef* strings, std::span<const uint32_t> slots, uint32_t* ids) {
  std::array<uint64_t, kGroupSize> hashes;
  for (size_t i = 0; i < slots.size(); ++i) {
    hashes[i] = Hash(strings[slots[i]]);
    __builtin_prefetch(&buckets_[hashes[i] & mask_]);
  }
  // Until the last step, `ids` holds the likely position of each string.
  for (size_t i = 0; i < slots.size(); ++i) {
    ids[i] = buckets_[Probe(hashes[i], TagOf(hashes[i]))] & mask_;
    __builtin_prefetch(&entries_[ids[i]]);
  }
  for (size_t i = 0; longest_ > kInline + kWord && i < slots.size(); ++i) {
    const char* middle = bytes_.data() + entries_[ids[i]].offset + kInline;
    __builtin_prefetch(middle);
    __builtin_prefetch(middle + (2 * kWord));
  }
  for (size_t i = 0; i < slots.size(); ++i) {
    ids[i] = Holds(ids[i], strings[slots[i]]) ? ids[i] - 1 : FindOrAdd(strings[slots[i]], hashes[i]);
  }
}

uint32_t StringDictionary::Add(const StringRef& string, size_t bucket, uint32_t tag) {
  const auto position = static_cast<uint32_t>(entries_.size());
  entries_.push_back({WordsOf(string), bytes_.size()});
  bytes_ += string.view();
  longest_ = std::max(longest_, string.size());
  buckets_[bucket] = tag | position;
  if (entries_.size() * kBucketsPerEntry > buckets_.size()) {
    // Each growth touches fresh pages, which costs more than the copy, so grow seldom and all at once.
    constexpr size_t kGrowth = 4;
    Rehash(kGrowth * buckets_.size());
    entries_.reserve(kGrowth * entries_.size());
    bytes_.reserve((kGrowth + 1) * bytes_.size());
  }
  return position;
}

void StringDictionary::Rehash(size_t bucket_count) {
  buckets_.assign(bucket_count, 0);
  mask_ = bucket_count - 1;
  for (size_t first = 0; first < size(); first += kGroupSize) {
    std::array<uint64_t, kGroupSize> hashes;
    const size_t count = std::min(kGroupSize, size() - first);
    for (size_t i = 0; i < count; ++i) {
      hashes[i] = Hash(StringRef(At(first + i)));
      __builtin_prefetch(&buckets_[hashes[i] & mask_]);
    }
    for (size_t i = 0; i < count; ++i) {
      size_t bucket = hashes[i] & mask_;
      while (buckets_[bucket] != 0) bucket = (bucket + 1) & mask_;
      buckets_[bucket] = TagOf(hashes[i]) | (first + i + 1);
    }
  }
}

std::vector<StringRef> StringDictionary::Strings() const {
  std::vector<StringRef> strings(size());
  for (uint32_t id = 0; id < strings.size(); ++id) strings[id] = StringRef(At(id));
  return strings;
}

size_t StringDictionary::MemoryBytes() const {
  return bytes_.size() + (entries_.size() * (sizeof(Entry) + (kBucketsPerEntry * sizeof(uint32_t))));
}

void StringDictionary::Clear() {
  bytes_.clear();
  longest_ = 0;
  entries_.assign(1, {.words = {.head = ~uint64_t{0}}});
  Rehash(std::max(buckets_.size(), kFewestBuckets));
}

void StringDictionary::Release() {
  *this = {};
  bytes_.shrink_to_fit();
}

}  // namespace skep
