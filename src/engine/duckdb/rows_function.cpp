#include <duckdb/execution/adaptive_filter.hpp>
#include <duckdb/execution/partition_info.hpp>
#include <duckdb/main/client_context.hpp>
#include <duckdb/planner/expression/bound_columnref_expression.hpp>
#include <duckdb/planner/filter/expression_filter.hpp>
#include <duckdb/planner/operator/logical_get.hpp>
#include <duckdb/planner/table_filter_state.hpp>
#include <duckdb/storage/statistics/node_statistics.hpp>
#include <duckdb/storage/table/column_segment.hpp>

#include "batch/vectors.h"
#include "engine/duckdb/extensions.h"
#include "engine/duckdb/profile.h"
#include "engine/duckdb/scan_conditions.h"

namespace skep::engine {
namespace {

using duckdb::ClientContext;
using duckdb::LogicalType;
using duckdb::unique_ptr;

struct BoundRows final : Bound {
  using Bound::Bound;
  unique_ptr<FunctionData> Copy() const override { return duckdb::make_uniq<BoundRows>(*this); }

  /// From the filters right above the scan, also those that DuckDB applies itself.
  std::vector<formats::ColumnCondition> conditions;
};

const Bindings::Leaf& LeafOf(const duckdb::FunctionData& data) {
  return data.Cast<Bound>().bindings.leaf(data.Cast<Bound>().number);
}

/// SQL has no empty rows, so a leaf without columns gets one that means nothing.
duckdb::vector<LogicalType> TypesOf(const Bindings::Leaf& leaf) {
  duckdb::vector<LogicalType> types;
  for (const plan::Column& column : leaf.columns) types.push_back(StorageType(column.type));
  if (types.empty()) types.emplace_back(LogicalType::BOOLEAN);
  return types;
}

/// Leaves the filters where they are.
void NoteFilters(ClientContext& /*context*/, duckdb::LogicalGet& get, duckdb::FunctionData* data,
                 duckdb::vector<unique_ptr<duckdb::Expression>>& filters) {
  const ColumnFinder find = [&](const duckdb::Expression& operand) -> std::optional<size_t> {
    if (operand.GetExpressionClass() != duckdb::ExpressionClass::BOUND_COLUMN_REF) return std::nullopt;
    const duckdb::ColumnBinding& binding = operand.Cast<duckdb::BoundColumnRefExpression>().Binding();
    if (binding.table_index != get.table_index) return std::nullopt;
    return get.GetColumnIds()[binding.column_index].GetPrimaryIndex();
  };
  for (const auto& filter : filters)
    AddConditions(*filter, LeafOf(*data).columns, find, data->Cast<BoundRows>().conditions);
}

/// What the threads of a scan share.
struct Pieces final : duckdb::GlobalTableFunctionState {
  /// On one column of the leaf. It comes from WHERE, or from the keys that a join or a top-N sort turns out to need.
  struct Filter {
    size_t column;
    const duckdb::TableFilter& test;
  };

  explicit Pieces(const duckdb::TableFunctionInitInput& input)
      : rows(input.bind_data->Cast<BoundRows>()), leaf(LeafOf(rows)), outputs(input.column_ids) {
    if (!input.projection_ids.empty()) {
      outputs.clear();
      for (const size_t position : input.projection_ids) outputs.push_back(input.column_ids[position]);
    }
    if (!input.filters) return;
    for (const auto& entry : *input.filters) filters.push_back({input.column_ids[entry.GetIndex()], entry.Filter()});
  }

  /// Asked anew for each piece, because a top-N sort tightens its filter as it goes.
  std::vector<formats::ColumnCondition> Conditions() const {
    std::vector<formats::ColumnCondition> conditions = rows.conditions;
    for (const Filter& filter : filters) {
      const ColumnFinder find = [&](const duckdb::Expression& operand) {
        return operand.GetExpressionClass() == duckdb::ExpressionClass::BOUND_REF ? std::optional(filter.column)
                                                                                  : std::nullopt;
      };
      AddConditions(*filter.test.Cast<duckdb::ExpressionFilter>().expr, leaf.columns, find, conditions);
    }
    return conditions;
  }

  duckdb::idx_t MaxThreads() const override { return std::max<size_t>(leaf.source->piece_count(), 1); }

