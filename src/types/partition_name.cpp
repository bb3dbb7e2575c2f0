#include "types/partition_name.h"

#include <fmt/format.h>

#include "base/percent.h"
#include "types/cast.h"
#include "types/text.h"

namespace skep {
namespace {

void AppendEscaped(std::string& out, std::string_view text) {
  constexpr std::string_view kEscaped = "\"#%'*/:=?\\\x7f{[]^";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ' || kEscaped.find(c) != std::string_view::npos) {
      out += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    } else {
      out += c;
    }
  }
}

}  // namespace

std::string PartitionName(std::span<const std::string> keys, std::span<const std::string> values) {
  std::string name;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i > 0) name += '/';
    AppendEscaped(name, keys[i]);
    name += '=';
    AppendEscaped(name, values[i].empty() ? kDefaultPartition : values[i]);
  }
  return name;
}

std::string UnescapePathName(std::string_view name) { return PercentDecode(name, Plus::kItself); }

Value ParsePartitionValue(std::string_view text, const Type& type) {
  if (text == kDefaultPartition && type.kind() != TypeKind::kString) return {};
  // Unlike a field of a file, a folder's name may give a timestamp as a bare date.
  return type.kind() == TypeKind::kTimestamp ? CastValue(Value(text), TypeKind::kString, type) : ParseValue(text, type);
}

}  // namespace skep
