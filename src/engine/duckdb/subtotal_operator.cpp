// Hive's map-side aggregation: each thread counts and sums by group, in bounded memory, and DuckDB's aggregation then
// adds up subtotals instead of rows.

#include <duckdb/catalog/catalog.hpp>
#include <duckdb/catalog/catalog_entry/aggregate_function_catalog_entry.hpp>
#include <duckdb/execution/physical_operator.hpp>
#include <duckdb/execution/physical_plan_generator.hpp>
#include <duckdb/function/function_binder.hpp>
#include <duckdb/main/client_context.hpp>
#include <duckdb/optimizer/optimizer.hpp>
#include <duckdb/planner/binder.hpp>
#include <duckdb/planner/expression/bound_aggregate_expression.hpp>
#include <duckdb/planner/expression/bound_columnref_expression.hpp>
#include <duckdb/planner/operator/logical_aggregate.hpp>
#include <duckdb/planner/operator/logical_extension_operator.hpp>

#include "batch/vectors.h"
#include "engine/duckdb/memory.h"
#include "engine/duckdb/totals.h"

namespace skep::engine {
namespace {

using duckdb::DataChunk;
using duckdb::ExecutionContext;
using duckdb::Expression;
using duckdb::LogicalType;
using duckdb::unique_ptr;

/// One thread's subtotals. Its chunks have the keys and then the totals.
class Subtotals final : public duckdb::OperatorState {
 public:
  Subtotals(duckdb::ClientContext& context, const TotalsShape& shape)
      : shape_(shape),
        evaluator_(context, shape),
        totals_(shape.NewTotals()),
        most_bytes_(std::min(ThreadBudget(*context.db), size_t{64} << 20)) {}

  bool is_full() const { return is_full_; }

  /// Rows that are not taken go to `output` as groups of one.
  void Add(DataChunk& input, DataChunk& output) {
    const std::vector<ColumnView> columns = evaluator_.Evaluate(input);
    std::array<uint32_t, kBatchRows> numbers;
    if (!has_given_up_ && totals_.Add(columns, input.size(), numbers.data())) return Judge(input.size());
    has_given_up_ = true;
    const size_t keys = shape_.keys().size();
    for (size_t i = 0; i < keys; ++i) output.data[i].Reference(evaluator_.values().data[i]);
    std::vector<ColumnWriter> writers = WritersOf(output, keys, shape_.totals());
    totals_.WriteRowsAsTotals(std::span(columns).subspan(keys), input.size(), writers);
    output.SetChildCardinality(input.size());
  }

  /// Writes the next batch of groups. False once there are none, and then all has been forgotten.
  bool Drain(DataChunk& output) {
    const std::vector<uint32_t> numbers = totals_.NextGroups(drained_);
    if (numbers.empty()) {
      totals_ = shape_.NewTotals();
      rows_ = drained_ = 0;
      return is_full_ = false;
    }
    std::vector<ColumnWriter> keys = WritersOf(output, 0, shape_.keys());
    std::vector<ColumnWriter> totals = WritersOf(output, keys.size(), shape_.totals());
    totals_.WriteKeys(numbers, keys);
    totals_.WriteTotals(numbers, totals);
    output.SetChildCardinality(numbers.size());
    return true;
  }

 private:
  /// A new group costs more here than it saves later, so rows that hardly repeat are better passed on.
  void Judge(size_t new_rows) {
    constexpr size_t kGroupsToJudge = size_t{1} << 17;
    rows_ += new_rows;
    has_given_up_ = totals_.size() >= kGroupsToJudge && 3 * rows_ < 4 * totals_.size();
    is_full_ = has_given_up_ || totals_.MemoryBytes() > most_bytes_;
  }

  const TotalsShape& shape_;
  TotalsShape::Evaluator evaluator_;
  GroupTotals totals_;
  size_t most_bytes_;
  uint64_t rows_ = 0;
  size_t drained_ = 0;
  bool is_full_ = false;
  bool has_given_up_ = false;
};

class PhysicalSubtotals final : public duckdb::PhysicalOperator {
 public:
  PhysicalSubtotals(duckdb::PhysicalPlan& plan, PhysicalOperator& input, duckdb::vector<LogicalType> columns,
                    TotalsShape shape)
      : PhysicalOperator(plan, duckdb::PhysicalOperatorType::EXTENSION, std::move(columns),
                         input.estimated_cardinality),
        shape_(std::move(shape)) {
    children.push_back(input);
  }

  bool ParallelOperator() const override { return true; }
  bool RequiresFinalExecute() const override { return true; }
  duckdb::OrderPreservationType OperatorOrder() const override { return duckdb::OrderPreservationType::NO_ORDER; }

  unique_ptr<duckdb::OperatorState> GetOperatorState(ExecutionContext& context) const override {
    return duckdb::make_uniq<Subtotals>(context.client, shape_);
  }

  duckdb::OperatorResultType Execute(ExecutionContext& /*context*/, DataChunk& input, DataChunk& output,
                                     duckdb::GlobalOperatorState& /*global*/,
                                     duckdb::OperatorState& state) const override {
    auto& subtotals = state.Cast<Subtotals>();
    if (subtotals.is_full() && subtotals.Drain(output)) return duckdb::OperatorResultType::HAVE_MORE_OUTPUT;
    subtotals.Add(input, output);
    return duckdb::OperatorResultType::NEED_MORE_INPUT;
  }

  duckdb::OperatorFinalizeResultType FinalExecute(ExecutionContext& /*context*/, DataChunk& output,
                                                  duckdb::GlobalOperatorState& /*global*/,
                                                  duckdb::OperatorState& state) const override {
    using enum duckdb::OperatorFinalizeResultType;
    return state.Cast<Subtotals>().Drain(output) ? HAVE_MORE_OUTPUT : FINISHED;
  }