  const BoundRows& rows;
  const Bindings::Leaf& leaf;
  duckdb::vector<duckdb::column_t> outputs;  ///< Among the leaf's columns.
  std::vector<Filter> filters;
  std::atomic<size_t> next = 0;
};

/// Reads one piece after another, on one thread.
class Scanner final : public duckdb::LocalTableFunctionState {
 public:
  Scanner(ClientContext& context, const duckdb::TableFunctionInitInput& input, Pieces& pieces) : pieces_(pieces) {
    batch_.Initialize(context, TypesOf(pieces.leaf));
    for (const Pieces::Filter& filter : pieces.filters) {
      filter_states_.push_back(duckdb::TableFilterState::Initialize(context, filter.test));
    }
    if (!pieces.filters.empty()) filter_order_.emplace(*input.filters);
  }

  size_t piece() const { return piece_; }

  /// Leaves `output` empty only at the end.
  void Read(duckdb::DataChunk& output) {
    while (const size_t rows = ReadBatch()) {
      duckdb::SelectionVector kept;
      const size_t count = filter_order_ ? Select(rows, kept) : rows;
      if (count == 0) continue;
      output.ReferenceColumns(batch_, pieces_.outputs);
      if (count < rows) output.Slice(kept, count);
      return;
    }
  }

 private:
  size_t ReadBatch() {
    const Bindings::Leaf& leaf = pieces_.leaf;
    for (;; reader_.reset()) {
      if (!reader_) {
        const size_t number = pieces_.next++;
        if (number >= leaf.source->piece_count()) return 0;
        piece_ = number;
        reader_ = leaf.source->Open(number, pieces_.Conditions());
        if (!reader_) continue;
      }
      batch_.Reset();
      std::vector<ColumnWriter> columns;
      columns.reserve(leaf.columns.size());
      for (const plan::Column& column : leaf.columns) columns.emplace_back(batch_.data[columns.size()], column.type);
      const size_t rows = reader_->Read(columns);
      if (rows == 0) continue;
      if (columns.empty()) batch_.data[0].Reference(duckdb::Value::BOOLEAN(true), duckdb::count_t(rows));
      batch_.SetChildCardinality(rows);
      return rows;
    }
  }

  /// Returns how many rows pass all filters, which are tried in the order that has proved quickest.
  size_t Select(size_t rows, duckdb::SelectionVector& kept) {
    duckdb::idx_t count = rows;
    const duckdb::AdaptiveFilterState timing = filter_order_->BeginFilter();
    for (const size_t i : filter_order_->GetPermutation()) {
      if (count == 0) break;
      duckdb::ColumnSegment::FilterSelection(kept, batch_.data[pieces_.filters[i].column], *filter_states_[i], rows,
                                             count);
    }
    filter_order_->EndFilter(timing);
    return count;
  }

