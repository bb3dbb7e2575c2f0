// The encoders of the types whose values have a fixed size.

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "formats/orc/column_encoder.h"
#include "formats/orc/integer_rle.h"
#include "formats/varint.h"
#include "types/calendar.h"

namespace skep::formats::orc {
namespace {

/// Copies the values in `slots`, which are stored as `T`, to `out`, and widens the range in `statistics` to hold them.
template <typename T, typename Out>
std::span<const Out> Gather(const ColumnView& column, Positions slots, PerPosition<Out>& out, Statistics& statistics) {
  const auto* data = static_cast<const char*>(column.data);
  T low = LoadUnaligned<T>(data + (slots[0] * sizeof(T)));
  T high = low;
  for (size_t i = 0; i < slots.size(); ++i) {
    const T value = LoadUnaligned<T>(data + (slots[i] * sizeof(T)));
    out[i] = value;
    low = std::min(low, value);
    high = std::max(high, value);
    if constexpr (std::is_floating_point_v<T>) {
      if (std::isnan(value)) high = value;  // And stays so: nothing compares as greater.
    }
  }
  statistics.Widen(Value(Out{low}), Value(Out{high}));
  return {out.data(), slots.size()};
}

template <typename T>
std::string_view AsBytes(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// For the columns that have one stream of values.
template <typename StreamType, Encoding kEncoding>
class OneStreamEncoder : public ColumnEncoder {
 public:
  explicit OneStreamEncoder(Codec codec) : ColumnEncoder(codec), data_(codec) {}

 protected:
  void FinishValues(EncodedColumn& column) override {
    column.encoding = kEncoding;
    column.streams.push_back({StreamKind::kData, data_.Finish()});
  }
  size_t ValueBytes() const override { return data_.size(); }

  StreamType data_;
};

template <typename StreamType, typename SecondaryType>
class TwoStreamEncoder : public ColumnEncoder {
 public:
  explicit TwoStreamEncoder(Codec codec) : ColumnEncoder(codec), data_(codec), secondary_(codec) {}

 protected:
  void FinishValues(EncodedColumn& column) override {
    column.encoding = Encoding::kDirectV2;
    column.streams.push_back({StreamKind::kData, data_.Finish()});
    column.streams.push_back({StreamKind::kSecondary, secondary_.Finish()});
  }
  size_t ValueBytes() const override { return data_.size() + secondary_.size(); }

  StreamType data_;
  SecondaryType secondary_;
};

class BooleanEncoder final : public OneStreamEncoder<BitStream, Encoding::kDirect> {
  using OneStreamEncoder::OneStreamEncoder;

  void AppendValues(const ColumnView& column, Positions slots) override {
    PerPosition<bool> buffer;
    const std::span<const bool> values = Gather<bool>(column, slots, buffer, statistics_);
    statistics_.true_values += std::ranges::count(values, true);
    data_.Append(values);
  }
};

/// TINYINT, FLOAT and DOUBLE, whose bytes go to the stream as they are.
template <typename T, typename StreamType>
class PlainEncoder final : public OneStreamEncoder<StreamType, Encoding::kDirect> {
  using OneStreamEncoder<StreamType, Encoding::kDirect>::OneStreamEncoder;

  void AppendValues(const ColumnView& column, Positions slots) override {
    PerPosition<T> buffer;
    this->data_.Append(AsBytes(Gather<T>(column, slots, buffer, this->statistics_)));
  }
};

template <typename T>
class IntegerEncoder final : public OneStreamEncoder<IntegerStream<int64_t>, Encoding::kDirectV2> {
  using OneStreamEncoder::OneStreamEncoder;

  void AppendValues(const ColumnView& column, Positions slots) override {
    PerPosition<int64_t> buffer;
    data_.Append(Gather<T>(column, slots, buffer, statistics_));
  }
};

/// Each value's digits as a varint, and its scale, which is always the column's.
class DecimalEncoder final : public TwoStreamEncoder<Stream, IntegerStream<int64_t>> {
  using TwoStreamEncoder::TwoStreamEncoder;

  void AppendValues(const ColumnView& column, Positions slots) override {
    PerPosition<Int128> buffer;
    static_assert(kBatchRows * kLongestVarint<Int128> <= Stream::kLargestPiece);
    char* out = data_.Reserve(slots.size() * kLongestVarint<Int128>);
    if (IsNarrowDecimal(column.type)) {
      for (const Int128 value : Gather<int64_t>(column, slots, buffer, statistics_)) {
        out = PutVarint(out, ZigZag(static_cast<int64_t>(value)));
      }
    } else {
      for (const Int128 value : Gather<Int128>(column, slots, buffer, statistics_)) out = PutVarint(out, ZigZag(value));
    }
    data_.Commit(out);
    secondary_.AppendRepeated(column.type.scale(), slots.size());
  }
};

/// Seconds, and nanoseconds without their trailing zeros.
class TimestampEncoder final : public TwoStreamEncoder<IntegerStream<int64_t>, IntegerStream<uint64_t>> {
  using TwoStreamEncoder::TwoStreamEncoder;

  static constexpr int64_t kNanosPerMillisecond = 1'000'000;

  /// The low three bits count the zeros dropped, less one; a single zero is kept.
  static uint64_t EncodeNanos(uint64_t nanos) {
    if (nanos == 0 || nanos % 100 != 0) return nanos << 3;
    uint64_t zeros = 1;
    for (nanos /= 100; nanos % 10 == 0; nanos /= 10) ++zeros;
    return (nanos << 3) | zeros;
  }

  void AppendValues(const ColumnView& column, Positions slots) override {
    PerPosition<Int128> buffer;
    PerPosition<int64_t> seconds;
    PerPosition<uint64_t> fractions;
    const std::span<const Int128> values = Gather<Int128>(column, slots, buffer, statistics_);
    for (size_t i = 0; i < values.size(); ++i) {
      const auto [second, nanos] = SplitTimestamp(values[i]);
      // Java's writer rounds milliseconds towards zero, and every reader undoes that.
      seconds[i] = second - kTimestampEpoch + (second < 0 && nanos >= kNanosPerMillisecond ? 1 : 0);
      fractions[i] = EncodeNanos(nanos);
    }
    data_.Append({seconds.data(), values.size()});
    secondary_.Append({fractions.data(), values.size()});
  }
};

}  // namespace

std::unique_ptr<ColumnEncoder> MakeScalarEncoder(const Type& type, Codec codec) {
  switch (type.kind()) {
    case TypeKind::kBoolean:
      return std::make_unique<BooleanEncoder>(codec);
    case TypeKind::kTinyint:
      return std::make_unique<PlainEncoder<int8_t, ByteStream>>(codec);
    case TypeKind::kSmallint:
      return std::make_unique<IntegerEncoder<int16_t>>(codec);
    case TypeKind::kInt:
    case TypeKind::kDate:
      return std::make_unique<IntegerEncoder<int32_t>>(codec);
    case TypeKind::kBigint:
      return std::make_unique<IntegerEncoder<int64_t>>(codec);
    case TypeKind::kFloat:
      return std::make_unique<PlainEncoder<float, Stream>>(codec);
    case TypeKind::kDouble:
      return std::make_unique<PlainEncoder<double, Stream>>(codec);
    case TypeKind::kDecimal:
      return std::make_unique<DecimalEncoder>(codec);
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampLocalZone:
      return std::make_unique<TimestampEncoder>(codec);
    default:
      throw InternalError("no ORC encoder for {}", type.ToString());
  }
}

}  // namespace skep::formats::orc
