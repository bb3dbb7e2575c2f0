#include "engine/duckdb/leaves.h"

#include <algorithm>

#include "engine/duckdb/duckdb_sql.h"
#include "plan/traverse.h"

namespace skep::engine {
namespace {

/// One of several equal runs of a source's pieces.
class Share final : public RowSource {
 public:
  Share(std::shared_ptr<const RowSource> whole, size_t number, size_t count)
      : whole_(std::move(whole)),
        begin_(whole_->piece_count() * number / count),
        end_(whole_->piece_count() * (number + 1) / count),
        estimated_rows_(whole_->estimated_rows() / count) {}

  size_t piece_count() const override { return end_ - begin_; }
  uint64_t estimated_rows() const override { return estimated_rows_; }
  std::unique_ptr<formats::BatchReader> Open(size_t piece,
                                             std::span<const formats::ColumnCondition> conditions) const override {
    return whole_->Open(begin_ + piece, conditions);
  }

 private:
  std::shared_ptr<const RowSource> whole_;
  size_t begin_;
  size_t end_;
  uint64_t estimated_rows_;
};

/// The scan under `plan`, if Hive would run all of `plan` in its mappers; else null.
const plan::Plan* MappedScan(const plan::PlanPtr& plan) {
  const plan::Plan* scan = nullptr;
  bool is_mapped = true;
  plan::ForEachNode(plan, [&](const plan::Plan& node) {
    if (node.As<plan::Scan>() != nullptr && scan == nullptr) {
      scan = &node;
    } else if (node.As<plan::Filter>() == nullptr && node.As<plan::Project>() == nullptr &&
               node.As<plan::Generate>() == nullptr) {
      is_mapped = false;
    }
  });
  return is_mapped ? scan : nullptr;
}

/// A script may keep state between rows, so the number of processes can show in the answer. It therefore follows from
/// the size of the input alone, as that of Hive's mappers does, and never from the machine.
size_t MapperCount(const plan::PlanPtr& input, const Properties& settings) {
  constexpr int64_t kHivesSplitBytes = 256'000'000;
  const uint64_t split = std::max<int64_t>(GetInteger(settings, "skep.script.split.bytes", kHivesSplitBytes), 1);
  return (plan::InputBytes(input) + split - 1) / split;
}

}  // namespace

Bindings::Leaf Leaves::Make(const plan::Plan& leaf) {
  if (const auto* scan = leaf.As<plan::Scan>()) {
    return {leaf.columns, MakeScanSource(*scan, files_, meter_, context_.bad_values),
            "Scan " + scan->database + "." + scan->table};
  }
  if (const auto* transform = leaf.As<plan::Transform>()) {
    return {leaf.columns, MakeScript(*transform), "Transform using " + transform->command[0]};
  }
  return {leaf.columns, MakeValuesSource(*leaf.As<plan::Values>()), "Values"};
}

std::unique_ptr<RowSource> Leaves::MakeScript(const plan::Transform& transform) {
  const plan::Plan* scan = transform.is_distributed ? nullptr : MappedScan(transform.input);
  const size_t mappers = scan != nullptr ? MapperCount(transform.input, context_.settings) : 1;
  std::vector<Feed> feeds;
  uint64_t estimated_rows = 0;
  if (mappers > 1) {
    const std::shared_ptr<const RowSource> whole = Make(*scan).source;
    estimated_rows = whole->estimated_rows();
    for (size_t count = std::min(mappers, whole->piece_count()); feeds.size() < count;) {
      feeds.push_back(MakeFeed(transform.input, [&](const plan::Plan& leaf) {
        return Bindings::Leaf{leaf.columns, std::make_unique<Share>(whole, feeds.size(), count)};
      }));
    }
  } else {
    feeds.push_back(MakeFeed(transform.input, [&](const plan::Plan& node) {
      Bindings::Leaf leaf = Make(node);
      estimated_rows += leaf.source->estimated_rows();
      return leaf;
    }));
  }
  return MakeScriptSource(transform, std::move(feeds), estimated_rows, context_);
}

Feed Leaves::MakeFeed(const plan::PlanPtr& input, Bindings::LeafMaker make_leaf) {
  const auto bindings = std::make_shared<Bindings>(std::move(make_leaf));
  bindings->outputs = input->columns;
  return [this, bindings, sql = DuckDbSql(input, *bindings)](RowSink& sink, const std::stop_token& stop) {
    Database database(instances_, threads_);
    const std::stop_callback on_stop(stop, [&] { database.Interrupt(); });
    if (stop.stop_requested()) throw Cancelled();
    database.Run(sql, *bindings, &sink, nullptr);
  };
}

}  // namespace skep::engine
