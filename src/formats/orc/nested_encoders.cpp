// The encoders of STRUCT, ARRAY, MAP and UNIONTYPE. A child column has values only for the rows that its parent has.

#include <utility>

#include "formats/orc/column_encoder.h"
#include "formats/orc/integer_rle.h"
#include "formats/orc/schema.h"

namespace skep::formats::orc {
namespace {

class NestedEncoder : public ColumnEncoder {
 public:
  NestedEncoder(const Type& type, Codec codec) : ColumnEncoder(codec) {
    for (const Field& child : ChildColumns(type)) children_.push_back(MakeEncoder(child.type, codec));
  }
};

class StructEncoder final : public NestedEncoder {
  using NestedEncoder::NestedEncoder;

  void AppendValues(const ColumnView& column, Positions slots) override {
    for (size_t i = 0; i < children_.size(); ++i) children_[i]->Append(column.children[i], slots);
  }
  void FinishValues(EncodedColumn& /*column*/) override {}
  size_t ValueBytes() const override { return 0; }
};

/// ARRAY and MAP.
class ListEncoder final : public NestedEncoder {
 public:
  ListEncoder(const Type& type, Codec codec) : NestedEncoder(type, codec), lengths_(codec) {}

 private:
  void AppendValues(const ColumnView& column, Positions slots) override {
    PerPosition<uint32_t> lengths;
    PerPosition<uint32_t> items;
    size_t item_count = 0;
    for (size_t i = 0; i < slots.size(); ++i) {
      const auto [offset, size] = column.GetSlot<ItemRange>(slots[i]);
      lengths[i] = size;
      for (uint64_t item = offset; item < offset + size; ++item) {
        items[item_count++] = item;
        if (item_count == items.size()) AppendItems(column, {items.data(), std::exchange(item_count, 0)});
      }
    }
    AppendItems(column, {items.data(), item_count});
    lengths_.Append({lengths.data(), slots.size()});
  }

  void AppendItems(const ColumnView& column, std::span<uint32_t> rows) {
    const ColumnView& items = column.children[0];
    if (column.type.kind() == TypeKind::kArray) return children_[0]->Append(items, rows);
    for (uint32_t& row : rows) row = items.Slot(row);
    children_[0]->Append(items.children[0], rows);
    children_[1]->Append(items.children[1], rows);
  }

  void FinishValues(EncodedColumn& column) override {
    column.encoding = Encoding::kDirectV2;
    column.streams.push_back({StreamKind::kLength, lengths_.Finish()});
  }
  size_t ValueBytes() const override { return lengths_.size(); }

  IntegerStream<uint32_t> lengths_;
};

class UnionEncoder final : public NestedEncoder {
 public:
  UnionEncoder(const Type& type, Codec codec) : NestedEncoder(type, codec), tags_(codec) {}

 private:
  void AppendValues(const ColumnView& column, Positions slots) override {
    std::string tags;
    std::vector<std::vector<uint32_t>> rows_by_tag(children_.size());
    for (const uint32_t slot : slots) {
      tags += static_cast<char>(column.children[0].Get<int8_t>(slot));
      rows_by_tag.at(static_cast<uint8_t>(tags.back())).push_back(slot);
    }
    tags_.Append(tags);
    for (size_t tag = 0; tag < children_.size(); ++tag)
      children_[tag]->Append(column.children[tag + 1], rows_by_tag[tag]);
  }

  void FinishValues(EncodedColumn& column) override { column.streams.push_back({StreamKind::kData, tags_.Finish()}); }
  size_t ValueBytes() const override { return tags_.size(); }

  ByteStream tags_;
};

}  // namespace

std::unique_ptr<ColumnEncoder> MakeNestedEncoder(const Type& type, Codec codec) {
  if (type.IsList()) return std::make_unique<ListEncoder>(type, codec);
  if (type.kind() == TypeKind::kUnion) return std::make_unique<UnionEncoder>(type, codec);
  return std::make_unique<StructEncoder>(type, codec);
}

}  // namespace skep::formats::orc
