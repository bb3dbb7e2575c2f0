#include "session/read_only.h"

#include <algorithm>

#include "base/strings.h"
#include "functions/functions.h"

namespace skep::session::read_only {
namespace {

/// Keys that start with one of these shape a result, or tune an engine that Skep does not have.
constexpr std::string_view kSettings =
    "hive.auto. hive.autogen. hive.cbo. hive.cli. hive.compat hive.compute. hive.decode.partition.name "
    "hive.display. hive.exec.dynamic. hive.exec.max. hive.exec.mode. hive.exec.parallel hive.exec.reducers. "
    "hive.fetch. hive.groupby. hive.int.timestamp. hive.lazysimple. hive.local.time.zone hive.map. hive.mapjoin. "
    "hive.mapred. hive.optimize. hive.orderby. hive.query.name hive.query.timeout.seconds hive.resultset. "
    "hive.server2.thrift.resultset. hive.strict. hive.support.quoted.identifiers hive.tez. hive.variable. "
    "hive.vectorized. mapred.job. mapred.reduce. mapreduce.job. skep.on.bad.value tez.queue.name ";

}  // namespace

bool Allows(const syntax::Statement& statement) {
  using namespace syntax;
  if (const auto* explain = std::get_if<Explain>(&statement.node)) return Allows(*explain->statement);
  return IsOneOf<QueryStatement, UseDatabase, CreateMacro, DropMacro, ShowDatabases, ShowTables, ShowTableStatus,
                 ShowColumns, ShowPartitions, ShowFunctions, ShowCreateTable, ShowCreateDatabase, ShowTableProperties,
                 ShowActivity, ShowHistory, DescribeDatabase, DescribeTable, DescribeFunction>(statement);
}

bool Allows(syntax::CommandKind command) {
  using enum syntax::CommandKind;
  return command == kSql || command == kSet || command == kReset || command == kList;
}

bool AllowsFunction(std::string_view name) {
  const functions::FunctionSpec* built_in = functions::FindFunction(name);
  return built_in != nullptr ? !built_in->reads_machine : name == "grouping";  // Which is part of the analyzer.
}

bool AllowsSetting(std::string_view name) {
  if (name.starts_with("hivevar:")) return true;
  if (constexpr std::string_view kPrefix = "hiveconf:"; name.starts_with(kPrefix)) name.remove_prefix(kPrefix.size());
  // Scripts use settings as variables, and no program's key is a single word.
  if (name.find_first_of(".:") == std::string_view::npos) return true;
  return std::ranges::any_of(SplitAt(Trim(kSettings), ' '),
                             [&](std::string_view key) { return name.starts_with(key); });
}

UserError Refusal(std::string_view action, SourceSpan span) {
  return {ErrorCode::kGeneric, span, "permission denied: a read-only account cannot {}", action};
}

}  // namespace skep::session::read_only
