#include "transfer/tools.h"

#include <array>

#include "base/strings.h"
#include "transfer/eval.h"
#include "transfer/export.h"
#include "transfer/import.h"
#include "transfer/tables.h"

namespace skep::transfer {
namespace {

template <auto Names>
void List(Context& context) {
  for (const std::string& name : Names(*database::Connect(context.address))) context.console.Output(name);
}

constexpr int kAllImportFlags = kConnectionFlags | kTableFlags | kImportFlags;

constexpr auto kTools = std::to_array<Tool>({
    {"import", kAllImportFlags | kQueryFlags, "copy a table or query into a folder or a Hive table",
     [](Context& context) { Import(context); }, " --table orders --hive-import"},
    {"import-all-tables", kAllImportFlags, "copy every table of a database", ImportAllTables, " --warehouse-dir /shop"},
    {"create-hive-table", kAllImportFlags, "create the Hive table, without rows", CreateTableOnly, " --table orders"},
    {"export", kConnectionFlags | kTableFlags | kExportFlags, "copy a folder or a Hive table into a table", Export,
     " --table sales --hcatalog-table sales"},
    {"eval", kConnectionFlags | kQueryFlags, "run one statement in the database", Eval,
     " --query 'SELECT count(*) FROM orders'"},
    {"list-databases", kConnectionFlags, "list the server's databases", List<DatabaseNames>},
    {"list-tables", kConnectionFlags, "list the database's tables", List<TableNames>},
});

}  // namespace

std::span<const Tool> Tools() { return kTools; }

const Tool& RequireTool(std::string_view name) {
  std::vector<std::string> names;
  for (const Tool& tool : kTools) {
    if (tool.name == name) return tool;
    names.emplace_back(tool.name);
  }
  if (name == "codegen" || name == "merge" || name == "metastore" || name == "import-mainframe") {
    throw NotSupported(fmt::format("`sqoop {}`", name));
  }
  const std::string near = DidYouMean(name, names);
  throw Failure("Sqoop has no tool `{}`", name.substr(0, name.find('=')))
      .WithHint(near.empty() ? "see `sqoop help`" : near);
}

}  // namespace skep::transfer