  Pieces& pieces_;
  size_t piece_ = 0;
  std::unique_ptr<formats::BatchReader> reader_;
  duckdb::DataChunk batch_;  ///< Of all the leaf's columns.
  std::vector<unique_ptr<duckdb::TableFilterState>> filter_states_;
  std::optional<duckdb::AdaptiveFilter> filter_order_;
};

unique_ptr<duckdb::FunctionData> Bind(ClientContext& context, duckdb::TableFunctionBindInput& input,
                                      duckdb::vector<LogicalType>& types, duckdb::vector<duckdb::Identifier>& names) {
  auto bound = duckdb::make_uniq<BoundRows>(context, input.inputs[0]);
  types = TypesOf(LeafOf(*bound));
  for (const plan::Column& column : LeafOf(*bound).columns) {
    names.emplace_back(fmt::format("c{}", static_cast<uint32_t>(column.id)));
  }
  if (names.empty()) names.emplace_back("nothing");
  return bound;
}

void Read(ClientContext& /*context*/, duckdb::TableFunctionInput& input, duckdb::DataChunk& output) {
  input.bind_data->Cast<Bound>().bindings.Guard([&] { input.local_state->Cast<Scanner>().Read(output); });
}

/// DuckDB takes the number of distinct values as a guess, to order joins by. A minimum and a maximum it relies on, so
/// that a damaged footer would cost rows or make it write out of bounds. They are therefore read from the rows, and
/// only for what looks like the numbered key of a dimension, which a join can then use as an index.
unique_ptr<duckdb::BaseStatistics> Statistics(ClientContext& /*context*/, const duckdb::FunctionData* data,
                                              duckdb::column_t column) {
  Bindings& bindings = data->Cast<Bound>().bindings;
  const Bindings::Leaf& leaf = LeafOf(*data);
  if (bindings.leaf_count() == 1 || column >= leaf.columns.size()) return nullptr;
  const std::optional<uint64_t> count = bindings.Guard([&] { return leaf.source->EstimateDistinct(column); });
  if (!count) return nullptr;
  duckdb::BaseStatistics statistics = duckdb::BaseStatistics::CreateUnknown(StorageType(leaf.columns[column].type));
  statistics.SetDistinctCount(*count);
  constexpr uint64_t kLargestDimension = uint64_t{1} << 20;
  if (*count == leaf.source->estimated_rows() && *count <= kLargestDimension &&
      leaf.columns[column].type.IsIntegral()) {
    const formats::ValueRange range = bindings.Guard([&] { return leaf.source->ReadRange(column); });
    duckdb::NumericStats::SetMin(statistics, ToDuckDb(range.low, leaf.columns[column].type));
    duckdb::NumericStats::SetMax(statistics, ToDuckDb(range.high, leaf.columns[column].type));
  }
  return statistics.ToUnique();
}

/// DuckDB tells scans apart by their argument and the names of their columns.
void NameEqualScansAlike(duckdb::OptimizerExtensionInput& input, unique_ptr<duckdb::LogicalOperator>& node) {
  for (unique_ptr<duckdb::LogicalOperator>& child : node->children) NameEqualScansAlike(input, child);
  if (node->type != duckdb::LogicalOperatorType::LOGICAL_GET) return;
  auto& get = node->Cast<duckdb::LogicalGet>();
  const auto* rows = dynamic_cast<const BoundRows*>(get.bind_data.get());
  if (rows == nullptr) return;
  size_t first = 0;
  while (first < rows->number && !rows->bindings.leaf(first).source->HasSameRows(*LeafOf(*rows).source)) ++first;
  get.parameters = {duckdb::Value::UBIGINT(first)};
  for (size_t i = 0; i < get.names.size(); ++i) get.names[i] = duckdb::Identifier(std::to_string(i));
}

}  // namespace

duckdb::TableFunction RowsFunction() {
  duckdb::TableFunction function("skep_rows", {LogicalType::INTEGER}, Read, Bind);
  function.init_global = [](ClientContext&,
                            duckdb::TableFunctionInitInput& input) -> unique_ptr<duckdb::GlobalTableFunctionState> {
    return duckdb::make_uniq<Pieces>(input);
  };
  function.init_local = [](duckdb::ExecutionContext& context, duckdb::TableFunctionInitInput& input,
                           duckdb::GlobalTableFunctionState* pieces) -> unique_ptr<duckdb::LocalTableFunctionState> {
    return duckdb::make_uniq<Scanner>(context.client, input, pieces->Cast<Pieces>());
  };
  function.projection_pushdown = function.filter_pushdown = function.filter_prune = true;
  function.pushdown_complex_filter = NoteFilters;
  function.statistics = Statistics;
  function.cardinality = [](ClientContext&, const duckdb::FunctionData* data) {
    return duckdb::make_uniq<duckdb::NodeStatistics>(LeafOf(*data).source->estimated_rows());
  };
  function.to_string = [](duckdb::TableFunctionToStringInput& input) {
    duckdb::InsertionOrderPreservingMap<std::string> details;
    details[kStepName] = LeafOf(*input.bind_data).name;
    return details;
  };
  // Lets DuckDB read in parallel and still give a result in file order.
  function.get_partition_data = [](ClientContext&, duckdb::TableFunctionGetPartitionInput& input) {
    return duckdb::OperatorPartitionData(input.local_state->Cast<Scanner>().piece());
  };
  return function;
}

duckdb::OptimizerExtension EqualScansExtension() {
  duckdb::OptimizerExtension extension;
  extension.pre_optimize_function = NameEqualScansAlike;
  return extension;
}

}  // namespace skep::engine
