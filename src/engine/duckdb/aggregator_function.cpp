#include <duckdb/common/vector/flat_vector.hpp>
#include <duckdb/planner/expression.hpp>

#include "batch/column_writer.h"
#include "batch/vectors.h"
#include "engine/duckdb/extensions.h"
#include "functions/aggregator.h"

namespace skep::engine {
namespace {

using duckdb::AggregateInputData;
using duckdb::idx_t;
using duckdb::Vector;

/// DuckDB's state for a group. Empty until the group's first row.
using State = std::unique_ptr<Accumulator>;

/// DuckDB passes states as a column of their addresses.
class States {
 public:
  explicit States(const Vector& addresses) : addresses_(ViewOf(addresses, TypeKind::kBigint)) {}
  State& operator[](size_t row) const { return *addresses_.Get<State*>(row); }

 private:
  ColumnView addresses_;
};

const Bound& BoundOf(const AggregateInputData& input) { return input.bind_data->Cast<Bound>(); }

/// A kCollect may have one more argument than the plan gives it: the row's place.
Type ArgumentType(const Bound& bound, size_t i) {
  return i < bound.expr().args.size() ? bound.expr().args[i]->type : TypeKind::kBinary;
}

Accumulator& Started(State& state, const Bound& bound) {
  if (!state) state = bound.expr().As<plan::AggregateCall>()->aggregator->Start();
  return *state;
}

void Initialize(duckdb::AggregateStateInput& /*input*/, duckdb::data_ptr_t* states, idx_t count) {
  for (idx_t i = 0; i < count; ++i) new (states[i]) State();
}

void Update(Vector inputs[], AggregateInputData& input, idx_t input_count, Vector& addresses, idx_t count) {
  const Bound& bound = BoundOf(input);
  std::vector<ColumnView> args;
  for (size_t i = 1; i < input_count; ++i) args.push_back(ViewOf(inputs[i], ArgumentType(bound, i - 1)));
  const States states(addresses);
  bound.bindings.Guard([&] {
    for (size_t row = 0; row < count; ++row) {
      constexpr size_t kAhead = 12;  // With many groups, each accumulator is a cache miss.
      __builtin_prefetch(states[std::min(row + kAhead, count - 1)].get());
      Started(states[row], bound).Add(args, row);
    }
  });
}

void Combine(Vector& source_addresses, Vector& target_addresses, AggregateInputData& input, idx_t count) {
  const States sources(source_addresses);
  const States targets(target_addresses);
  BoundOf(input).bindings.Guard([&] {
    for (size_t row = 0; row < count; ++row) {
      if (!sources[row]) continue;
      if (!targets[row] && input.combine_type == duckdb::AggregateCombineType::ALLOW_DESTRUCTIVE) {
        targets[row] = std::move(sources[row]);
      } else {
        Started(targets[row], BoundOf(input)).Merge(*sources[row]);
      }
    }
  });
}

void Finalize(Vector& addresses, duckdb::AggregateFinalizeInputData& input, Vector& result, idx_t count, idx_t offset) {
  const Bound& bound = BoundOf(input);
  const States states(addresses);
  ColumnWriter writer(result, bound.expr().type);
  bound.bindings.Guard([&] {
    for (size_t row = 0; row < count; ++row) Started(states[row], bound).Write(writer, offset + row);
  });
}

void Destroy(Vector& addresses, AggregateInputData& /*input*/, idx_t count) {
  const States states(addresses);
  for (size_t row = 0; row < count; ++row) states[row].reset();
}

duckdb::unique_ptr<duckdb::FunctionData> Bind(duckdb::BindAggregateFunctionInput& input) {
  auto bound = duckdb::make_uniq<Bound>(input.GetClientContext(), input.GetConstant(0));
  for (size_t i = 1; i < input.GetArguments().size(); ++i)
    RequireStorage(input.GetArguments()[i]->GetReturnType(), ArgumentType(*bound, i - 1));
  input.GetBoundFunction().SetReturnType(StorageType(bound->expr().type));
  return bound;
}

}  // namespace

duckdb::AggregateFunction AggregatorFunction() {
  const auto size = [](duckdb::AggregateStateInput&) -> idx_t { return sizeof(State); };
  duckdb::AggregateFunction function("skep_aggregate", {duckdb::LogicalType::INTEGER}, duckdb::LogicalType::ANY, size,
                                     Initialize, Update, Combine, Finalize,
                                     duckdb::FunctionNullHandling::SPECIAL_HANDLING, nullptr, Bind, Destroy);
  function.GetSignature().AddArgs("arguments", duckdb::LogicalType::ANY);
  function.SetErrorMode(duckdb::FunctionErrors::CAN_THROW_RUNTIME_ERROR);
  return function;
}

}  // namespace skep::engine
