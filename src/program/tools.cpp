#include "program/tools.h"

#include <array>

#include "admin/tools.h"
#include "beeline/beeline.h"
#include "flow/tool/tool.h"
#include "inspect/tools.h"
#include "program/demo.h"
#include "program/installation.h"
#include "server/tools.h"
#include "transfer/sqoop.h"

namespace skep::program {
namespace {

constexpr auto kTools = std::to_array<Tool>({
    {"hive", "run HiveQL; the default", cli::RunHive},
    {"fs", "work with files, as `hadoop fs` and `hdfs dfs` do", cli::RunFileSystemShell},
    {"dfs", "", cli::RunFileSystemShell},
    {"check", "find the errors in scripts without running them", inspect::RunCheck},
    {"lineage", "show where a table or column comes from, and what uses it", inspect::RunLineage},
    {"diff", "compare two tables or partitions", inspect::RunDiff},
    {"flow", "run, check and resume Azkaban flows", flow::RunTool},
    {"serve", "start HiveServer2, the metastore and the web console", server::RunServe},
    {"hiveserver2", "", server::RunServe},
    {"beeline", "run HiveQL on a HiveServer2", beeline::RunBeeline},
    {"metastore", "", server::RunServe},
    {"schematool", "make or check the catalog in MySQL or PostgreSQL", admin::RunSchemaTool},
    {"catalog", "copy one catalog into another", admin::RunCatalogTool},
    {"doctor", "check the settings, the catalog, the storage, Java and the servers", admin::RunDoctor},
    {"vacuum", "free the space of the trash, leftovers and old logs", admin::RunVacuum},
    {"user", "add, list and remove the accounts of `skep serve`", server::RunUser},
    {"sqoop", "move rows to and from MySQL, MariaDB and PostgreSQL", transfer::RunSqoop},
    {"demo", "build a small warehouse from generated logs, and show its reports", RunDemo},
    {"env", "make `hive`, `hadoop` and the like mean Skep in this shell", RunEnv},
    {"link", "make a home for scripts that call those programs by their paths", RunLink},
});

}  // namespace

std::span<const Tool> Tools() { return kTools; }

}  // namespace skep::program
