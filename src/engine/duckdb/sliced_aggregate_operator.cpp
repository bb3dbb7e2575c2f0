// An aggregation whose states grow with their rows, such as collect_list's, over many rows. They wait in slices, by the
// hash of their keys, and each thread then aggregates one slice at a time. So the states in use stay in the cache, and
// the rest can spill: DuckDB spills rows, but not such states.

#include <bit>
#include <duckdb/common/radix_partitioning.hpp>
#include <duckdb/execution/aggregate_hashtable.hpp>
#include <duckdb/execution/physical_operator.hpp>
#include <duckdb/execution/physical_plan_generator.hpp>
#include <duckdb/main/client_context.hpp>
#include <duckdb/planner/expression/bound_aggregate_expression.hpp>
#include <duckdb/planner/operator/logical_aggregate.hpp>
#include <duckdb/planner/operator/logical_extension_operator.hpp>

#include "engine/duckdb/extensions.h"
#include "engine/duckdb/memory.h"
#include "engine/duckdb/totals.h"

namespace skep::engine {
namespace {

using duckdb::BoundAggregateExpression;
using duckdb::ClientContext;
using duckdb::DataChunk;
using duckdb::ExecutionContext;
using duckdb::idx_t;
using duckdb::LogicalType;
using duckdb::unique_ptr;
using Types = duckdb::vector<LogicalType>;

constexpr idx_t kRowsInCache = 200'000;

Types TypesOf(std::span<const unique_ptr<duckdb::Expression>> expressions) {
  Types types;
  for (const auto& expression : expressions) types.push_back(expression->GetReturnType());
  return types;
}

/// Makes `part` show as many columns of `whole` as it has, from `first` on.
void ShowColumns(DataChunk& whole, size_t first, DataChunk& part) {
  for (size_t i = 0; i < part.ColumnCount(); ++i) part.data[i].Reference(whole.data[first + i]);
  part.SetChildCardinality(whole.size());
}

/// Their rows have the keys, the arguments of all calls, and the keys' hash.
struct Slices final : duckdb::GlobalSinkState {
  Slices(ClientContext& context, const Types& types, idx_t bits) : rows(context, types, bits, types.size() - 1) {}
  duckdb::RadixPartitionedColumnData rows;
};

struct Slicer final : duckdb::LocalSinkState {
  Slicer(ClientContext& context, const Expressions& inputs) : executor(context, inputs) {}

  duckdb::ExpressionExecutor executor;
  DataChunk inputs;
  DataChunk keys;
  DataChunk hashed;
  unique_ptr<duckdb::PartitionedColumnData> rows;
  std::optional<duckdb::PartitionedColumnDataAppendState> append;
};

struct Turns final : duckdb::GlobalSourceState {
  idx_t MaxThreads() override { return slices; }
  size_t slices = 0;
  std::atomic<size_t> next = 0;
};

struct SliceGroups final : duckdb::LocalSourceState {
  std::optional<duckdb::GroupedAggregateHashTable> table;
  std::optional<duckdb::AggregateHTScanState> scan;
  DataChunk keys;
  DataChunk results;
};

class PhysicalSlicedAggregate final : public duckdb::PhysicalOperator {
 public:
  PhysicalSlicedAggregate(duckdb::PhysicalPlan& plan, PhysicalOperator& input, Types columns, Expressions inputs,
                          Expressions calls)
      : PhysicalOperator(plan, duckdb::PhysicalOperatorType::EXTENSION, std::move(columns),
                         input.estimated_cardinality),
        inputs_(std::move(inputs)),
        calls_(std::move(calls)),
        key_types_(types.begin(), types.end() - std::ssize(calls_)),
        argument_types_(TypesOf(std::span(inputs_).subspan(key_types_.size()))),
        hashed_types_(TypesOf(inputs_)) {
    children.push_back(input);
    hashed_types_.emplace_back(LogicalType::HASH);
  }

  bool IsSink() const override { return true; }
  bool ParallelSink() const override { return true; }

