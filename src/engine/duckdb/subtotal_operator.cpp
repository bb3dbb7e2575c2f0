// Hive's map-side aggregation: each thread counts and sums by group, in bounded memory, and DuckDB's aggregation then
// adds up subtotals instead of rows.
//
// The argument of a `count(DISTINCT x)` becomes one more key. If SeenValues takes part, that key is NULL for all the
// values that it knows, and the rows in which they came first are counted in a measure of their own.

#include <deque>
#include <duckdb/catalog/catalog.hpp>
#include <duckdb/catalog/catalog_entry/aggregate_function_catalog_entry.hpp>
#include <duckdb/execution/physical_operator.hpp>
#include <duckdb/execution/physical_plan_generator.hpp>
#include <duckdb/function/function_binder.hpp>
#include <duckdb/main/client_context.hpp>
#include <duckdb/main/database.hpp>
#include <duckdb/optimizer/column_binding_replacer.hpp>
#include <duckdb/optimizer/optimizer.hpp>
#include <duckdb/planner/binder.hpp>
#include <duckdb/planner/expression/bound_aggregate_expression.hpp>
#include <duckdb/planner/expression/bound_columnref_expression.hpp>
#include <duckdb/planner/operator/logical_aggregate.hpp>
#include <duckdb/planner/operator/logical_extension_operator.hpp>
#include <duckdb/planner/operator/logical_projection.hpp>

#include "batch/vectors.h"
#include "engine/duckdb/memory.h"
#include "engine/duckdb/totals.h"
#include "engine/seen_values.h"

namespace skep::engine {
namespace {

using duckdb::DataChunk;
using duckdb::ExecutionContext;
using duckdb::Expression;
using duckdb::LogicalType;
using duckdb::unique_ptr;

/// For the last keys and as many of the last measures.
struct Distincts final : duckdb::GlobalOperatorState {
  std::deque<SeenValues> seen;
};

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
  void Add(DataChunk& input, Distincts& distincts, DataChunk& output) {
    std::vector<ColumnView> columns = evaluator_.Evaluate(input);
    if (!distincts.seen.empty()) {
      CountFirstRows(distincts, columns, input.size());
      columns = evaluator_.Views();
    }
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
  void CountFirstRows(Distincts& distincts, std::span<const ColumnView> columns, size_t rows) {
    const size_t count = distincts.seen.size();
    const size_t keys = shape_.keys().size() - count;
    for (size_t i = 0; i < count; ++i) {
      if (i == judges_.size()) judges_.emplace_back(distincts.seen[i], keys);
      std::array<SeenValues::Verdict, kBatchRows> buffer;
      const std::span verdicts(buffer.data(), rows);
      judges_[i].Decide(columns.first(keys), columns[keys + i], verdicts);
      KeepOnly(SeenValues::kUnknown, verdicts, evaluator_.values().data[keys + i]);
      KeepOnly(SeenValues::kFirst, verdicts, evaluator_.values().data[columns.size() - count + i]);
    }
  }

  /// Makes the rows with any other verdict NULL.
  static void KeepOnly(SeenValues::Verdict wanted, std::span<const SeenValues::Verdict> verdicts,
                       duckdb::Vector& column) {
    const size_t rows = verdicts.size();
    if (std::memchr(verdicts.data(), wanted, rows) == nullptr) {
      return column.Reference(duckdb::Value(column.GetType()), duckdb::count_t(rows));
    }
    duckdb::Vector kept(column.GetType(), rows);
    duckdb::VectorOperations::Copy(column, kept, rows, 0, 0);
    duckdb::FlatVector::SetSize(kept, rows);
    duckdb::ValidityMask& validity = duckdb::FlatVector::ValidityMutable(kept);
    validity.EnsureWritable();
    uint64_t* const bits = validity.GetData();
    for (size_t row = 0; row < rows; ++row) bits[row / 64] &= ~(uint64_t{verdicts[row] != wanted} << (row % 64));
    column.Reference(kept);
  }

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
  std::vector<SeenValues::Judge> judges_;
  size_t most_bytes_;
  uint64_t rows_ = 0;
  size_t drained_ = 0;
  bool is_full_ = false;
  bool has_given_up_ = false;
};

class PhysicalSubtotals final : public duckdb::PhysicalOperator {
 public:
  PhysicalSubtotals(duckdb::PhysicalPlan& plan, PhysicalOperator& input, duckdb::vector<LogicalType> columns,
                    TotalsShape shape, size_t seen_count)
      : PhysicalOperator(plan, duckdb::PhysicalOperatorType::EXTENSION, std::move(columns),
                         input.estimated_cardinality),
        shape_(std::move(shape)),
        seen_count_(seen_count) {
    children.push_back(input);
  }

