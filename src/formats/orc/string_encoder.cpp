// The encoder of STRING, VARCHAR, CHAR and BINARY.

#include <algorithm>

#include "batch/slot_ids.h"
#include "formats/orc/column_encoder.h"
#include "formats/orc/string_streams.h"
#include "types/text.h"

namespace skep::formats::orc {
namespace {

/// Each stripe starts with a dictionary on trial. If its first values repeat too little, they are written out as they
/// are, and so is the rest of the stripe.
class StringEncoder : public ColumnEncoder {
 public:
  StringEncoder(const Type& type, Codec codec)
      : ColumnEncoder(codec),
        first_mode_(type.kind() == TypeKind::kBinary ? Mode::kDirect : Mode::kTrial),
        mode_(first_mode_),
        strings_(codec),
        ids_(codec) {}

 protected:
  void AppendValues(const ColumnView& column, Positions slots) override {
    const auto* strings = static_cast<const StringRef*>(column.data);
    if (mode_ == Mode::kDirect) return strings_.Append(strings, slots);

    PerPosition<uint32_t> ids;
    if (column.is_constant) {
      dictionary_.Insert(strings, slots.first(1), ids.data());
      if (mode_ == Mode::kDictionary) return ids_.AppendRepeated(ids[0], slots.size());
      std::fill_n(ids.begin(), slots.size(), ids[0]);
    } else if (SlotIds::Helps(column, slots.size()) && column.dictionary_size <= kMostSlotsPerRow * slots.size()) {
      slot_ids_.Lookup(column, slots, dictionary_, ids.data());
    } else {
      dictionary_.Insert(strings, slots, ids.data());
    }
    if (mode_ == Mode::kDictionary) return ids_.Append({ids.data(), slots.size()});

    trial_ids_.insert(trial_ids_.end(), ids.begin(), ids.begin() + slots.size());
    if (IsTrialOver()) EndTrial();
  }

 private:
  enum class Mode : uint8_t { kTrial, kDictionary, kDirect };

  /// A file that gets only a few rows of each batch would not repay a table for a large input dictionary.
  static constexpr size_t kMostSlotsPerRow = 256;
  static constexpr size_t kShortestTrial = 4096;
  static constexpr size_t kLongestTrial = 32768;

  size_t DistinctPercent() const { return 100 * dictionary_.size() / std::max<size_t>(trial_ids_.size(), 1); }

  /// A clear case ends early.
  bool IsTrialOver() const {
    if (trial_ids_.size() < kShortestTrial) return false;
    return trial_ids_.size() >= kLongestTrial || DistinctPercent() >= 97 || DistinctPercent() <= 5;
  }

  void EndTrial() {
    if (!trial_ids_.empty() && DistinctPercent() < 70) {
      mode_ = Mode::kDictionary;
      ids_.Append(trial_ids_);
    } else {
      mode_ = Mode::kDirect;
      const std::vector<StringRef> strings = dictionary_.Strings();
      for (size_t done = 0; done < trial_ids_.size(); done += kBatchRows) {
        strings_.Append(strings.data(), {&trial_ids_[done], std::min(kBatchRows, trial_ids_.size() - done)});
      }
      dictionary_.Clear();
    }
    trial_ids_.clear();
  }

  void FinishValues(EncodedColumn& column) override {
    if (mode_ == Mode::kTrial) EndTrial();
    if (mode_ == Mode::kDictionary) {
      FinishDictionary(column);
    } else {
      column.encoding = Encoding::kDirectV2;
      strings_.Finish(StreamKind::kData, column, statistics_);
    }
    slot_ids_.Clear();
    mode_ = first_mode_;
  }

  /// It is left unsorted: sorting would mean holding every id back to renumber it, and readers do not need it.
  void FinishDictionary(EncodedColumn& column) {
    const std::vector<StringRef> strings = dictionary_.Strings();
    for (size_t done = 0; done < strings.size(); done += kBatchRows) {
      strings_.Append(&strings[done], FirstRows(std::min(kBatchRows, strings.size() - done)));
    }
    column.encoding = Encoding::kDictionaryV2;
    column.dictionary_size = strings.size();
    column.streams.push_back({StreamKind::kData, ids_.Finish()});
    strings_.Finish(StreamKind::kDictionaryData, column, statistics_);
    dictionary_.Clear();
  }

  size_t ValueBytes() const override {
    return strings_.size() + ids_.size() + dictionary_.MemoryBytes() + slot_ids_.MemoryBytes() +
           (trial_ids_.size() * sizeof(uint32_t));
  }

  void ReleaseValues() override {
    dictionary_.Release();
    slot_ids_ = {};
    trial_ids_.shrink_to_fit();
  }

  const Mode first_mode_;
  Mode mode_;
  StringStreams strings_;
  IntegerStream<uint32_t> ids_;
  StringDictionary dictionary_;
  SlotIds slot_ids_;
  std::vector<uint32_t> trial_ids_;
};

/// A CHAR is stored with its padding, as Hive stores it and compares it with the statistics.
class CharEncoder final : public StringEncoder {
  using StringEncoder::StringEncoder;

  void AppendValues(const ColumnView& column, Positions slots) override {
    std::vector<std::string> padded(slots.size());
    PerPosition<StringRef> strings;
    for (size_t i = 0; i < slots.size(); ++i) {
      padded[i] = ToText(Value(column.GetSlot<std::string_view>(slots[i])), column.type);
      strings[i] = StringRef(padded[i]);
    }
    StringEncoder::AppendValues({.type = column.type, .data = strings.data()}, FirstRows(slots.size()));
  }
};

}  // namespace

std::unique_ptr<ColumnEncoder> MakeStringEncoder(const Type& type, Codec codec) {
  if (type.kind() == TypeKind::kChar) return std::make_unique<CharEncoder>(type, codec);
  return std::make_unique<StringEncoder>(type, codec);
}

}  // namespace skep::formats::orc
