#include "formats/orc/string_streams.h"

#include <cstring>

namespace skep::formats::orc {
namespace {

constexpr size_t kWord = sizeof(uint64_t);

template <size_t kSize>
void CopyBothEnds(const char* data, size_t last_offset, char* out) {
  std::memcpy(out, data, kSize);
  std::memcpy(out + last_offset, data + last_offset, kSize);
}

/// May write up to a word past the end that it returns.
char* CopyString(const StringRef& string, char* out) {
  const char* data = string.data();
  const size_t size = string.size();
  if (size <= 2 * kWord) {
    CopyBothEnds<kWord>(data, LastWordOffset(size), out);
  } else if (size <= 4 * kWord) {
    CopyBothEnds<2 * kWord>(data, size - (2 * kWord), out);
  } else {
    std::memcpy(out, data, size);
  }
  return out + size;
}

uint64_t PrefixOf(const StringRef& string) { return __builtin_bswap64(LoadUnaligned<uint64_t>(string.data())); }

}  // namespace

void StringStreams::Append(const StringRef* strings, Positions slots) {
  if (slots.empty()) return;
  if (empty_) {
    const StringRef& first = strings[slots[0]];
    minimum_ = maximum_ = {std::string(first.view()), PrefixOf(first)};
    empty_ = false;
  }
  PerPosition<uint32_t> lengths;
  size_t total_size = 0;
  for (size_t i = 0; i < slots.size(); ++i) {
    lengths[i] = strings[slots[i]].size();
    total_size += lengths[i];
  }
  lengths_.Append({lengths.data(), slots.size()});
  AppendBytes(strings, slots, total_size);
}

void StringStreams::AppendBytes(const StringRef* strings, Positions slots, size_t total_size) {
  const size_t room = std::min(total_size + kWord, Stream::kLargestPiece);
  char* out = bytes_.Reserve(room);
  const char* limit = out + room - kWord;
  for (const uint32_t slot : slots) {
    const StringRef& string = strings[slot];
    const uint64_t prefix = PrefixOf(string);
    if (prefix <= minimum_.prefix || prefix >= maximum_.prefix) Widen(string.view(), prefix);
    if (string.size() <= static_cast<size_t>(limit - out)) {
      out = CopyString(string, out);
    } else {
      bytes_.Commit(out);
      bytes_.Append(string.view());
      out = bytes_.Reserve(room);
      limit = out + room - kWord;
    }
  }
  bytes_.Commit(out);
}

void StringStreams::Widen(std::string_view text, uint64_t prefix) {
  if (prefix <= minimum_.prefix && text < minimum_.text) {
    minimum_.text = text;
    minimum_.prefix = prefix;
  } else if (prefix >= maximum_.prefix && text > maximum_.text) {
    maximum_.text = text;
    maximum_.prefix = prefix;
  }
}

void StringStreams::Finish(StreamKind kind_of_bytes, EncodedColumn& column, Statistics& statistics) {
  column.streams.push_back({StreamKind::kLength, lengths_.Finish()});
  column.streams.push_back({kind_of_bytes, bytes_.Finish()});
  if (!empty_) statistics.Widen(Value(std::move(minimum_.text)), Value(std::move(maximum_.text)));
  empty_ = true;
}

}  // namespace skep::formats::orc
