#include "formats/parquet/plain_decoder.h"

#include <cstring>
#include <utility>

#include "batch/column.h"
#include "formats/big_endian.h"
#include "formats/parquet/int96.h"
#include "formats/zone_offsets.h"
#include "types/cast.h"
#include "types/decimal.h"
#include "types/text.h"

namespace skep::formats::parquet {
namespace {

bool IsUnsigned(const Node& leaf) {
  return leaf.annotation >= Annotation::kUnsigned8 && leaf.annotation <= Annotation::kUnsigned64;
}

bool IsTimestamp(const Node& leaf) {
  return leaf.annotation == Annotation::kTimestampMillis || leaf.annotation == Annotation::kTimestampMicros ||
         leaf.annotation == Annotation::kTimestampNanos;
}

/// `set(bytes, row, out)` sees to one value.
template <typename Set>
PlainDecoder OfSize(size_t size, const Set& set) {
  return [size, set](ByteCursor& in, Positions rows, ColumnWriter& out) {
    const char* next = in.Take(rows.size() * size).data();
    for (const uint32_t row : rows) {
      set(std::string_view(next, size), row, out);
      next += size;
    }
  };
}

template <typename Set>
PlainDecoder OfBytes(const Node& leaf, const Set& set) {
  if (leaf.physical == Physical::kFixedBytes) return OfSize(leaf.fixed_size, set);
  Require(leaf.physical == Physical::kByteArray, "its schema is garbled");
  return [set](ByteCursor& in, Positions rows, ColumnWriter& out) {
    ByteCursor local = in;  // Stays in registers.
    for (const uint32_t row : rows) set(local.Take(local.LittleEndian<uint32_t>()), row, out);
    in = local;
  };
}

/// `convert` takes a `Stored`, and gives an optional value of the column's C++ type.
template <typename Stored, typename Convert>
PlainDecoder Converting(const Convert& convert) {
  return OfSize(sizeof(Stored), [convert](std::string_view bytes, uint32_t row, ColumnWriter& out) {
    const auto value = convert(LoadUnaligned<Stored>(bytes.data()));
    value ? out.Set(row, *value) : out.SetNull(row);
  });
}

template <typename T>
void Copy(ByteCursor& in, Positions rows, ColumnWriter& out) {
  const std::string_view bytes = in.Take(rows.size() * sizeof(T));
  T* data = out.data<T>();
  if (AreAdjacent(rows)) {
    std::memcpy(data + rows.front(), bytes.data(), bytes.size());
  } else {
    for (size_t i = 0; i < rows.size(); ++i) data[rows[i]] = LoadUnaligned<T>(&bytes[i * sizeof(T)]);
  }
}

/// As in Hive, an unsigned value too large for the signed type of its own width is NULL, whatever the column's type.
template <typename Stored, typename Wanted>
PlainDecoder IntegersAs(bool is_unsigned) {
  if (std::is_same_v<Stored, Wanted> && !is_unsigned) return Copy<Stored>;
  return Converting<Stored>([is_unsigned](Stored value) -> std::optional<Wanted> {
    const auto result = static_cast<Wanted>(value);
    if ((is_unsigned && value < 0) || (std::is_integral_v<Wanted> && result != value)) return std::nullopt;
    return result;
  });
}

/// Gives a function from digits with `scale` to those of `wanted`.
auto Rescaler(int scale, const Type& wanted) {
  return [scale, wanted](Int128 value) -> std::optional<Int128> {
    if (scale == wanted.scale() && FitsPrecision(value, wanted.precision())) return value;
    return Rescale(value, scale, wanted);
  };
}

/// Null if `wanted` is no number.
template <typename Stored>
PlainDecoder Integers(const Node& leaf, const Type& wanted) {
  const bool is_unsigned = IsUnsigned(leaf);
  switch (wanted.kind()) {
    case TypeKind::kTinyint:
      return IntegersAs<Stored, int8_t>(is_unsigned);
    case TypeKind::kSmallint:
      return IntegersAs<Stored, int16_t>(is_unsigned);
    case TypeKind::kInt:
      return IntegersAs<Stored, int32_t>(is_unsigned);
    case TypeKind::kBigint:
      return IntegersAs<Stored, int64_t>(is_unsigned);
    case TypeKind::kFloat:
      return IntegersAs<Stored, float>(is_unsigned);
    case TypeKind::kDouble:
      return IntegersAs<Stored, double>(is_unsigned);
    case TypeKind::kDecimal:
      return Converting<Stored>([is_unsigned, rescale = Rescaler(0, wanted)](Stored value) {
        return is_unsigned && value < 0 ? std::nullopt : rescale(value);
      });
    default:
      return nullptr;
  }
}

/// For the usual case: at most 18 digits, with the table's scale. `load(bytes)` gives the digits.
template <typename Load>
PlainDecoder NarrowDecimals(size_t size, const Type& wanted, Load load) {
  return OfSize(size, [load, limit = static_cast<int64_t>(kPowersOfTen[wanted.precision()])](
                          std::string_view bytes, uint32_t row, ColumnWriter& out) {
    const int64_t value = load(bytes);
    value<limit && value> - limit ? out.Set(row, value) : out.SetNull(row);
  });
}

PlainDecoder Decimals(const Node& leaf, const Type& wanted) {
  const bool is_usual = IsNarrowDecimal(wanted) && std::cmp_equal(leaf.scale, wanted.scale());
  if (is_usual && leaf.physical == Physical::kInt64) {
    return NarrowDecimals(sizeof(int64_t), wanted,
                          [](std::string_view bytes) { return LoadUnaligned<int64_t>(bytes.data()); });
  }
  if (is_usual && leaf.physical == Physical::kFixedBytes && leaf.fixed_size <= sizeof(int64_t)) {
    return NarrowDecimals(leaf.fixed_size, wanted, [](std::string_view bytes) {
      return static_cast<int64_t>(__builtin_bswap64(LoadUnaligned<uint64_t>(bytes.data()))) >>
             (64 - (8 * bytes.size()));
    });
  }
  const auto rescale = Rescaler(static_cast<int>(leaf.scale), wanted);
  if (leaf.physical == Physical::kInt32) return Converting<int32_t>(rescale);
  if (leaf.physical == Physical::kInt64) return Converting<int64_t>(rescale);
  return OfBytes(leaf, [rescale](std::string_view bytes, uint32_t row, ColumnWriter& out) {
    std::optional<Int128> value = LoadBigEndian(bytes);
    if (value) value = FitsPrecision(*value, Type::kMaxPrecision) ? rescale(*value) : std::nullopt;
    value ? out.Set(row, *value) : out.SetNull(row);
  });
}

PlainDecoder Strings(const Node& leaf, const Type& wanted) {
  if (wanted.kind() == TypeKind::kString || wanted.kind() == TypeKind::kBinary) {
    return OfBytes(leaf, [](std::string_view text, uint32_t row, ColumnWriter& out) {
      out.data<StringRef>()[row] = StringRef::FromPadded(text.data(), text.size());
    });
  }
  return OfBytes(leaf, [](std::string_view text, uint32_t row, ColumnWriter& out) {
    out.data<StringRef>()[row] = StringRef(FitText(text, out.type()));
  });
}

/// `take(bytes)` gives a value as seconds and nanoseconds since 1970 in UTC.
template <typename Take>
PlainDecoder Instants(size_t size, const TimeZone& zone, Take take) {
  return [size, take, offsets = ZoneOffsets(zone, [zone](int64_t instant) { return zone.OffsetAt(instant); })](
             ByteCursor& in, Positions rows, ColumnWriter& out) mutable {
    const char* next = in.Take(rows.size() * size).data();
    char* const slots = out.data<char>();
    for (const uint32_t row : rows) {
      const auto [seconds, nanos] = take(std::exchange(next, next + size));
      const Int128 time = MakeTimestamp(seconds + offsets.At(seconds), nanos);
      std::memcpy(slots + (row * sizeof(time)), &time, sizeof(time));
    }
  };
}

template <int64_t kNanosPerUnit>
SplitTime LoadCount(const char* bytes) {
  constexpr int64_t kPerSecond = kNanosPerSecond / kNanosPerUnit;
  const auto count = LoadUnaligned<int64_t>(bytes);
  return {FloorDiv(count, kPerSecond), static_cast<int32_t>(FloorMod(count, kPerSecond) * kNanosPerUnit)};
}

PlainDecoder Timestamps(const Node& leaf, const std::optional<TimeZone>& int96_zone) {
  if (leaf.physical == Physical::kInt96) {
    return Instants(leaf.ValueSize(), int96_zone.value_or(TimeZone::Utc()),
                    [](const char* bytes) { return LoadInt96(bytes); });
  }
  const TimeZone zone = leaf.is_instant ? TimeZone::Local() : TimeZone::Utc();
  const auto in_units = [&]<int64_t kNanos>() {
    return Instants(sizeof(int64_t), zone, [](const char* bytes) { return LoadCount<kNanos>(bytes); });
  };
  if (leaf.annotation == Annotation::kTimestampMillis) return in_units.operator()<1'000'000>();
  return leaf.annotation == Annotation::kTimestampMicros ? in_units.operator()<1'000>() : in_units.operator()<1>();
}

/// Null for the pairs of types that need a cast, or have none.
PlainDecoder Direct(const Node& leaf, const Type& stored, const Type& wanted,
                    const std::optional<TimeZone>& int96_zone) {
  const bool is_same = stored.kind() == wanted.kind();
  switch (stored.kind()) {
    case TypeKind::kBoolean:
      return is_same ? Copy<bool> : nullptr;
    case TypeKind::kDate:
      return is_same ? Copy<int32_t> : nullptr;
    case TypeKind::kDouble:
      return is_same ? Copy<double> : nullptr;
    case TypeKind::kFloat:
      if (wanted.kind() != TypeKind::kDouble) return is_same ? Copy<float> : nullptr;
      return Converting<float>([](float value) { return std::optional<double>(value); });
    case TypeKind::kInt:
      return wanted.kind() == TypeKind::kDate ? Copy<int32_t> : Integers<int32_t>(leaf, wanted);
    case TypeKind::kBigint:
      return Integers<int64_t>(leaf, wanted);
    case TypeKind::kDecimal:
      return is_same ? Decimals(leaf, wanted) : nullptr;
    case TypeKind::kTimestamp:
      if (is_same) return Timestamps(leaf, int96_zone);
      // Hive 3.1 knows a 64-bit timestamp only as its count.
      return leaf.physical == Physical::kInt64 ? Integers<int64_t>(leaf, wanted) : nullptr;
    default:
      return wanted.HoldsBytes() ? Strings(leaf, wanted) : nullptr;
  }
}

/// The changes of type that ALTER TABLE allows but for which Hive's reader has no conversion.
bool NeedsCast(const Type& stored, const Type& wanted) {
  return wanted.IsText() || (stored.IsFloating() && wanted.kind() == TypeKind::kDecimal) ||
         (stored.kind() == TypeKind::kDecimal && wanted.IsFloating());
}

Value ConvertValue(const Value& value, const Type& stored, const Type& wanted) {
  // Hive's vectorized reader, the only one that converts a boolean, gives it in lower case, unlike CAST.
  if (stored.kind() == TypeKind::kBoolean) return CastValue(Value(ToText(value, stored)), TypeKind::kString, wanted);
  return CastValue(value, stored, wanted);
}

}  // namespace

Type TypeOf(const Node& leaf) {
  if (leaf.annotation == Annotation::kDecimal) {
    Require(leaf.scale <= Type::kMaxPrecision, "a decimal has more than 38 digits after the point");
    return Type::Decimal(Type::kMaxPrecision, static_cast<int>(leaf.scale));
  }
  switch (leaf.physical) {
    case Physical::kBoolean:
      return TypeKind::kBoolean;
    case Physical::kInt32:
      return leaf.annotation == Annotation::kDate ? TypeKind::kDate : TypeKind::kInt;
    case Physical::kInt64:
      return IsTimestamp(leaf) ? TypeKind::kTimestamp : TypeKind::kBigint;
    case Physical::kInt96:
      return TypeKind::kTimestamp;
    case Physical::kFloat:
      return TypeKind::kFloat;
    case Physical::kDouble:
      return TypeKind::kDouble;
    default:
      return leaf.annotation == Annotation::kUtf8 ? TypeKind::kString : TypeKind::kBinary;
  }
}

PlainDecoder MakePlainDecoder(const Node& leaf, const Type& wanted, const std::optional<TimeZone>& int96_zone) {
  const Type stored = TypeOf(leaf);
  if (PlainDecoder direct = Direct(leaf, stored, wanted, int96_zone)) return direct;
  if (!NeedsCast(stored, wanted)) throw Mismatch(stored, wanted);
  return
      [stored, decode = Direct(leaf, stored, stored, int96_zone)](ByteCursor& in, Positions rows, ColumnWriter& out) {
        Column column(stored, rows.size());
        ColumnWriter writer = column.Writer();
        decode(in, FirstRows(rows.size()), writer);
        const ColumnView values = column.View(rows.size());
        for (size_t i = 0; i < rows.size(); ++i)
          out.SetValue(rows[i], ConvertValue(values.GetValue(i), stored, out.type()));
      };
}

}  // namespace skep::formats::parquet
