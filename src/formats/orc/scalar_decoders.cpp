// The decoders of the types whose values have a fixed size.

#include "formats/orc/column_decoder.h"
#include "formats/orc/conversion.h"
#include "formats/zone_offsets.h"
#include "types/calendar.h"
#include "types/decimal.h"
#include "types/legacy_calendar.h"

namespace skep::formats::orc {
namespace {

/// For the columns that have one stream of runs, whose `Reader` gives each value as a `Stored`.
template <typename Reader, typename Stored, typename T>
class RunDecoder final : public NullableDecoder {
 public:
  RunDecoder(const DecoderRequest& request, Reader data) : NullableDecoder(request), data_(std::move(data)) {}

 private:
  void ReadValues(Positions rows, ColumnWriter& out) override {
    if constexpr (std::is_same_v<Stored, T>) {
      if (AreAdjacent(rows)) return data_.Read({out.data<T>() + rows.front(), rows.size()});
    }
    std::array<Stored, kBatchRows + 8> values;
    data_.Read({values.data(), rows.size()});
    if constexpr (sizeof(T) >= sizeof(int32_t)) {
      Spread(values.data(), rows, out.data<T>());
    } else {
      Scatter(rows, out.data<T>(), [&](size_t i) { return static_cast<T>(values[i]); });
    }
  }
  void SeekValues(Bookmark& bookmark) override { data_.Seek(bookmark); }

  Reader data_;
};

template <typename Reader>
std::unique_ptr<ColumnDecoder> MakeByteDecoder(const DecoderRequest& request) {
  return std::make_unique<RunDecoder<Reader, uint8_t, uint8_t>>(
      request, Reader(request.stripe.Open(request.stored.id, StreamKind::kData)));
}

template <typename T>
std::unique_ptr<ColumnDecoder> MakeIntegerDecoder(const DecoderRequest& request) {
  return std::make_unique<RunDecoder<IntegerReader, int64_t, T>>(
      request, request.stripe.OpenIntegers(request.stored.id, StreamKind::kData, Sign::kSigned));
}

/// The day that has the same date in Hive's calendar as `days` has in java.util's.
int32_t FromLegacyDays(int32_t days) { return days >= kFirstGregorianDay ? days : DaysFromCivil(JulianFromDays(days)); }

class DateDecoder final : public NullableDecoder {
 public:
  explicit DateDecoder(const DecoderRequest& request)
      : NullableDecoder(request),
        is_legacy_(request.stripe.file().has_legacy_calendar),
        data_(request.stripe.OpenIntegers(request.stored.id, StreamKind::kData, Sign::kSigned)) {}

 private:
  void ReadValues(Positions rows, ColumnWriter& out) override {
    PerPosition<int64_t> days;
    data_.Read({days.data(), rows.size()});
    for (size_t i = 0; is_legacy_ && i < rows.size(); ++i) days[i] = FromLegacyDays(days[i]);
    Scatter(rows, out.data<int32_t>(), [&](size_t i) { return static_cast<int32_t>(days[i]); });
  }
  void SeekValues(Bookmark& bookmark) override { data_.Seek(bookmark); }

  bool is_legacy_;
  IntegerReader data_;
};

template <typename T>
class FloatingDecoder final : public NullableDecoder {
 public:
  explicit FloatingDecoder(const DecoderRequest& request)
      : NullableDecoder(request), data_(request.stripe.Open(request.stored.id, StreamKind::kData)) {}

 private:
  void ReadValues(Positions rows, ColumnWriter& out) override {
    const char* bytes = data_.Take(rows.size() * sizeof(T)).data();
    Scatter(rows, out.data<T>(), [&](size_t i) { return LoadUnaligned<T>(bytes + (i * sizeof(T))); });
  }
  void SeekValues(Bookmark& bookmark) override { data_.Seek(bookmark); }

  StreamReader data_;
};

/// Each value's digits as a varint, and its own scale: Java's writer drops the zeros at the end of a fraction.
class DecimalDecoder final : public NullableDecoder {
 public:
  explicit DecimalDecoder(const DecoderRequest& request)
      : NullableDecoder(request),
        digits_(request.stripe.Open(request.stored.id, StreamKind::kData)),
        scales_(request.stripe.OpenIntegers(request.stored.id, StreamKind::kSecondary, Sign::kSigned)) {}

 private:
  static Int128 TakeDigits(ByteCursor& in) {
    __uint128_t bits = 0;
    for (int shift = 0;; shift += 7) {
      Require(shift < 128, "a decimal has more than 38 digits");
      const uint8_t byte = in.Byte();
      bits |= __uint128_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return static_cast<Int128>((bits >> 1) ^ -(bits & 1));
    }
  }

  [[gnu::noinline]] static void Store(Int128 digits, int64_t scale, uint32_t row, ColumnWriter& out) {
    constexpr int64_t kWildestScale = 1000;
    const bool is_sound =
        FitsPrecision(digits, Type::kMaxPrecision) && scale >= -kWildestScale && scale <= kWildestScale;
    const std::optional<Int128> value = is_sound ? Rescale(digits, static_cast<int>(scale), out.type()) : std::nullopt;
    value ? out.Set(row, *value) : out.SetNull(row);
  }

