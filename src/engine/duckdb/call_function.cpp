#include <duckdb/common/vector/dictionary_vector.hpp>
#include <duckdb/common/vector/flat_vector.hpp>
#include <duckdb/execution/expression_executor_state.hpp>
#include <duckdb/planner/expression/bound_constant_expression.hpp>
#include <duckdb/planner/expression/bound_function_expression.hpp>

#include "batch/column.h"
#include "batch/vectors.h"
#include "engine/duckdb/extensions.h"
#include "engine/duckdb/known_results.h"
#include "functions/json/json_paths.h"
#include "functions/kernel.h"

namespace skep::engine {
namespace {

using duckdb::LogicalType;
using duckdb::unique_ptr;
using duckdb::Vector;

/// Runs one Call on one thread, once a row or, where rows share values, once a value.
class CallRunner final : public duckdb::FunctionLocalState {
 public:
  explicit CallRunner(const Bound& bound)
      : bindings_(bound.bindings),
        expr_(bound.expr()),
        kernel_(expr_.As<plan::Call>()->kernel()),
        args_(expr_.args.size()) {
    for (size_t i = 0; i < args_.size(); ++i) {
      if (const Value* value = expr_.args[i]->constant()) {
        constants_.emplace_back(expr_.args[i]->type, 1).Writer().SetConstant(*value, kBatchRows);
        args_[i] = constants_.back().View(kBatchRows);
      } else {
        varying_.push_back(i);
      }
    }
  }

  /// Strings in the result may point into the arguments, which DuckDB keeps until the next batch.
  void Run(duckdb::DataChunk& input, Vector& result) {
    const size_t rows = input.size();
    for (size_t i = 0; i < varying_.size(); ++i) {
      args_[varying_[i]] = ViewOf(input.data[i + 1], expr_.args[varying_[i]]->type);
    }
    const bool is_deterministic = expr_.As<plan::Call>()->is_deterministic;
    if (is_deterministic && rows > 1 && std::ranges::all_of(args_, &ColumnView::is_constant)) {
      Compute(1, result);
      result.SetVectorType(duckdb::VectorType::CONSTANT_VECTOR);
      duckdb::FlatVector::SetSize(result, rows);
    } else if (is_deterministic && varying_.size() == 1 && !args_[varying_[0]].dictionary_id.empty() &&
               !expr_.type.IsNested()) {
      ComputeNewEntries(args_[varying_[0]], rows);
      result.Dictionary(known_->values(), known_->values().size(), duckdb::DictionaryVector::SelVector(input.data[1]),
                        rows);
    } else if (is_deterministic && IsDearForEachDay(rows) && days_.Encode(args_[varying_[0]], rows)) {
      ComputeNewEntries(args_[varying_[0]], rows);
      result.Dictionary(known_->values(), known_->values().size(), days_.slots(), rows);
    } else if (!is_deterministic || !LookUpSmallIntegers(rows, result)) {
      Compute(rows, result);
    }
  }

 private:
  void Compute(size_t rows, Vector& result) {
    result.SetVectorType(duckdb::VectorType::FLAT_VECTOR);
    duckdb::FlatVector::SetSize(result, rows);
    ColumnWriter writer(result, expr_.type);
    bindings_.Guard([&] { kernel_->Run(args_, rows, writer); });
  }

  /// Not for a few rows, nor for plain arithmetic on days.
  bool IsDearForEachDay(size_t rows) const {
    if (varying_.size() != 1 || args_[varying_[0]].type != TypeKind::kDate || expr_.type.IsNested()) return false;
    return rows >= kBatchRows / 2 && (expr_.type.HoldsBytes() || args_.size() == 1) &&
           expr_.type != TypeKind::kTimestamp;
  }

  void ComputeNewEntries(ColumnView& argument, size_t rows) {
    if (!known_ || !known_->IsFor(argument)) known_.emplace(argument, expr_.type);
    const std::vector<uint32_t>& slots = known_->TakeNewSlots(argument, rows);
    if (slots.empty()) return;
    argument.slots = slots.data();
    Column results(expr_.type, slots.size());
    Compute(slots.size(), results.vector());
    known_->Store(results.View(slots.size()));
  }

