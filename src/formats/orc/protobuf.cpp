#include "formats/orc/protobuf.h"

#include <array>

#include "formats/varint.h"

namespace skep::formats::orc {

WireField WireField::Take(ByteCursor& in) {
  const uint64_t tag = in.Varint();
  WireField field{tag >> 3, static_cast<WireType>(tag & 7)};
  if (field.type == WireType::kVarint) {
    field.number = in.Varint();
  } else if (field.type == WireType::kLengthAndBytes) {
    field.bytes = in.Take(in.Varint());
  } else if (field.type == WireType::kFixed64) {
    field.number = in.LittleEndian<uint64_t>();
  } else {
    Require(field.type == WireType::kFixed32, "a footer or an index is garbled");
    field.number = in.LittleEndian<uint32_t>();
  }
  return field;
}

void WireField::AppendTo(std::vector<uint64_t>& numbers) const {
  if (type == WireType::kVarint) numbers.push_back(number);
  for (ByteCursor in(bytes); !in.empty();) numbers.push_back(in.Varint());
}

std::optional<WireField> FieldOf(std::string_view message, uint64_t id) {
  std::optional<WireField> found;
  ForEachField(message, [&](const WireField& field) {
    if (field.id == id) found = field;
  });
  return found;
}

std::vector<std::string_view> FieldsOf(std::string_view message, uint64_t id) {
  std::vector<std::string_view> found;
  ForEachField(message, [&](const WireField& field) {
    if (field.id == id) found.push_back(field.bytes);
  });
  return found;
}

Message& Message::Unsigned(int field, uint64_t value) { return Tag(field, WireType::kVarint).Varint(value); }

Message& Message::Signed(int field, int64_t value) { return Unsigned(field, ZigZag(value)); }

Message& Message::Double(int field, double value) {
  Tag(field, WireType::kFixed64);
  bytes_.append(reinterpret_cast<const char*>(&value), sizeof(value));
  return *this;
}

Message& Message::Bytes(int field, std::string_view value) {
  Tag(field, WireType::kLengthAndBytes).Varint(value.size());
  bytes_ += value;
  return *this;
}

Message& Message::Varint(uint64_t value) {
  AppendVarint(bytes_, value);
  return *this;
}

Message& Message::Tag(int field, WireType type) { return Varint((field << 3) | static_cast<int>(type)); }

}  // namespace skep::formats::orc
