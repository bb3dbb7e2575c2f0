#include "batch/column_writer.h"

#include <algorithm>
#include <duckdb/common/vector/dictionary_vector.hpp>
#include <duckdb/common/vector/list_vector.hpp>
#include <duckdb/common/vector/string_vector.hpp>
#include <duckdb/common/vector/struct_vector.hpp>

#include "batch/column.h"
#include "batch/vectors.h"
#include "types/storage.h"

namespace skep {
namespace {

struct BufferHolder : duckdb::AuxiliaryDataHolder {
  explicit BufferHolder(std::shared_ptr<const void> buffer) : buffer(std::move(buffer)) {}
  std::shared_ptr<const void> buffer;
};

}  // namespace

ColumnWriter::ColumnWriter(duckdb::Vector& vector, Type type)
    : vector_(&vector), type_(std::move(type)), data_(duckdb::FlatVector::GetDataMutable(vector)) {}

void ColumnWriter::SetNullThroughVector(size_t row) {
  if (type_.IsNested()) {
    if (type_.IsList()) Set(row, ItemRange{0, 0});
    duckdb::FlatVector::SetNull(*vector_, row, true);
    return;
  }
  duckdb::ValidityMask& mask = duckdb::FlatVector::ValidityMutable(*vector_);
  mask.SetInvalid(row);
  validity_ = mask.GetData();
}

void ColumnWriter::SetValue(size_t row, const Value& value) {
  if (value.is_null()) {
    SetNull(row);
  } else if (!type_.IsNested()) {
    VisitStorage(type_, [&]<typename T>() { Set(row, ValueAs<T>(value)); });
  } else if (const std::vector<Value>& items = value.items(); type_.IsList()) {
    const size_t offset = AddItems(items.size());
    Set(row, ItemRange{offset, items.size()});
    ColumnWriter child = Child(0);
    for (size_t i = 0; i < items.size(); ++i) child.SetValue(offset + i, items[i]);
  } else {
    for (size_t i = 0; i < items.size(); ++i) Child(i).SetValue(row, items[i]);
  }
}

void ColumnWriter::Refill(size_t size) {
  // Blocks start exact and then double: a child writer may live for only one string.
  constexpr size_t kLargestBlock = size_t{32} << 10;
  arena_left_ = std::max(size, arena_block_);
  arena_block_ = std::min(2 * arena_left_, kLargestBlock);
  arena_ = reinterpret_cast<char*>(duckdb::StringVector::GetStringAllocator(*vector_).Allocate(arena_left_));
}

void ColumnWriter::KeepAlive(std::shared_ptr<const void> buffer) {
  vector_->AddAuxiliaryData(duckdb::make_uniq<BufferHolder>(std::move(buffer)));
}

size_t ColumnWriter::AddItems(size_t count) {
  const size_t offset = duckdb::ListVector::GetListSize(*vector_);
  duckdb::ListVector::SetListSize(*vector_, offset + count);
  return offset;
}

ColumnWriter ColumnWriter::Child(size_t index) {
  return {type_.IsList() ? duckdb::ListVector::GetChildMutable(*vector_)
                         : duckdb::StructVector::GetEntries(*vector_)[index],
          type_.fields()[index].type};
}

void ColumnWriter::SetConstant(const Value& value, size_t rows) {
  SetValue(0, value);
  vector_->SetVectorType(duckdb::VectorType::CONSTANT_VECTOR);
  duckdb::FlatVector::SetSize(*vector_, rows);
}

void ColumnWriter::SetDictionary(const Dictionary& dictionary, std::span<const uint32_t> slots) {
  duckdb::SelectionVector selection(slots.size());
  std::ranges::copy(slots, selection.data());
  vector_->Dictionary(duckdb::buffer_ptr<duckdb::DictionaryEntry>(dictionary.entry_), selection, slots.size());
}

}  // namespace skep
