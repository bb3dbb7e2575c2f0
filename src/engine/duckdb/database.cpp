#include "engine/duckdb/database.h"

#include <duckdb/main/client_context.hpp>
#include <duckdb/main/client_context_state.hpp>
#include <duckdb/main/connection.hpp>
#include <duckdb/main/database.hpp>
#include <duckdb/main/query_result_stream.hpp>

#include "batch/vectors.h"
#include "engine/duckdb/extensions.h"
#include "engine/duckdb/profile.h"

namespace skep::engine {
namespace {

struct RunningStatement final : duckdb::ClientContextState {
  Bindings* bindings = nullptr;
};

RunningStatement& StatementOf(duckdb::ClientContext& context) {
  return *context.registered_state->GetOrCreate<RunningStatement>("skep");
}

/// Says in Skep's terms why a statement failed.
[[noreturn]] void Fail(const duckdb::ErrorData& error, Bindings& bindings) {
  bindings.RethrowFailure();
  const std::string& message = error.RawMessage();
  if (error.Type() == duckdb::ExceptionType::INTERRUPT) throw Cancelled();
  if (error.Type() == duckdb::ExceptionType::OUT_OF_MEMORY) {
    throw UserError(ErrorCode::kQueryFailed, "the query ran out of memory, or of disk to spill to")
        .WithHint("raise `skep.memory.limit`, lower `skep.threads`, or free space under SKEP_HOME");
  }
  if (error.Type() == duckdb::ExceptionType::IO)
    throw UserError(ErrorCode::kQueryFailed, "spilling to disk failed: {}", message);
  if (message.starts_with("More than one row returned by a subquery")) {
    throw UserError(ErrorCode::kQueryFailed, "a subquery that stands for one value returned more than one row");
  }
  if (message.starts_with("Max expression depth") || message.starts_with("Maximum tree depth"))
    throw UserError(ErrorCode::kGeneric, "the query is nested too deeply");
  if (error.Type() == duckdb::ExceptionType::NOT_IMPLEMENTED)
    throw NotSupported(fmt::format("this form of query ({})", message));
  throw InternalError("the engine refused a plan: {}", message);
}

}  // namespace

Bindings& BindingsOf(duckdb::ClientContext& context) { return *StatementOf(context).bindings; }

void RequireStorage(const duckdb::LogicalType& actual, const Type& expected) {
  if (actual != StorageType(expected))
    throw InternalError("the engine holds a {} as {}", expected.ToString(), actual.ToString());
}

struct Database::Parts {
  std::shared_ptr<duckdb::DuckDB> database;
  duckdb::Connection connection{*database};
};

Database::Database(Instances& instances, size_t threads) : parts_(new Parts{instances.For(threads)}) {}

// The context's own destructor skips this while an exception is on its way.
Database::~Database() { parts_->connection.context->Destroy(); }

void Database::Interrupt() { parts_->connection.Interrupt(); }

void Database::Run(const std::string& sql, Bindings& bindings, RowSink* sink, MeasuredStep* profile) {
  StatementOf(*parts_->connection.context).bindings = &bindings;
  SetProfiling(*parts_->connection.context, profile != nullptr);

  duckdb::unique_ptr<duckdb::QueryResult> result = parts_->connection.Submit(sql);
  if (result->HasError()) Fail(result->GetErrorObject(), bindings);
  for (size_t i = 0; i < bindings.outputs.size(); ++i)
    RequireStorage(result->GetTypes().at(i), bindings.outputs[i].type);
  duckdb::QueryResultStream<> stream(std::move(result));
  while (const duckdb::unique_ptr<duckdb::DataChunk> chunk = stream.Fetch()) {
    std::vector<ColumnView> columns;
    for (const plan::Column& column : bindings.outputs)
      columns.push_back(ViewOf(chunk->data[columns.size()], column.type));
    sink->Append(columns, chunk->size());
  }
  if (stream.HasError()) Fail(stream.GetErrorObject(), bindings);
  if (profile != nullptr) *profile = LastProfile(*parts_->connection.context);
}

}  // namespace skep::engine