  /// Most values need at most some zeros added.
  void StoreShort(const int64_t* digits, uint64_t magnitude, const int64_t* scales, Positions rows,
                  ColumnWriter& out) const {
    constexpr int kNarrowDigits = 18;
    const int64_t scale = out.type().scale();
    const bool is_narrow = IsNarrowDecimal(out.type());
    const auto limit = static_cast<int64_t>(kPowersOfTen[std::min(out.type().precision(), kNarrowDigits)]);
    const bool has_one_scale = std::memcmp(scales, scales + 1, (rows.size() - 1) * sizeof(int64_t)) == 0;
    if (is_narrow && has_one_scale && scales[0] == scale && std::cmp_less(magnitude, limit)) {
      return Spread(digits, rows, out.data<int64_t>());
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      const auto zeros = static_cast<uint64_t>(scale - scales[i]);
      int64_t value = 0;
      if (zeros > kNarrowDigits ||
          __builtin_mul_overflow(digits[i], static_cast<int64_t>(kPowersOfTen[zeros]), &value) || value >= limit ||
          value <= -limit) [[unlikely]] {
        Store(digits[i], scales[i], rows[i], out);
      } else {
        is_narrow ? out.Set(rows[i], value) : out.Set(rows[i], Int128{value});
      }
    }
  }

  void ReadValues(Positions rows, ColumnWriter& out) override {
    PerPosition<int64_t> scales;
    scales_.Read({scales.data(), rows.size()});
    ByteCursor in(digits_.Peek(rows.size() * kLongestVarint<Int128>));
    std::array<int64_t, kBatchRows + 64> digits;
    const auto [size, magnitude] =
        in.empty() ? ShortVarints() : UnpackShortVarints(in.rest(), rows.size(), digits.data());
    if (size > 0) {
      in.Take(size);
      StoreShort(digits.data(), magnitude, scales.data(), rows, out);
    } else {
      for (size_t i = 0; i < rows.size(); ++i) Store(TakeDigits(in), scales[i], rows[i], out);
    }
    digits_.SkipTo(in);
  }

  void SeekValues(Bookmark& bookmark) override {
    digits_.Seek(bookmark);
    scales_.Seek(bookmark);
  }

  StreamReader digits_;
  IntegerReader scales_;
};

/// Seconds since 2015 began in the writer's zone, and nanoseconds. A TIMESTAMP is what the writer's clock showed.
class TimestampDecoder final : public NullableDecoder {
 public:
  TimestampDecoder(const DecoderRequest& request, const TimeZone& zone)
      : NullableDecoder(request),
        is_legacy_(request.stripe.file().has_legacy_calendar),
        seconds_(request.stripe.OpenIntegers(request.stored.id, StreamKind::kData, Sign::kSigned)),
        fractions_(request.stripe.OpenIntegers(request.stored.id, StreamKind::kSecondary, Sign::kUnsigned)),
        epoch_(SplitTimestamp(zone.ToInstant(MakeTimestamp(kTimestampEpoch))).seconds),
        offsets_(zone, [zone](int64_t instant) { return JavaUtilOffsetAt(zone, instant); }) {}

 private:
  void ReadValues(Positions rows, ColumnWriter& out) override {
    // The low three bits count the zeros that were dropped, less one.
    static constexpr std::array<int64_t, 8> kUnits{1, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
    PerPosition<int64_t> seconds;
    PerPosition<int64_t> fractions;
    seconds_.Read({seconds.data(), rows.size()});
    fractions_.Read({fractions.data(), rows.size()});
    char* const slots = out.data<char>();
    for (size_t i = 0; i < rows.size(); ++i) {
      const int64_t nanos = (fractions[i] >> 3) * kUnits[fractions[i] & 7];
      int64_t instant = seconds[i] + epoch_;
      // Java's writer rounds milliseconds towards zero.
      if (instant < 0 && nanos >= 1'000'000) --instant;
      int64_t clock = instant + offsets_.At(instant);
      if (is_legacy_ && clock < kFirstGregorianDay * kSecondsPerDay) {
        const auto days = static_cast<int32_t>(FloorDiv(clock, kSecondsPerDay));
        clock += (FromLegacyDays(days) - days) * kSecondsPerDay;
      }
      const Int128 time = MakeTimestamp(clock, nanos);
      std::memcpy(slots + (rows[i] * sizeof(time)), &time, sizeof(time));
    }
  }

  void SeekValues(Bookmark& bookmark) override {
    seconds_.Seek(bookmark);
    fractions_.Seek(bookmark);
  }

  bool is_legacy_;
  IntegerReader seconds_;
  IntegerReader fractions_;
  int64_t epoch_;
  ZoneOffsets offsets_;
};

}  // namespace

std::unique_ptr<ColumnDecoder> MakeScalarDecoder(const DecoderRequest& request) {
  switch (request.wanted.kind()) {
    case TypeKind::kBoolean:
      return MakeByteDecoder<BitReader>(request);
    case TypeKind::kTinyint:
      return MakeByteDecoder<ByteReader>(request);
    case TypeKind::kSmallint:
      return MakeIntegerDecoder<int16_t>(request);
    case TypeKind::kInt:
      return MakeIntegerDecoder<int32_t>(request);
    case TypeKind::kDate:
      return std::make_unique<DateDecoder>(request);
    case TypeKind::kBigint:
      return MakeIntegerDecoder<int64_t>(request);
    case TypeKind::kFloat:
      return std::make_unique<FloatingDecoder<float>>(request);
    case TypeKind::kDouble:
      return std::make_unique<FloatingDecoder<double>>(request);
    case TypeKind::kDecimal:
      return std::make_unique<DecimalDecoder>(request);
    case TypeKind::kTimestamp:
      return std::make_unique<TimestampDecoder>(request, request.stripe.WriterZone());
    case TypeKind::kTimestampLocalZone:
      return std::make_unique<TimestampDecoder>(request, TimeZone::Utc());
    default:
      throw InternalError("no ORC decoder for {}", request.wanted.ToString());
  }
}

}  // namespace skep::formats::orc
