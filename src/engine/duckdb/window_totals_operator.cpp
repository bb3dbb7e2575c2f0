// Counts and sums over whole window partitions, such as `count(*) OVER (PARTITION BY k)`, without sorting: the rows
// wait with the numbers of their groups, and pick up the totals on their way out.

#include <duckdb/common/types/column/column_data_collection.hpp>
#include <duckdb/execution/physical_operator.hpp>
#include <duckdb/execution/physical_plan_generator.hpp>
#include <duckdb/function/aggregate_function.hpp>
#include <duckdb/function/table_function.hpp>
#include <duckdb/main/client_context.hpp>
#include <duckdb/main/database.hpp>
#include <duckdb/planner/expression/bound_window_expression.hpp>
#include <duckdb/planner/operator/logical_extension_operator.hpp>
#include <duckdb/planner/operator/logical_window.hpp>

#include "batch/vectors.h"
#include "engine/duckdb/memory.h"
#include "engine/duckdb/totals.h"
#include "engine/shards.h"

namespace skep::engine {
namespace {

using duckdb::ClientContext;
using duckdb::DataChunk;
using duckdb::ExecutionContext;
using duckdb::LogicalType;
using duckdb::unique_ptr;

/// The rows of one thread, which DuckDB may spill. They end with their groups' shards, and their numbers there.
struct Share {
  Share(ClientContext& context, const duckdb::vector<LogicalType>& types) : rows(context, types) {}

  duckdb::ColumnDataCollection rows;
  duckdb::ColumnDataParallelScanState scan;
};

struct Shares final : duckdb::GlobalSinkState {
  Shares(size_t threads, const TotalsShape& shape) : shards(threads) {
    while (totals.size() < shards.size()) totals.push_back(shape.NewTotals());
  }

  Shards shards;
  std::vector<GroupTotals> totals;  ///< By shard.
  std::mutex mutex;
  std::vector<std::unique_ptr<Share>> all;
  // In the end: each measure's totals for all groups, a shard after another.
  std::vector<duckdb::Vector> results;
  std::vector<uint32_t> starts;
};

struct Collector final : duckdb::LocalSinkState {
  Collector(ClientContext& context, const TotalsShape& shape, const duckdb::vector<LogicalType>& types)
      : evaluator(context, shape), share(std::make_unique<Share>(context, types)) {
    share->rows.InitializeAppend(append);
    numbered.Initialize(context, types);
  }

  TotalsShape::Evaluator evaluator;
  std::unique_ptr<Share> share;
  duckdb::ColumnDataAppendState append;
  DataChunk numbered;
};

/// Adds only `rows` of the columns, and sets their numbers in that order.
void AddRows(GroupTotals& totals, std::vector<ColumnView> columns, std::span<const uint32_t> rows, uint32_t* numbers) {
  std::vector<uint32_t> slots(columns.size() * rows.size());
  for (uint32_t* next = slots.data(); ColumnView& column : columns) {
    std::ranges::transform(rows, next, [&](uint32_t row) { return column.Slot(row); });
    column.slots = std::exchange(next, next + rows.size());
    column.dictionary_id = {};  // What one thread noted about its dictionary, the next would throw away.
  }
  totals.Add(columns, rows.size(), numbers);
}

struct Emitter final : duckdb::LocalSourceState {
  size_t share = 0;
  duckdb::ColumnDataLocalScanState scan;
  DataChunk numbered;
};

struct AnyThreads final : duckdb::GlobalSourceState {
  duckdb::idx_t MaxThreads() override { return duckdb::GlobalTableFunctionState::MAX_THREADS; }
};

class PhysicalWindowTotals final : public duckdb::PhysicalOperator {
 public:
  PhysicalWindowTotals(duckdb::PhysicalPlan& plan, PhysicalOperator& input, duckdb::vector<LogicalType> columns,
                       TotalsShape shape)
      : PhysicalOperator(plan, duckdb::PhysicalOperatorType::EXTENSION, std::move(columns),
                         input.estimated_cardinality),
        shape_(std::move(shape)),
        numbered_types_(input.types) {
    children.push_back(input);
    numbered_types_.emplace_back(LogicalType::UTINYINT);
    numbered_types_.emplace_back(LogicalType::UINTEGER);
  }

  bool IsSink() const override { return true; }
  bool ParallelSink() const override { return true; }
  unique_ptr<duckdb::GlobalSinkState> GetGlobalSinkState(ClientContext& context) const override {
    return duckdb::make_uniq<Shares>(context.db->NumberOfThreads(), shape_);
  }
  unique_ptr<duckdb::LocalSinkState> GetLocalSinkState(ExecutionContext& context) const override {
    return duckdb::make_uniq<Collector>(context.client, shape_, numbered_types_);
  }

