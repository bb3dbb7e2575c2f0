#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "batch/value_bytes.h"
#include "functions/aggregate/aggregate.h"

namespace skep::functions {
namespace {

/// One collected row. `place` is bytes that sort in row order; it is empty if rows arrive in order.
struct Item {
  std::string_view place;
  std::string_view value;
};

/// Each thread sees its rows in order, unless a sort says otherwise. So the items are mostly a few sorted runs.
void SortByPlace(std::vector<Item>& items) {
  constexpr int kFewRuns = 4;
  const auto is_earlier = [](const Item& a, const Item& b) { return a.place < b.place; };
  auto sorted = std::is_sorted_until(items.begin(), items.end(), is_earlier);
  for (int run = 1; sorted != items.end(); ++run) {
    if (run == kFewRuns) return std::stable_sort(items.begin(), items.end(), is_earlier);
    const auto next = std::is_sorted_until(sorted, items.end(), is_earlier);
    std::inplace_merge(items.begin(), std::exchange(sorted, next), next, is_earlier);
  }
}

/// A group's values in one buffer, in order of arrival. A set drops its repeats whenever that has doubled.
class Collection final : public Accumulator {
 public:
  explicit Collection(bool is_set) : is_set_(is_set) {}

  void Add(std::span<const ColumnView> args, size_t row) override {
    if (args[0].IsNull(row)) return;
    const std::string_view place = args.size() > 1 ? args[1].Get<std::string_view>(row) : "";
    const size_t start = buffer_.size();
    if (start < kSmallBuffer && buffer_.capacity() - start < kUsualItem) buffer_.reserve(4 * (start + kUsualItem / 2));
    AppendValueBytes(buffer_.append(sizeof(Sizes), '\0').append(place), args[0], row);
    const Sizes sizes{static_cast<uint32_t>(place.size()),
                      static_cast<uint32_t>(buffer_.size() - start - sizeof(Sizes) - place.size())};
    std::memcpy(&buffer_[start], &sizes, sizeof(sizes));
    DropRepeatsIfDue();
  }

  void Merge(const Accumulator& other) override {
    buffer_ += static_cast<const Collection&>(other).buffer_;
    DropRepeatsIfDue();
  }

  void Write(ColumnWriter& out, size_t row) const override {
    std::vector<Item> items = Items();
    SortByPlace(items);
    size_t next = out.AddItems(items.size());
    out.Set(row, ItemRange{next, items.size()});
    ColumnWriter elements = out.Child(0);
    for (Item& item : items) TakeValueBytes(item.value, elements, next++);
  }

 private:
  static constexpr size_t kSmallBuffer = 512;  ///< Below this, moving a buffer costs more than its spare room.
  static constexpr size_t kUsualItem = 32;
  using Sizes = std::array<uint32_t, 2>;

  void Append(const Item& item) {
    const Sizes sizes{static_cast<uint32_t>(item.place.size()), static_cast<uint32_t>(item.value.size())};
    buffer_.append(reinterpret_cast<const char*>(&sizes), sizeof(sizes)).append(item.place).append(item.value);
  }

  /// For a set, each value once, with its earliest place.
  std::vector<Item> Items() const {
    std::vector<Item> items;
    items.reserve(buffer_.size() / (2 * sizeof(Sizes)));
    for (const char* at = buffer_.data(); at < buffer_.data() + buffer_.size();) {
      const auto [place_size, value_size] = LoadUnaligned<Sizes>(at);
      at += sizeof(Sizes);
      items.push_back({{at, place_size}, {at + place_size, value_size}});
      at += place_size + value_size;
    }
    if (!is_set_ || items.size() < 2) return items;
    absl::flat_hash_map<std::string_view, size_t> firsts(items.size());
    for (const Item item : items) {
      const auto [first, is_new] = firsts.try_emplace(item.value, firsts.size());
      if (is_new || item.place < items[first->second].place) items[first->second] = item;
    }
    items.resize(firsts.size());
    return items;
  }

  void DropRepeatsIfDue() {
    constexpr size_t kFewestBytes = 1024;
    if (!is_set_ || buffer_.size() < kFewestBytes + (2 * distinct_bytes_)) return;
    Collection distinct(true);
    distinct.buffer_.reserve(buffer_.size());
    for (const Item& item : Items()) distinct.Append(item);
    buffer_ = std::move(distinct.buffer_);
    distinct_bytes_ = buffer_.size();
  }

  std::string buffer_;
  size_t distinct_bytes_ = 0;
  bool is_set_;
};

ExprPtr Collect(Call& call, bool is_set) {
  return MakeCustomAggregate(call, Type::Array(call.Expect(1, 1).type(0)), Collection(is_set), AggregateKind::kCollect);
}

SKEP_FUNCTION(CollectList, .names = {"collect_list"}, .usage = "collect_list(value)",
              .summary = "The values that are not NULL, as an array in the order of the rows.",
              .examples = {{"collect_list(x) FROM (SELECT explode(array(2, 1, NULL, 2)) AS x) t", "[2,1,2]"}},
              .kind = FunctionKind::kAggregate) {
  return Collect(call, false);
}

SKEP_FUNCTION(CollectSet, .names = {"collect_set"}, .usage = "collect_set(value)",
              .summary = "The different values that are not NULL, as an array in the order in which they first appear.",
              .examples = {{"collect_set(x) FROM (SELECT explode(array(2, 1, NULL, 2)) AS x) t", "[2,1]"}},
              .kind = FunctionKind::kAggregate) {
  return Collect(call, true);
}

}  // namespace
}  // namespace skep::functions