  unique_ptr<duckdb::GlobalSinkState> GetGlobalSinkState(ClientContext& context) const override {
    constexpr idx_t kBytesToFillASlice = 256 << 10;
    const idx_t budget = ThreadBudget(*context.db);
    const idx_t rows_each = std::min(kRowsInCache, (budget / kBytesPerHeldRow) + 1);
    const idx_t slices = std::min(estimated_cardinality / rows_each, budget / kBytesToFillASlice / 2);
    return duckdb::make_uniq<Slices>(context, hashed_types_, std::bit_width(std::clamp<idx_t>(slices, 16, 1024) - 1));
  }

  unique_ptr<duckdb::LocalSinkState> GetLocalSinkState(ExecutionContext& context) const override {
    auto slicer = duckdb::make_uniq<Slicer>(context.client, inputs_);
    slicer->inputs.Initialize(context.client, TypesOf(inputs_));
    slicer->keys.InitializeEmpty(key_types_);
    slicer->hashed.Initialize(context.client, hashed_types_);
    slicer->rows = sink_state->Cast<Slices>().rows.CreateShared();
    slicer->rows->InitializeAppendState(slicer->append.emplace());
    return slicer;
  }

  duckdb::SinkResultType Sink(ExecutionContext& /*context*/, DataChunk& chunk,
                              duckdb::OperatorSinkInput& input) const override {
    auto& slicer = input.local_state.Cast<Slicer>();
    slicer.inputs.Reset();
    slicer.hashed.Reset();
    slicer.executor.Execute(chunk, slicer.inputs);
    ShowColumns(slicer.inputs, 0, slicer.keys);
    slicer.keys.Hash(slicer.hashed.data.back());
    for (size_t i = 0; i < inputs_.size(); ++i) slicer.hashed.data[i].Reference(slicer.inputs.data[i]);
    slicer.hashed.SetChildCardinality(chunk.size());
    slicer.rows->Append(*slicer.append, slicer.hashed);
    return duckdb::SinkResultType::NEED_MORE_INPUT;
  }

  duckdb::SinkCombineResultType Combine(ExecutionContext& /*context*/,
                                        duckdb::OperatorSinkCombineInput& input) const override {
    auto& slicer = input.local_state.Cast<Slicer>();
    slicer.rows->FlushAppendState(*slicer.append);
    slicer.append.reset();
    input.global_state.Cast<Slices>().rows.Combine(*slicer.rows);
    return duckdb::SinkCombineResultType::FINISHED;
  }

  bool IsSource() const override { return true; }
  bool ParallelSource() const override { return true; }
  duckdb::OrderPreservationType SourceOrder() const override { return duckdb::OrderPreservationType::NO_ORDER; }

  unique_ptr<duckdb::GlobalSourceState> GetGlobalSourceState(ClientContext& /*context*/) const override {
    auto turns = duckdb::make_uniq<Turns>();
    turns->slices = sink_state->Cast<Slices>().rows.GetPartitions().size();
    return turns;
  }

  unique_ptr<duckdb::LocalSourceState> GetLocalSourceState(ExecutionContext& context,
                                                           duckdb::GlobalSourceState& /*global*/) const override {
    auto groups = duckdb::make_uniq<SliceGroups>();
    groups->keys.Initialize(context.client, key_types_);
    groups->results.Initialize(context.client, TypesOf(calls_));
    return groups;
  }

  duckdb::SourceResultType GetDataInternal(ExecutionContext& context, DataChunk& output,
                                           duckdb::OperatorSourceInput& input) const override {
    auto& turns = input.global_state.Cast<Turns>();
    auto& groups = input.local_state.Cast<SliceGroups>();
    do {
      groups.keys.Reset();
      groups.results.Reset();
      if (groups.scan && groups.table->Scan(*groups.scan, groups.keys, groups.results)) continue;
      const size_t slice = turns.next++;
      if (slice >= turns.slices) return duckdb::SourceResultType::FINISHED;
      Aggregate(context.client, std::move(sink_state->Cast<Slices>().rows.GetPartitions()[slice]), groups);
    } while (groups.keys.size() == 0);
    for (size_t i = 0; i < key_types_.size(); ++i) output.data[i].Reference(groups.keys.data[i]);
    for (size_t i = 0; i < calls_.size(); ++i) output.data[key_types_.size() + i].Reference(groups.results.data[i]);
    output.SetChildCardinality(groups.keys.size());
    return duckdb::SourceResultType::HAVE_MORE_OUTPUT;
  }