  bool ParallelOperator() const override { return true; }
  bool RequiresFinalExecute() const override { return true; }
  duckdb::OrderPreservationType OperatorOrder() const override { return duckdb::OrderPreservationType::NO_ORDER; }

  unique_ptr<duckdb::GlobalOperatorState> GetGlobalOperatorState(duckdb::ClientContext& context) const override {
    auto distincts = duckdb::make_uniq<Distincts>();
    const size_t threads = context.db->NumberOfThreads();
    while (distincts->seen.size() < seen_count_) {
      distincts->seen.emplace_back(threads, threads * ThreadBudget(*context.db) / seen_count_);
    }
    return distincts;
  }

  unique_ptr<duckdb::OperatorState> GetOperatorState(ExecutionContext& context) const override {
    return duckdb::make_uniq<Subtotals>(context.client, shape_);
  }

  duckdb::OperatorResultType Execute(ExecutionContext& /*context*/, DataChunk& input, DataChunk& output,
                                     duckdb::GlobalOperatorState& global, duckdb::OperatorState& state) const override {
    auto& subtotals = state.Cast<Subtotals>();
    if (subtotals.is_full() && subtotals.Drain(output)) return duckdb::OperatorResultType::HAVE_MORE_OUTPUT;
    subtotals.Add(input, global.Cast<Distincts>(), output);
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
  size_t seen_count_;
};

class LogicalSubtotals final : public duckdb::LogicalExtensionOperator {
 public:
  LogicalSubtotals(duckdb::TableIndex table, size_t seen_count) : table_(table), seen_count_(seen_count) {}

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
                                           TotalsShape(std::move(expressions), measures_), seen_count_);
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
  size_t seen_count_;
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

duckdb::BoundAggregateExpression& CallOf(const unique_ptr<Expression>& expression) {
  return expression->Cast<duckdb::BoundAggregateExpression>();
}

std::optional<Measure> MeasureOfCall(const unique_ptr<Expression>& expression) {
  const auto& call = CallOf(expression);
  if (!IsPlainCall(expression)) return std::nullopt;
  const std::optional<Measure> measure = MeasureOf(call.Function().GetName(), call.GetChildren());
  if (call.IsDistinct() &&
      (measure != Measure::kCount || call.GetChildren().empty() || !AreGroupKeys(call.GetChildren()))) {
    return std::nullopt;
  }
  return measure;
}

/// Returns the call that adds up the measure's subtotals.
unique_ptr<Expression> AddTotal(duckdb::ClientContext& context, LogicalSubtotals& subtotals, Measure measure,
                                Expressions arguments) {
  Expressions subtotal;
  subtotal.push_back(subtotals.AddMeasure(measure, TakeArgument(arguments)));
  const duckdb::AggregateFunction total = TotalFunction(context, measure, subtotal[0]->GetReturnType());
  return duckdb::FunctionBinder(context).BindAggregateFunction(total, std::move(subtotal));
}

/// Puts a projection on the aggregation `node`, which adds each of its last calls to one of the `distinct` ones.
void AddFirstRows(duckdb::OptimizerExtensionInput& input, unique_ptr<duckdb::LogicalOperator>& root,
                  unique_ptr<duckdb::LogicalOperator>& node, std::span<const size_t> distinct) {
  node->ResolveOperatorTypes();
  duckdb::vector<duckdb::ColumnBinding> bindings = node->GetColumnBindings();
  Expressions columns;
  for (size_t i = 0; i < bindings.size(); ++i) {
    columns.push_back(duckdb::make_uniq<duckdb::BoundColumnRefExpression>(node->types[i], bindings[i]));
  }
  const size_t count = columns.size() - distinct.size();
  for (size_t i = 0; i < distinct.size(); ++i) {
    unique_ptr<Expression>& column = columns[columns.size() - node->expressions.size() + distinct[i]];
    column = input.optimizer.BindScalarFunction("+", std::move(column), std::move(columns[count + i]));
  }
  columns.resize(count);
  bindings.resize(count);
  auto projection =
      duckdb::make_uniq<duckdb::LogicalProjection>(input.optimizer.binder.GenerateTableIndex(), std::move(columns));
  projection->SetEstimatedCardinality(node->estimated_cardinality);
  projection->children.push_back(std::move(node));
  node = std::move(projection);
  duckdb::ColumnBindingReplacer replacer;
  replacer.AddReplacements(bindings, node->GetColumnBindings());
  replacer.stop_operator = node.get();
  replacer.VisitOperator(*root);
}

}  // namespace

void AddSubtotals(duckdb::OptimizerExtensionInput& input, unique_ptr<duckdb::LogicalOperator>& root,
                  unique_ptr<duckdb::LogicalOperator>& node) {
  if (node->type != duckdb::LogicalOperatorType::LOGICAL_AGGREGATE_AND_GROUP_BY) return;
  auto& aggregate = node->Cast<duckdb::LogicalAggregate>();
  Expressions& calls = aggregate.expressions;
  std::vector<size_t> distinct;
  for (size_t i = 0; i < calls.size(); ++i) {
    if (CallOf(calls[i]).IsDistinct()) distinct.push_back(i);
  }
  if ((aggregate.groups.empty() && distinct.empty()) || !AreGroupKeys(aggregate.groups) ||
      !std::ranges::all_of(calls, &std::optional<Measure>::has_value, MeasureOfCall) ||
      aggregate.children[0]->EstimateCardinality(input.context) < kFewestRowsForTotals) {
    return;
  }
  constexpr size_t kMostThreadsToShare = 8;  // More would queue for the few shards that a column of few values uses.
  const bool counts_firsts = !distinct.empty() && aggregate.grouping_sets.size() <= 1 &&
                             aggregate.grouping_functions.empty() &&
                             input.context.db->NumberOfThreads() <= kMostThreadsToShare;

  auto subtotals = duckdb::make_uniq<LogicalSubtotals>(input.optimizer.binder.GenerateTableIndex(),
                                                       counts_firsts ? distinct.size() : 0);
  for (unique_ptr<Expression>& key : aggregate.groups) key = subtotals->AddKey(std::move(key));
  for (const size_t i : distinct) {
    unique_ptr<Expression>& argument = CallOf(calls[i]).GetChildrenMutable()[0];
    argument = subtotals->AddKey(std::move(argument));
  }
  for (unique_ptr<Expression>& call : calls) {
    if (CallOf(call).IsDistinct()) continue;
    const Measure measure = *MeasureOfCall(call);
    call = AddTotal(input.context, *subtotals, measure, std::move(CallOf(call).GetChildrenMutable()));
  }
  for (size_t i = 0; counts_firsts && i < distinct.size(); ++i) {
    calls.push_back(AddTotal(input.context, *subtotals, Measure::kCount, {}));
  }
  subtotals->children.push_back(std::move(aggregate.children[0]));
  aggregate.children[0] = std::move(subtotals);
  if (counts_firsts) AddFirstRows(input, root, node, distinct);
}

}  // namespace skep::engine
