#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "engine/bad_value_report.h"
#include "engine/engine.h"
#include "formats/file_format.h"
#include "plan/plan.h"

namespace skep::engine {

/// The rows of a leaf of a plan, in pieces that any threads may read at once.
class RowSource {
 public:
  virtual ~RowSource() = default;

  virtual size_t piece_count() const = 0;
  virtual uint64_t estimated_rows() const = 0;
  /// About how many different values one of the leaf's columns has, if that is cheap to tell. Only for one thread.
  virtual std::optional<uint64_t> EstimateDistinct(size_t /*column*/) const { return std::nullopt; }
  /// The least and the greatest value of a column of integers, found by reading all of it. NULL if it has none.
  virtual formats::ValueRange ReadRange(size_t /*column*/) const { return {}; }
  /// Whether the two are sure to give the same rows.
  virtual bool HasSameRows(const RowSource& /*other*/) const { return false; }
  /// Reads one column for each of the leaf's. May leave out rows that fail `conditions`, and is null if that is all.
  virtual std::unique_ptr<formats::BatchReader> Open(size_t piece,
                                                     std::span<const formats::ColumnCondition> conditions) const = 0;
};

/// The row order of a piece's first row, which leaves room for the rows of all pieces before it.
constexpr int64_t FirstOrdinalOf(size_t piece) { return static_cast<int64_t>(piece) << 36; }

/// What the scans of a running statement share with the thread that watches it.
struct InputMeter {
  std::atomic<uint64_t> total = 0;  ///< Bytes.
  std::atomic<uint64_t> read = 0;
  std::atomic<bool> is_cancelled = false;

  void StopIfCancelled() const {
    if (is_cancelled) throw Cancelled();
  }
};

/// `scan` must outlive the source.
std::unique_ptr<RowSource> MakeScanSource(const plan::Scan& scan, fs::FileSystem& files, InputMeter& meter,
                                          BadValueReport& bad_values);

/// Computes the expressions of `values`.
std::vector<std::vector<Value>> EvaluateRows(const plan::Values& values);
std::unique_ptr<RowSource> MakeValuesSource(const plan::Values& values);

}  // namespace skep::engine
