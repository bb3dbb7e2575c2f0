#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "batch/string_ref.h"

namespace skep {

/// Numbers distinct strings from 0, in the order in which they first appear.
class StringDictionary {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  StringDictionary() { Clear(); }

  /// Sets `ids[i]` to the id of `strings[slots[i]]`, which is added if it is new.
  void Insert(const StringRef* strings, std::span<const uint32_t> slots, uint32_t* ids);

  /// The id of a string, or kAbsent.
  uint32_t Find(const StringRef& string) const;
  size_t size() const { return entries_.size() - 1; }
  /// These two are valid until the next Insert.
  std::string_view At(uint32_t id) const {
    const Entry& entry = entries_[id + 1];
    return {bytes_.data() + entry.offset, static_cast<uint32_t>(entry.words.head)};
  }
  std::vector<StringRef> Strings() const;

  size_t MemoryBytes() const;
  /// Keeps its memory for the next strings.
  void Clear();
  /// Gives that memory back.
  void Release();

 private:
  /// All there is to a string of up to 20 bytes. For an inline one, `next` and `last` are both StringRef::tail.
  struct Words {
    uint64_t head;  ///< StringRef::head: the size and four bytes.
    uint64_t next;
    uint64_t last;
  };
  struct alignas(32) Entry {
    Words words;
    uint64_t offset;  ///< In `bytes_`.
  };

  static Words WordsOf(const StringRef& string);
  static uint64_t Hash(const StringRef& string);
  uint32_t TagOf(uint64_t hash) const;
  size_t Probe(size_t bucket, uint32_t tag) const;
  bool Holds(uint32_t position, const StringRef& string) const;
  void InsertInline(const StringRef* strings, std::span<const uint32_t> slots, uint32_t* ids);
  void InsertGroup(const StringRef* strings, std::span<const uint32_t> slots, uint32_t* ids);
  uint32_t FindOrAdd(const StringRef& string, uint64_t hash);
  uint32_t Add(const StringRef& string, size_t bucket, uint32_t tag);
  void Rehash(size_t bucket_count);

  std::string bytes_;
  std::vector<Entry> entries_;  ///< The first matches no string, so that a lookup needs no test for "empty".
  /// Positions in `entries_`, with linear probing. The bits above `mask_` are a tag: more of the hash, which spares a
  /// visit to the entry of nearly every other string.
  std::vector<uint32_t> buckets_;
  size_t mask_ = 0;
  size_t longest_ = 0;
};

}  // namespace skep