  duckdb::SinkResultType Sink(ExecutionContext& /*context*/, DataChunk& chunk,
                              duckdb::OperatorSinkInput& input) const override {
    auto& collector = input.local_state.Cast<Collector>();
    DataChunk& numbered = collector.numbered;
    auto& shares = input.global_state.Cast<Shares>();
    const std::vector<ColumnView> columns = collector.evaluator.Evaluate(chunk);
    const auto add = [&, groups = GroupsOf(numbered)](size_t shard, std::span<const uint32_t> rows) {
      std::array<uint32_t, kBatchRows> numbers;
      AddRows(shares.totals[shard], columns, rows, numbers.data());
      for (size_t i = 0; i < rows.size(); ++i) {
        groups.shards[rows[i]] = shard;
        groups.numbers[rows[i]] = numbers[i];
      }
    };
    shares.shards.Visit(std::span(columns).first(shape_.keys().size()), chunk.size(), add);
    for (size_t i = 0; i < chunk.ColumnCount(); ++i) numbered.data[i].Reference(chunk.data[i]);
    numbered.SetChildCardinality(chunk.size());
    collector.share->rows.Append(collector.append, numbered);
    return duckdb::SinkResultType::NEED_MORE_INPUT;
  }

  duckdb::SinkCombineResultType Combine(ExecutionContext& /*context*/,
                                        duckdb::OperatorSinkCombineInput& input) const override {
    std::unique_ptr<Share>& share = input.local_state.Cast<Collector>().share;
    auto& shares = input.global_state.Cast<Shares>();
    const std::scoped_lock lock(shares.mutex);
    share->rows.InitializeScan(share->scan);
    shares.all.push_back(std::move(share));
    return duckdb::SinkCombineResultType::FINISHED;
  }

  duckdb::SinkFinalizeType Finalize(duckdb::Pipeline& /*pipeline*/, duckdb::Event& /*event*/,
                                    ClientContext& /*context*/,
                                    duckdb::OperatorSinkFinalizeInput& input) const override {
    auto& shares = input.global_state.Cast<Shares>();
    size_t count = 0;
    for (const GroupTotals& totals : shares.totals)
      shares.starts.push_back(std::exchange(count, count + totals.size()));
    for (const Type& type : shape_.totals()) shares.results.emplace_back(StorageType(type), count);
    std::vector<ColumnWriter> writers;
    for (duckdb::Vector& result : shares.results) {
      duckdb::FlatVector::SetSize(result, count);
      writers.emplace_back(result, shape_.totals()[writers.size()]);
    }
    for (size_t shard = 0; shard < shares.totals.size(); ++shard) {
      shares.totals[shard].WriteAllTotals(writers, shares.starts[shard]);
    }
    shares.totals.clear();
    return duckdb::SinkFinalizeType::READY;
  }

  bool IsSource() const override { return true; }
  bool ParallelSource() const override { return true; }
  duckdb::OrderPreservationType SourceOrder() const override { return duckdb::OrderPreservationType::NO_ORDER; }
  unique_ptr<duckdb::GlobalSourceState> GetGlobalSourceState(ClientContext& /*context*/) const override {
    return duckdb::make_uniq<AnyThreads>();
  }
  unique_ptr<duckdb::LocalSourceState> GetLocalSourceState(ExecutionContext& context,
                                                           duckdb::GlobalSourceState& /*global*/) const override {
    auto emitter = duckdb::make_uniq<Emitter>();
    emitter->numbered.Initialize(context.client, numbered_types_);
    return emitter;
  }

  duckdb::SourceResultType GetDataInternal(ExecutionContext& /*context*/, DataChunk& output,
                                           duckdb::OperatorSourceInput& input) const override {
    const std::vector<std::unique_ptr<Share>>& shares = sink_state->Cast<Shares>().all;
    auto& emitter = input.local_state.Cast<Emitter>();
    for (; emitter.share < shares.size(); ++emitter.share, emitter.scan = {}) {
      Share& share = *shares[emitter.share];
      if (!share.rows.Scan(share.scan, emitter.scan, emitter.numbered)) continue;
      Emit(emitter.numbered, sink_state->Cast<Shares>(), output);
      return duckdb::SourceResultType::HAVE_MORE_OUTPUT;
    }
    return duckdb::SourceResultType::FINISHED;
  }

 private:
  struct Groups {
    uint8_t* shards;
    uint32_t* numbers;
  };

  static Groups GroupsOf(DataChunk& numbered) {
    return {duckdb::FlatVector::GetDataMutable<uint8_t>(numbered.data[numbered.ColumnCount() - 2]),
            duckdb::FlatVector::GetDataMutable<uint32_t>(numbered.data.back())};
  }