  /// Worth it for text, which is dear to make and then to hash. Any other type is as quick to compute again.
  bool LookUpSmallIntegers(size_t rows, Vector& result) {
    if (varying_.size() != 1 || !expr_.type.HoldsBytes() || expr_.As<plan::Call>()->can_fail) return false;
    ColumnView& argument = args_[varying_[0]];
    std::array<uint32_t, kBatchRows> slots;
    if (!argument.type.IsIntegral() || rows < SmallIntegers::kCount ||
        !SmallIntegers::FindSlots(argument, {slots.data(), rows})) {
      return false;
    }
    if (!small_results_) {
      Column all = SmallIntegers::All(argument.type);
      argument = all.View(SmallIntegers::kCount + 1);
      ColumnWriter writer = small_results_.emplace(expr_.type, SmallIntegers::kCount + 1).Writer();
      kernel_->Run(args_, SmallIntegers::kCount + 1, writer);
    }
    ColumnWriter(result, expr_.type).SetDictionary(*small_results_, {slots.data(), rows});
    return true;
  }

  Bindings& bindings_;
  const plan::Expr& expr_;
  std::unique_ptr<Kernel> kernel_;
  std::vector<ColumnView> args_;
  std::vector<size_t> varying_;
  std::vector<Column> constants_;
  std::optional<DictionaryResults> known_;
  std::optional<Dictionary> small_results_;
  CommonDays days_;
};

unique_ptr<duckdb::FunctionData> Bind(duckdb::BindScalarFunctionInput& input) {
  auto bound = duckdb::make_uniq<Bound>(input.GetClientContext(), input.GetConstant(0));
  duckdb::BoundScalarFunction& function = input.GetBoundFunction();
  function.SetReturnType(StorageType(bound->expr().type));
  if (const auto* call = bound->expr().As<plan::Call>()) {
    size_t varying = 0;
    for (const plan::ExprPtr& arg : bound->expr().args) {
      if (arg->constant() == nullptr) RequireStorage(input.GetArguments()[++varying]->GetReturnType(), arg->type);
    }
    if (call->can_fail) function.SetFallible();
    // DuckDB would copy a shared JSON parse into the filter above it, and so do it twice.
    if (!call->is_deterministic || call->name == functions::kJsonPathsName) function.SetVolatile();
  }
  return bound;
}

duckdb::ScalarFunction NumberedFunction(const char* name) {
  const auto run = [](duckdb::DataChunk& input, duckdb::ExpressionState& state, Vector& result) {
    duckdb::ExecuteFunctionState::GetFunctionState(state)->Cast<CallRunner>().Run(input, result);
  };
  duckdb::ScalarFunction function(name, {LogicalType::INTEGER}, LogicalType::ANY, run, Bind);
  function.SetNullHandling(duckdb::FunctionNullHandling::SPECIAL_HANDLING);
  return function;
}

}  // namespace

duckdb::Value ToDuckDb(const Value& value, const Type& type) {
  Column column(type, std::span(&value, 1));
  column.View(1);
  return column.vector().GetValue(0);
}

duckdb::ScalarFunction ValueFunction() {
  duckdb::ScalarFunction function = NumberedFunction("skep_value");
  function.SetBindExpressionCallback([](duckdb::FunctionBindExpressionInput& input) -> unique_ptr<duckdb::Expression> {
    const plan::Expr& constant = input.bind_data->Cast<Bound>().expr();
    return duckdb::make_uniq<duckdb::BoundConstantExpression>(ToDuckDb(*constant.constant(), constant.type));
  });
  return function;
}

duckdb::ScalarFunction CallFunction() {
  duckdb::ScalarFunction function = NumberedFunction("skep_call");
  function.GetSignature().AddArgs("arguments", LogicalType::ANY);
  function.SetInitStateCallback([](duckdb::ExpressionState&, const duckdb::BoundFunctionExpression&,
                                   duckdb::FunctionData* data) -> unique_ptr<duckdb::FunctionLocalState> {
    return duckdb::make_uniq<CallRunner>(data->Cast<Bound>());
  });
  return function;
}

}  // namespace skep::engine
