// Counts and sums over whole window partitions, such as `count(*) OVER (PARTITION BY k)`, without sorting: the rows
// wait with the numbers of their groups, and pick up the totals on their way out.

#include <duckdb/common/types/column/column_data_collection.hpp>
#include <duckdb/execution/physical_operator.hpp>
#include <duckdb/execution/physical_plan_generator.hpp>
#include <duckdb/function/aggregate_function.hpp>
#include <duckdb/function/table_function.hpp>
#include <duckdb/main/client_context.hpp>
#include <duckdb/planner/expression/bound_window_expression.hpp>
#include <duckdb/planner/operator/logical_extension_operator.hpp>
#include <duckdb/planner/operator/logical_window.hpp>

#include "batch/vectors.h"
#include "engine/duckdb/memory.h"
#include "engine/duckdb/totals.h"

namespace skep::engine {
namespace {

using duckdb::ClientContext;
using duckdb::DataChunk;
using duckdb::ExecutionContext;
using duckdb::LogicalType;
using duckdb::unique_ptr;

/// What one thread has seen. The rows, which DuckDB may spill, end with a column of their groups' numbers.
struct Share {
  Share(ClientContext& context, const duckdb::vector<LogicalType>& types, GroupTotals totals)
      : rows(context, types), totals(std::move(totals)) {}

  duckdb::ColumnDataCollection rows;
  duckdb::ColumnDataParallelScanState scan;
  GroupTotals totals;                ///< In the end, the first share's have all the groups.
  std::vector<uint32_t> renumbered;  ///< For the other shares: their groups' numbers in the first.
};

struct Shares final : duckdb::GlobalSinkState {
  std::mutex mutex;
  std::vector<std::unique_ptr<Share>> all;
};

struct Collector final : duckdb::LocalSinkState {
  Collector(ClientContext& context, const TotalsShape& shape, const duckdb::vector<LogicalType>& types)
      : evaluator(context, shape), share(std::make_unique<Share>(context, types, shape.NewTotals())) {
    share->rows.InitializeAppend(append);
    numbered.Initialize(context, types);
  }

  TotalsShape::Evaluator evaluator;
  std::unique_ptr<Share> share;
  duckdb::ColumnDataAppendState append;
  DataChunk numbered;
};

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
    numbered_types_.emplace_back(LogicalType::UINTEGER);
  }

  bool IsSink() const override { return true; }
  bool ParallelSink() const override { return true; }
  unique_ptr<duckdb::GlobalSinkState> GetGlobalSinkState(ClientContext& /*context*/) const override {
    return duckdb::make_uniq<Shares>();
  }
  unique_ptr<duckdb::LocalSinkState> GetLocalSinkState(ExecutionContext& context) const override {
    return duckdb::make_uniq<Collector>(context.client, shape_, numbered_types_);
  }

  duckdb::SinkResultType Sink(ExecutionContext& /*context*/, DataChunk& chunk,
                              duckdb::OperatorSinkInput& input) const override {
    auto& collector = input.local_state.Cast<Collector>();
    DataChunk& numbered = collector.numbered;
    collector.share->totals.Add(collector.evaluator.Evaluate(chunk), chunk.size(), NumbersOf(numbered));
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
    if (!shares.all.empty())
      share->renumbered = shares.all[0]->totals.Merge(std::exchange(share->totals, shape_.NewTotals()));
    share->rows.InitializeScan(share->scan);
    shares.all.push_back(std::move(share));
    return duckdb::SinkCombineResultType::FINISHED;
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
      Emit(emitter.numbered, share, shares[0]->totals, output);
      return duckdb::SourceResultType::HAVE_MORE_OUTPUT;
    }
    return duckdb::SourceResultType::FINISHED;
  }

 private:
  static uint32_t* NumbersOf(DataChunk& numbered) {
    return duckdb::FlatVector::GetDataMutable<uint32_t>(numbered.data.back());
  }

  void Emit(DataChunk& numbered, const Share& share, const GroupTotals& totals, DataChunk& output) const {
    std::vector<uint32_t> numbers(NumbersOf(numbered), NumbersOf(numbered) + numbered.size());
    if (&share.totals != &totals) {
      for (uint32_t& number : numbers) number = share.renumbered[number];
    }
    const size_t inputs = numbered.ColumnCount() - 1;
    for (size_t i = 0; i < inputs; ++i) output.data[i].Reference(numbered.data[i]);
    std::vector<ColumnWriter> writers = WritersOf(output, inputs, shape_.totals());
    totals.WriteTotals(numbers, writers);
    output.SetChildCardinality(numbers.size());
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
