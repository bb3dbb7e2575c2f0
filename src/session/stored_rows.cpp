#include "session/stored_rows.h"

#include "batch/value_bytes.h"
#include "fs/listing.h"
#include "functions/collection/batch_kernel.h"
#include "functions/expressions.h"
#include "session/spark_choice.h"
#include "session/storage_format.h"

namespace skep::session {
namespace {

using functions::Columns;

/// ORC lacks some types and alters some values of the others, so those are stored as bytes.
bool IsPlain(const Type& type) { return type.IsNumeric() || type.HoldsBytes() || type == TypeKind::kBoolean; }

void Pack(Columns args, size_t rows, ColumnWriter& out) {
  std::string bytes;
  for (size_t row = 0; row < rows; ++row) {
    bytes.clear();
    AppendValueBytes(bytes, args[0], row);
    out.Set(row, std::string_view(bytes));
  }
}

void Unpack(Columns args, size_t rows, ColumnWriter& out) {
  for (size_t row = 0; row < rows; ++row) {
    if (args[0].IsNull(row)) {  // The padding of an outer join.
      out.SetNull(row);
      continue;
    }
    auto bytes = args[0].Get<std::string_view>(row);
    TakeValueBytes(bytes, out, row);
  }
}

}  // namespace

plan::ScanPart StoreRows(const plan::PlanPtr& plan, Execution& execution) {
  const Properties& settings = execution.settings();
  engine::WriteTarget target{.folder = execution.transaction().Stage(execution.session().scratch.folder()),
                             .layout = catalog::LayoutOf({}, StorageNamed("orc", settings), settings)};
  target.layout.properties["orc.compress"] = "SNAPPY";
  // As for a result, since the reader may rely on the order of a reducer's rows.
  plan::Project packed{OfferToSpark(execution.Prepare(plan, rewrite::Destination::kResult), execution)};
  for (const plan::Column& column : plan->columns) {
    plan::ExprPtr value = Ref(column);
    if (!IsPlain(column.type))
      value = functions::MakeCall("pack", TypeKind::kBinary, {value}, functions::MakeBatchKernel(Pack));
    target.layout.columns.push_back({fmt::format("c{}", packed.outputs.size()), value->type});
    packed.outputs.push_back({execution.analysis().columns.New(column.name, value->type), value});
  }
  execution.session().engine->Write(plan::MakePlan(std::move(packed)), target);

  plan::ScanPart stored{.layout = std::make_shared<const FileLayout>(std::move(target.layout))};
  for (const fs::FileInfo& file : fs::ListDataFiles(execution.files(), target.folder))
    stored.files.push_back({file.path, file.size});
  return stored;
}

plan::PlanPtr ReadStoredRows(const plan::ScanPart& stored, std::span<const plan::Column> columns,
                             Execution& execution) {
  plan::Scan scan{.database = "this statement",
                  .table = "rows",
                  .parts = std::make_shared<const std::vector<plan::ScanPart>>(1, stored)};
  std::vector<plan::Assignment> outputs;
  for (const plan::Column& column : columns) {
    const size_t index = outputs.size();
    scan.columns.push_back(
        {.column = execution.analysis().columns.New(column.name, stored.layout->columns[index].type), .index = index});
    plan::ExprPtr value = Ref(scan.columns.back().column);
    if (!IsPlain(column.type))
      value = functions::MakeCall("unpack", column.type, {value}, functions::MakeBatchKernel(Unpack));
    outputs.push_back({column, value});
  }
  return plan::MakePlan(plan::Project{plan::MakePlan(std::move(scan)), std::move(outputs)});
}

}  // namespace skep::session