 private:
  TotalsShape shape_;
};

class LogicalSubtotals final : public duckdb::LogicalExtensionOperator {
 public:
  explicit LogicalSubtotals(duckdb::TableIndex table) : table_(table) {}

  /// Both return the column that the aggregation above is to read instead.
  unique_ptr<Expression> AddKey(unique_ptr<Expression> key) {
    const LogicalType type = key->GetReturnType();
    return AddColumn(std::move(key), type);
  }

  unique_ptr<Expression> AddMeasure(Measure measure, unique_ptr<Expression> arg) {
    measures_.push_back(measure);
    const LogicalType type = StorageType(TotalType(measure, *arg));
    return AddColumn(std::move(arg), type);
  }

  duckdb::vector<duckdb::ColumnBinding> GetColumnBindings() override {
    return GenerateColumnBindings(table_, columns_.size());
  }
  duckdb::vector<duckdb::TableIndex> GetTableIndex() const override { return {table_}; }
  bool SupportSerialization() const override { return false; }

  duckdb::PhysicalOperator& CreatePlan(duckdb::ClientContext& /*context*/,
                                       duckdb::PhysicalPlanGenerator& planner) override {
    return planner.Make<PhysicalSubtotals>(planner.CreatePlan(*children[0]), columns_,
                                           TotalsShape(std::move(expressions), measures_));
  }

 protected:
  void ResolveTypes() override { types = columns_; }

 private:
  unique_ptr<Expression> AddColumn(unique_ptr<Expression> expression, const LogicalType& type) {
    expressions.push_back(std::move(expression));
    columns_.push_back(type);
    return duckdb::make_uniq<duckdb::BoundColumnRefExpression>(
        type, duckdb::ColumnBinding(table_, duckdb::ProjectionIndex(columns_.size() - 1)));
  }

  duckdb::TableIndex table_;
  duckdb::vector<LogicalType> columns_;
  std::vector<Measure> measures_;
};

/// Adds up counts as a BIGINT, where DuckDB's `sum` would give a wider type, and NULL for an empty grouping set.
struct AddCounts {
  template <typename State>
  static void Initialize(State& total) {
    total = 0;
  }
  template <typename Input, typename State, typename Op>
  static void Operation(State& total, const Input& count, duckdb::AggregateUnaryInput& /*input*/) {
    total += count;
  }
  template <typename Input, typename State, typename Op>
  static void ConstantOperation(State& total, const Input& count, duckdb::AggregateUnaryInput& /*input*/,
                                duckdb::idx_t rows) {
    total += count * rows;
  }
  template <typename State, typename Op>
  static void Combine(const State& source, State& total, duckdb::AggregateInputData& /*input*/) {
    total += source;
  }
  template <typename Result, typename State>
  static void Finalize(State& total, Result& result, duckdb::AggregateFinalizeData& /*input*/) {
    result = total;
  }
  static bool IgnoreNull() { return true; }
};

duckdb::AggregateFunction TotalFunction(duckdb::ClientContext& context, Measure measure, const LogicalType& subtotal) {
  if (measure == Measure::kCount) {
    return duckdb::AggregateFunction::UnaryAggregate<int64_t, int64_t, int64_t, AddCounts>(subtotal, subtotal);
  }
  auto& sum = duckdb::Catalog::GetSystemCatalog(context).GetEntry<duckdb::AggregateFunctionCatalogEntry>(
      context, duckdb::QualifiedName(duckdb::Identifier::SystemCatalog(), duckdb::Identifier::DefaultSchema(), "sum"));
  return *sum.functions.GetFunctionByArguments(context, {subtotal});
}

std::optional<Measure> MeasureOfCall(const unique_ptr<Expression>& expression) {
  const auto& call = expression->Cast<duckdb::BoundAggregateExpression>();
  return IsPlainCall(expression) ? MeasureOf(call.Function().GetName(), call.GetChildren()) : std::nullopt;
}

}  // namespace

void AddSubtotals(duckdb::OptimizerExtensionInput& input, duckdb::LogicalOperator& node) {
  if (node.type != duckdb::LogicalOperatorType::LOGICAL_AGGREGATE_AND_GROUP_BY) return;
  auto& aggregate = node.Cast<duckdb::LogicalAggregate>();
  if (!AreGroupKeys(aggregate.groups) ||
      !std::ranges::all_of(aggregate.expressions, &std::optional<Measure>::has_value, MeasureOfCall) ||
      aggregate.children[0]->EstimateCardinality(input.context) < kFewestRowsForTotals) {
    return;
  }
  auto subtotals = duckdb::make_uniq<LogicalSubtotals>(input.optimizer.binder.GenerateTableIndex());
  for (unique_ptr<Expression>& key : aggregate.groups) key = subtotals->AddKey(std::move(key));
  for (unique_ptr<Expression>& call : aggregate.expressions) {
    const Measure measure = *MeasureOfCall(call);
    Expressions args;
    args.push_back(subtotals->AddMeasure(
        measure, TakeArgument(call->Cast<duckdb::BoundAggregateExpression>().GetChildrenMutable())));
    const duckdb::AggregateFunction total = TotalFunction(input.context, measure, args[0]->GetReturnType());
    call = duckdb::FunctionBinder(input.context).BindAggregateFunction(total, std::move(args));
  }
  subtotals->children.push_back(std::move(aggregate.children[0]));
  aggregate.children[0] = std::move(subtotals);
}

}  // namespace skep::engine
