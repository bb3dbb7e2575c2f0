#include "formats/orc/column_encoder.h"

#include <utility>

namespace skep::formats::orc {
namespace {

Positions SlotsOf(const ColumnView& column, Positions rows, PerPosition<uint32_t>& slots) {
  if (column.slots == nullptr) return rows;
  if (rows.data() == kRowNumbers.data()) return {column.slots, rows.size()};
  for (size_t i = 0; i < rows.size(); ++i) slots[i] = column.slots[rows[i]];
  return {slots.data(), rows.size()};
}

}  // namespace

void ColumnEncoder::Append(const ColumnView& column, Positions rows) {
  PerPosition<uint32_t> buffer;
  Positions slots = SlotsOf(column, rows, buffer);
  if (column.validity != nullptr) {
    slots = DropNulls(column, slots, buffer);
  } else if (statistics_.has_null) {
    present_.AppendRepeated(true, slots.size());
  }
  statistics_.values += slots.size();
  if (!slots.empty()) AppendValues(column, slots);
}

Positions ColumnEncoder::DropNulls(const ColumnView& column, Positions slots, PerPosition<uint32_t>& kept) {
  PerPosition<bool> present;
  const uint64_t* validity = column.validity;
  size_t count = 0;
  for (size_t i = 0; i < slots.size(); ++i) {
    const uint32_t slot = slots[i];
    const uint64_t bit = (validity[slot / 64] >> (slot % 64)) & 1;
    present[i] = bit != 0;
    kept[count] = slot;
    count += bit;
  }
  if (count < slots.size() && !statistics_.has_null) {
    statistics_.has_null = true;
    present_.AppendRepeated(true, statistics_.values);
  }
  if (statistics_.has_null) present_.Append({present.data(), slots.size()});
  return {kept.data(), count};
}

void ColumnEncoder::FinishStripe(EncodedStripe& stripe) {
  EncodedColumn& column = stripe.emplace_back();
  if (statistics_.has_null) column.streams.push_back({StreamKind::kPresent, present_.Finish()});
  FinishValues(column);
  column.statistics = std::exchange(statistics_, {});
  for (const auto& child : children_) child->FinishStripe(stripe);
}

size_t ColumnEncoder::BufferedBytes() const {
  size_t bytes = present_.size() + ValueBytes();
  for (const auto& child : children_) bytes += child->BufferedBytes();
  return bytes;
}

void ColumnEncoder::Release() {
  ReleaseValues();
  for (const auto& child : children_) child->Release();
}

std::unique_ptr<ColumnEncoder> MakeEncoder(const Type& type, Codec codec) {
  if (type.IsNested()) return MakeNestedEncoder(type, codec);
  return type.HoldsBytes() ? MakeStringEncoder(type, codec) : MakeScalarEncoder(type, codec);
}

}  // namespace skep::formats::orc
