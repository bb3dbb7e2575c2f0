#include "session/exchange.h"

#include "session/storage_format.h"
#include "spark/spark_sql.h"

namespace skep::session {
namespace {

plan::Assignment Retyped(const plan::Column& from, const plan::Column& to) {
  return {to, from.type == to.type ? Ref(from) : MakeExpr(to.type, plan::Operator::kReinterpret, {Ref(from)})};
}

plan::Column Exchanged(const plan::Column& column, Execution& execution) {
  return execution.analysis().columns.New(column.name, spark::ExchangedType(column.type));
}

}  // namespace

FileLayout ExchangeLayout(std::string_view format, std::span<const plan::Column> columns,
                          std::span<const std::string> names, const Properties& settings) {
  FileLayout layout = catalog::LayoutOf({}, StorageNamed(format, settings), settings);
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].type != TypeKind::kVoid) layout.columns.push_back({names[i], spark::ExchangedType(columns[i].type)});
  }
  return layout;
}

plan::PlanPtr AsExchanged(const plan::PlanPtr& plan, Execution& execution) {
  plan::Project project{plan};
  for (const plan::Column& column : plan->columns) {
    if (column.type != TypeKind::kVoid) project.outputs.push_back(Retyped(column, Exchanged(column, execution)));
  }
  return plan::MakePlan(std::move(project));
}

plan::PlanPtr ReadExchanged(std::span<const plan::Column> columns, plan::ScanPart part, bool as_sorted,
                            Execution& execution) {
  plan::Scan scan{.database = "this statement", .table = "rows"};
  std::vector<plan::Assignment> outputs;
  for (const plan::Column& column : columns) {
    if (column.type == TypeKind::kVoid) {
      outputs.push_back({column, plan::MakeConstant(column.type, {})});
      continue;
    }
    scan.columns.push_back({.column = Exchanged(column, execution), .index = scan.columns.size()});
    outputs.push_back(Retyped(scan.columns.back().column, column));
  }
  scan.parts = std::make_shared<const std::vector<plan::ScanPart>>(1, std::move(part));
  const plan::Column ordinal = execution.analysis().columns.New("ordinal", TypeKind::kBigint);
  if (as_sorted) scan.columns.push_back({ordinal, plan::ScanColumn::Source::kRowOrder});
  plan::PlanPtr rows = plan::MakePlan(std::move(scan));
  if (as_sorted) rows = plan::MakePlan(plan::Sort{rows, {{Ref(ordinal)}}});
  return plan::MakePlan(plan::Project{rows, std::move(outputs)});
}

}  // namespace skep::session