  static void Emit(DataChunk& numbered, const Shares& shares, DataChunk& output) {
    const size_t rows = numbered.size();
    const Groups groups = GroupsOf(numbered);
    duckdb::SelectionVector places(rows);
    for (size_t row = 0; row < rows; ++row)
      places.set_index(row, shares.starts[groups.shards[row]] + groups.numbers[row]);
    const size_t inputs = numbered.ColumnCount() - 2;
    for (size_t i = 0; i < inputs; ++i) output.data[i].Reference(numbered.data[i]);
    for (size_t i = 0; i < shares.results.size(); ++i) {
      duckdb::VectorOperations::Copy(shares.results[i], output.data[inputs + i], places, rows, 0, 0);
    }
    output.SetChildCardinality(rows);
  }

  TotalsShape shape_;
  duckdb::vector<LogicalType> numbered_types_;
};

/// Stands in for a window, with the same columns.
class LogicalWindowTotals final : public duckdb::LogicalExtensionOperator {
 public:
  LogicalWindowTotals(duckdb::LogicalWindow& window, std::vector<Measure> measures)
      : table_(window.window_index), measures_(std::move(measures)) {
    children = std::move(window.children);
    expressions = std::move(window.expressions[0]->Cast<duckdb::BoundWindowExpression>().PartitionsMutable());
    for (const unique_ptr<duckdb::Expression>& call : window.expressions) {
      expressions.push_back(TakeArgument(call->Cast<duckdb::BoundWindowExpression>().GetChildrenMutable()));
      totals_.push_back(call->GetReturnType());
    }
  }

  duckdb::vector<duckdb::ColumnBinding> GetColumnBindings() override {
    duckdb::vector<duckdb::ColumnBinding> bindings = children[0]->GetColumnBindings();
    std::ranges::copy(GenerateColumnBindings(table_, totals_.size()), std::back_inserter(bindings));
    return bindings;
  }
  duckdb::vector<duckdb::TableIndex> GetTableIndex() const override { return {table_}; }
  bool SupportSerialization() const override { return false; }

  duckdb::PhysicalOperator& CreatePlan(ClientContext& /*context*/, duckdb::PhysicalPlanGenerator& planner) override {
    return planner.Make<PhysicalWindowTotals>(planner.CreatePlan(*children[0]), types,
                                              TotalsShape(std::move(expressions), measures_));
  }

 protected:
  void ResolveTypes() override {
    types = children[0]->types;
    std::ranges::copy(totals_, std::back_inserter(types));
  }

 private:
  duckdb::TableIndex table_;
  std::vector<Measure> measures_;
  duckdb::vector<LogicalType> totals_;
};

std::optional<Measure> MeasureOverPartition(const duckdb::BoundWindowExpression& call) {
  using enum duckdb::WindowBoundary;
  const bool is_whole =
      call.WindowStart() == UNBOUNDED_PRECEDING &&
      (call.WindowEnd() == UNBOUNDED_FOLLOWING || (call.WindowEnd() == CURRENT_ROW_RANGE && call.OrderBy().empty()));
  if (!is_whole || !call.AggregateFunction() || call.Distinct() || call.Filter()) return std::nullopt;
  return MeasureOf(call.AggregateFunction()->GetName(), call.GetChildren());
}

}  // namespace

void UseWindowTotals(ClientContext& context, unique_ptr<duckdb::LogicalOperator>& node) {
  if (node->type != duckdb::LogicalOperatorType::LOGICAL_WINDOW) return;
  const auto& first = node->expressions[0]->Cast<duckdb::BoundWindowExpression>();
  const duckdb::idx_t rows = node->children[0]->EstimateCardinality(context);
  // The groups cannot spill, so they must fit even if every row is one.
  if (rows < kFewestRowsForTotals || rows > INT32_MAX / 2 || !FitsInMemory(*context.db, rows) ||
      first.Partitions().empty() || first.Partitions().size() > 2 || !AreGroupKeys(first.Partitions()))
    return;
  std::vector<Measure> measures;
  for (const unique_ptr<duckdb::Expression>& expression : node->expressions) {
    const auto& call = expression->Cast<duckdb::BoundWindowExpression>();
    const std::optional<Measure> measure = MeasureOverPartition(call);
    if (!measure || !call.PartitionsAreEquivalent(first)) return;
    measures.push_back(*measure);
  }
  node = duckdb::make_uniq<LogicalWindowTotals>(node->Cast<duckdb::LogicalWindow>(), std::move(measures));
}

}  // namespace skep::engine
