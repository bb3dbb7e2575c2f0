#include "functions/collection/sort_key.h"

#include <bit>
#include <cmath>

#include "functions/collection/batch_kernel.h"
#include "functions/expressions.h"
#include "text/text_buffer.h"
#include "types/storage.h"

namespace skep::functions {
namespace {

/// What each value starts with, and what follows the last item of a list.
enum Mark : char { kEnd, kNull, kPresent };

template <typename T>
void AppendScalar(T value, TextBuffer& out) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    for (const char byte : value) {
      out.Append(byte);
      if (byte == '\0') out.Append('\1');
    }
    out.Append(std::string_view("\0\0", 2));
  } else if constexpr (std::is_floating_point_v<T>) {
    // All NaNs are one value, the greatest, and so are both zeros.
    const auto bits = std::isnan(value) ? INT64_MAX : std::bit_cast<int64_t>(double{value} + 0.0);
    AppendScalar(bits < 0 ? bits ^ INT64_MAX : bits, out);
  } else {
    char* bytes = out.Extend(sizeof(T));
    for (size_t i = 0; i < sizeof(T); ++i) bytes[i] = static_cast<char>(Int128{value} >> (8 * (sizeof(T) - 1 - i)));
    bytes[0] ^= '\x80';
  }
}

void AppendKey(const ColumnView& column, size_t row, TextBuffer& out) {
  if (column.IsNull(row)) return out.Append(kNull);
  out.Append(kPresent);
  if (!column.type.IsNested())
    return VisitStorage(column.type, [&]<typename T>() { AppendScalar(column.Get<T>(row), out); });
  if (!column.type.IsList()) {
    for (const ColumnView& field : column.children) AppendKey(field, column.Slot(row), out);
    return;
  }
  const auto [offset, size] = column.Get<ItemRange>(row);
  for (size_t i = 0; i < size; ++i) AppendKey(column.children[0], offset + i, out);
  out.Append(kEnd);
}

void MakeKeys(Columns args, size_t rows, ColumnWriter& out) {
  TextBuffer key;
  for (size_t row = 0; row < rows; ++row) {
    key.Clear();
    AppendKey(args[0], row, key);
    args[0].IsNull(row) ? out.SetNull(row) : out.Set(row, key.view());
  }
}

}  // namespace

ExprPtr SortKeyOf(const ExprPtr& value) { return MakeCall("sort_key", kBinary, {value}, MakeBatchKernel(MakeKeys)); }

}  // namespace skep::functions