 private:
  void Aggregate(ClientContext& context, unique_ptr<duckdb::ColumnDataCollection> slice, SliceGroups& groups) const {
    groups.scan.reset();
    if (slice->Count() == 0) return;
    duckdb::vector<BoundAggregateExpression*> calls;
    for (const auto& call : calls_) calls.push_back(&call->Cast<BoundAggregateExpression>());
    groups.table.emplace(context, duckdb::BufferAllocator::Get(context), key_types_, argument_types_, calls);
    DataChunk keys;
    DataChunk arguments;
    keys.InitializeEmpty(key_types_);
    arguments.InitializeEmpty(argument_types_);
    for (DataChunk& rows : slice->Chunks()) {
      ShowColumns(rows, 0, keys);
      ShowColumns(rows, key_types_.size(), arguments);
      groups.table->AddChunk(keys, arguments, duckdb::AggregateType::NON_DISTINCT);
    }
    groups.table->InitializeScan(groups.scan.emplace());
  }

  Expressions inputs_;
  Expressions calls_;
  Types key_types_;
  Types argument_types_;
  Types hashed_types_;
};

/// Stands in for an aggregation, with the same columns. Its expressions are the keys and then each call's arguments.
class LogicalSlicedAggregate final : public duckdb::LogicalExtensionOperator {
 public:
  explicit LogicalSlicedAggregate(duckdb::LogicalAggregate& aggregate)
      : tables_{aggregate.group_index, aggregate.aggregate_index},
        bindings_(aggregate.GetColumnBindings()),
        columns_(TypesOf(aggregate.groups)),
        calls_(std::move(aggregate.expressions)) {
    children = std::move(aggregate.children);
    expressions = std::move(aggregate.groups);
    for (const auto& call : calls_) {
      columns_.push_back(call->GetReturnType());
      for (const auto& arg : call->Cast<BoundAggregateExpression>().GetChildren()) expressions.push_back(arg->Copy());
    }
  }

  duckdb::vector<duckdb::ColumnBinding> GetColumnBindings() override { return bindings_; }
  duckdb::vector<duckdb::TableIndex> GetTableIndex() const override { return tables_; }
  bool SupportSerialization() const override { return false; }

  duckdb::PhysicalOperator& CreatePlan(ClientContext& /*context*/, duckdb::PhysicalPlanGenerator& planner) override {
    return planner.Make<PhysicalSlicedAggregate>(planner.CreatePlan(*children[0]), columns_, std::move(expressions),
                                                 std::move(calls_));
  }

 protected:
  void ResolveTypes() override { types = columns_; }

 private:
  duckdb::vector<duckdb::TableIndex> tables_;
  duckdb::vector<duckdb::ColumnBinding> bindings_;
  Types columns_;
  Expressions calls_;
};

bool Collects(const unique_ptr<duckdb::Expression>& expression) {
  const auto& call = expression->Cast<BoundAggregateExpression>();
  return call.Function().GetName() == "skep_aggregate" &&
         call.BindInfo()->Cast<Bound>().expr().As<plan::AggregateCall>()->kind == plan::AggregateKind::kCollect;
}

}  // namespace

void SliceAggregate(ClientContext& context, unique_ptr<duckdb::LogicalOperator>& node) {
  if (node->type != duckdb::LogicalOperatorType::LOGICAL_AGGREGATE_AND_GROUP_BY) return;
  auto& aggregate = node->Cast<duckdb::LogicalAggregate>();
  const auto is_distinct = [](const unique_ptr<duckdb::Expression>& call) {
    return call->Cast<duckdb::BoundAggregateExpression>().IsDistinct();
  };
  if (aggregate.groups.empty() || aggregate.grouping_sets.size() > 1 || !aggregate.grouping_functions.empty() ||
      std::ranges::none_of(aggregate.expressions, Collects) ||
      std::ranges::any_of(aggregate.expressions, is_distinct) ||
      !std::ranges::all_of(aggregate.expressions, IsPlainCall)) {
    return;
  }
  const idx_t rows = aggregate.children[0]->EstimateCardinality(context);
  if (rows <= 4 * kRowsInCache && FitsInMemory(*context.db, rows)) return;
  node = duckdb::make_uniq<LogicalSlicedAggregate>(aggregate);
}

}  // namespace skep::engine
