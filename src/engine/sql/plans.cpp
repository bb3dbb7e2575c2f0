#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/overloaded.h"
#include "engine/sql/printer.h"
#include "plan/traverse.h"

namespace skep::engine {

using namespace plan;

void SqlPrinter::AddItem(std::string& list, std::string_view item) {
  if (!list.empty() && !item.empty()) list += ", ";
  list += item;
}

std::string SqlPrinter::Name(ColumnId id) { return fmt::format("c{}", static_cast<uint32_t>(id)); }

std::string SqlPrinter::Close(Select select, std::span<const plan::Column> columns) {
  if (select.list.empty()) {
    for (const plan::Column& column : columns) AddItem(select.list, Name(column.id));
  }
  std::string text = fmt::format("SELECT {} FROM {}", select.list.empty() ? kNoColumns : select.list, select.from);
  if (!select.where.empty()) text += " WHERE " + select.where;
  if (!select.group_by.empty()) text += " GROUP BY " + select.group_by;
  if (!select.order_by.empty()) text += " ORDER BY " + select.order_by;
  if (!select.limit.empty()) text += " LIMIT " + select.limit;
  return text;
}

std::string SqlPrinter::Query(const Plan& plan) { return Close(Lower(plan), plan.columns); }

/// A SELECT over the plan's columns that has at most a WHERE so far.
SqlPrinter::Select SqlPrinter::Open(const Plan& plan) {
  Select select = Lower(plan);
  return select.IsOpen() ? select : Select{.from = fmt::format("({})", Close(std::move(select), plan.columns))};
}

std::string SqlPrinter::Table(const Plan& plan) {
  Select select = Open(plan);
  return select.where.empty() ? select.from : fmt::format("({})", Close(std::move(select), plan.columns));
}

std::string SqlPrinter::Assignments(std::span<const Assignment> outputs) {
  std::string list;
  for (const auto& [column, expr] : outputs) {
    const std::string text = Print(expr);
    AddItem(list, text == Name(column.id) ? text : fmt::format("{} AS {}", text, Name(column.id)));
  }
  return list;
}

SqlPrinter::Select SqlPrinter::Lower(const Plan& plan) {
  const Overloaded lower{
      [&](const Scan&) { return LowerLeaf(plan); },
      [&](const Transform&) { return LowerLeaf(plan); },
      [&](const Values&) { return LowerLeaf(plan); },
      [&](const Filter& filter) {
        Select select = Open(*filter.input);
        select.where += (select.where.empty() ? "" : " AND ") + PrintCondition(filter.condition);
        return select;
      },
      [&](const Project& project) {
        Select select = Open(*project.input);
        select.list = project.outputs.empty() ? std::string(kNoColumns) : Assignments(project.outputs);
        return select;
      },
      [&](const Join& join) { return LowerJoin(join); },
      [&](const Aggregate& aggregate) {
        return aggregate.grouping_sets.empty() ? LowerAggregate(aggregate) : LowerGroupingSets(aggregate);
      },
      [&](const Window& window) { return LowerWindow(window); },
      [&](const Generate& generate) { return LowerGenerate(generate); },
      [&](const SetOperation& operation) { return LowerSetOperation(operation); },
      [&](const Sort& sort) {
        Select select = Open(*sort.input);
        select.order_by = Print(sort.keys);
        return select;
      },
      [&](const Limit& limit) {
        Select select = Lower(*limit.input);
        if (!select.limit.empty()) select = {.from = fmt::format("({})", Close(std::move(select), plan.columns))};
        select.limit = PrintLimit(limit);
        return select;
      }};
  return std::visit(lower, plan.node);
}

SqlPrinter::Select SqlPrinter::LowerJoin(const Join& join) {
  const auto& [kind, left, right, condition] = join;
  constexpr auto kKinds = std::to_array<std::string_view>({"INNER", "LEFT", "RIGHT", "FULL", "SEMI"});
  const std::string left_text = Table(*left);
  return {.from = fmt::format("({} {} JOIN {} ON {})", left_text, kKinds[static_cast<size_t>(kind)], Table(*right),
                              condition ? Print(condition) : "true")};
}

SqlPrinter::Select SqlPrinter::LowerAggregate(const Aggregate& aggregate) {
  Select select = Open(*aggregate.input);
  select.list = Assignments(aggregate.keys);
  for (size_t i = 1; i <= aggregate.keys.size(); ++i) AddItem(select.group_by, std::to_string(i));
  for (const auto& [column, call] : aggregate.aggregates) {
    AddItem(select.list, fmt::format("{} AS {}", PrintAggregate(call, aggregate.row_order, ""), Name(column.id)));
  }
  if (select.list.empty()) select.list = "count(*) AS nothing";
  return select;
}

/// The keys get columns of their own first, because SQL would take two equal keys for one.
SqlPrinter::Select SqlPrinter::LowerGroupingSets(const Aggregate& aggregate) {
  const auto& [input, keys, aggregates, grouping_sets, grouping_id, row_order] = aggregate;
  Select keyed = Open(*input);
  keyed.list = Assignments(PassOn(input->columns));
  Select select;
  std::string id = "0";
  for (size_t i = 0; i < keys.size(); ++i) {
    const bool is_used =
        std::ranges::any_of(grouping_sets, [&](const auto& set) { return std::ranges::count(set, i) > 0; });
    const std::string key = fmt::format("key{}", i);
    AddItem(keyed.list, fmt::format("{} AS {}", Print(keys[i].expr), key));
    AddItem(select.list, fmt::format("{} AS {}", is_used ? key : Print(MakeConstant(keys[i].column.type, {})),
                                     Name(keys[i].column.id)));
    id += fmt::format(" + {} * CAST({} AS {})", is_used ? "GROUPING(" + key + ')' : "1",
                      uint64_t{1} << (keys.size() - 1 - i), wide_.type);
  }
  for (const auto& [column, call] : aggregates) {
    AddItem(select.list, fmt::format("{} AS {}", PrintAggregate(call, row_order, ""), Name(column.id)));
  }
  if (grouping_id) AddItem(select.list, fmt::format("CAST({} AS BIGINT) AS {}", id, Name(grouping_id->id)));
  std::string sets;
  for (const std::vector<size_t>& set : grouping_sets)
    AddItem(sets, set.empty() ? "()" : fmt::format("(key{})", fmt::join(set, ", key")));
  select.from = fmt::format("({})", Close(std::move(keyed), {}));
  select.group_by = fmt::format("GROUPING SETS ({})", sets);
  return select;
}

SqlPrinter::Select SqlPrinter::LowerWindow(const Window& window) {
  Select select = Open(*window.input);
  select.list = Assignments(PassOn(window.input->columns));
  for (const WindowCall& call : window.calls) AddItem(select.list, PrintWindowCall(call));
  return select;
}

SqlPrinter::Select SqlPrinter::LowerSetOperation(const SetOperation& operation) {
  const auto& [kind, all, inputs, columns] = operation;
  constexpr auto kKinds = std::to_array<std::string_view>({"UNION", "INTERSECT", "EXCEPT"});
  std::string text;
  for (const PlanPtr& input : inputs) {
    if (!text.empty()) text += fmt::format(" {}{} ", kKinds[static_cast<size_t>(kind)], all ? " ALL" : "");
    text += fmt::format("({})", Query(*input));
  }
  if (columns.empty()) return {.from = fmt::format("({})", text)};
  return {.from = fmt::format("({}) AS of_{}({})", text, Name(columns[0].id), Assignments(PassOn(columns)))};
}

}  // namespace skep::engine
