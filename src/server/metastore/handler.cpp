#include "server/metastore/handler.h"

#include "catalog/thrift/thrift_catalog.h"
#include "fs/path.h"
#include "rpc/generated/Metastore.h"
#include "server/metastore/databases.h"
#include "server/metastore/partitions.h"
#include "server/metastore/tables.h"
#include "session/results.h"
#include "session/tables.h"

namespace skep::server::metastore {
namespace {

using catalog::WireConstraints;
using Partitions = std::vector<wire::Partition>;

/// Other settings may be secret.
std::optional<std::string> Setting(Call& call, std::string_view name) {
  if (name == catalog::kServedHome) return catalog::HomeIdentity(call.execution().session().home);
  if (name == catalog::kServedCatalog) return call.catalog().Name();
  if (!name.ends_with("metastore.warehouse.dir")) return std::nullopt;
  return call.locations().ToUri(fs::WarehouseFolder(call.execution().settings()));
}

template <typename Exception>
Exception As(const UserError& error) {
  Exception exception;
  exception.message = error.hint().empty() ? error.what() : fmt::format("{} ({})", error.what(), error.hint());
  return exception;
}

/// Only maps the protocol's calls, of which many are older forms of others, to functions.
class Handler final : public wire::MetastoreIf {
 public:
  explicit Handler(session::State& session)
      : session_(session), locations_(session.home, session.configuration.settings()) {}

  void set_ugi(Names& result, const std::string& user, const Names& groups) override {
    result = groups;
    result.push_back(user);
  }
  void get_config_value(std::string& result, const std::string& name, const std::string& fallback) override {
    Answer([&](Call& call) { result = Setting(call, name).value_or(fallback); });
  }
  /// Hive asks which partition names are allowed, and Spark whether filters can be trusted.
  void getMetaConf(std::string& result, const std::string& name) override {
    result = name.ends_with(".try.direct.sql") ? "true" : "";
  }
  void flushCache() override {}
  void get_current_notificationEventId(wire::CurrentNotificationEventId& /*result*/) override {}
  void fire_listener_event(wire::Ignored& /*result*/) override {}

  void get_all_databases(Names& result) override {
    Answer([&](Call& call) { result = call.catalog().DatabaseNames(); });
  }
  void get_databases(Names& result, const std::string& pattern) override {
    Answer([&](Call& call) { result = call.Matching(call.catalog().DatabaseNames(), DatabaseName(pattern)); });
  }
  void get_database(wire::Database& result, const std::string& name) override {
    Answer([&](Call& call) { result = catalog::ToWire(call.RequireDatabase(name), locations_); });
  }
  void create_database(const wire::Database& database) override {
    Answer([&](Call& call) { CreateDatabase(call, database); });
  }
  void alter_database(const std::string& name, const wire::Database& database) override {
    Answer([&](Call& call) { AlterDatabase(call, name, database); });
  }
  void drop_database(const std::string& name, bool deletes_files, bool cascade) override {
    Answer([&](Call& call) { DropDatabase(call, name, deletes_files, cascade); });
  }

  void get_all_functions(wire::FunctionList& result) override {
    Answer([&](Call& call) { result.functions = AllFunctions(call); });
  }
  void get_functions(Names& result, const std::string& database, const std::string& pattern) override {
    Answer([&](Call& call) { result = FunctionNames(call, database, pattern); });
  }
  void get_function(wire::Function& result, const std::string& database, const std::string& name) override {
    Answer([&](Call& call) { result = GetFunction(call, database, name); });
  }
  void create_function(const wire::Function& function) override {
    Answer([&](Call& call) { ReplaceFunction(call, function.dbName, "", &function); });
  }
  void alter_function(const std::string& database, const std::string& name, const wire::Function& function) override {
    Answer<wire::InvalidOperationException, wire::InvalidOperationException>(
        [&](Call& call) { ReplaceFunction(call, database, name, &function); });
  }
  void drop_function(const std::string& database, const std::string& name) override {
    Answer([&](Call& call) { ReplaceFunction(call, database, name, nullptr); });
  }

  void get_all_tables(Names& result, const std::string& database) override { get_tables(result, database, "*"); }
  void get_tables(Names& result, const std::string& database, const std::string& pattern) override {
    Answer([&](Call& call) { result = call.Matching(call.catalog().TableNames(DatabaseName(database)), pattern); });
  }
  void get_tables_by_type(Names& result, const std::string& database, const std::string& pattern,
                          const std::string& type) override {
    Answer([&](Call& call) {
      for (wire::TableMeta& table : FindTables(call, database, pattern, {type})) result.push_back(table.tableName);
    });
  }
  void get_materialized_views_for_rewriting(Names& /*result*/) override {}
  void get_table_meta(std::vector<wire::TableMeta>& result, const std::string& databases, const std::string& tables,
                      const Names& types) override {
    Answer([&](Call& call) { result = FindTables(call, databases, tables, types); });
  }
  void get_table(wire::Table& result, const std::string& database, const std::string& table) override {
    Answer([&](Call& call) { result = GetTable(call, database, table); });
  }
  void get_table_req(wire::GetTableResult& result, const wire::GetTableRequest& request) override {
    get_table(result.table, request.dbName, request.tblName);
  }
  void get_table_objects_by_name(std::vector<wire::Table>& result, const std::string& database,
                                 const Names& names) override {
    Answer([&](Call& call) { result = GetTables(call, database, names); });
  }
  void get_table_objects_by_name_req(wire::TableList& result, const wire::GetTablesRequest& request) override {
    get_table_objects_by_name(result.tables, request.dbName, request.tblNames);
  }
  void get_fields(std::vector<wire::FieldSchema>& result, const std::string& database,
                  const std::string& table) override {
    Answer([&](Call& call) { result = catalog::ToWire(call.RequireTable(database, table).storage.columns); });
  }
  void get_schema(std::vector<wire::FieldSchema>& result, const std::string& database,
                  const std::string& table) override {
    Answer([&](Call& call) { result = catalog::ToWire(session::AllColumns(call.RequireTable(database, table))); });
  }
  void create_table(const wire::Table& table) override {
    Answer([&](Call& call) { CreateTable(call, table, {}); });
  }
  void create_table_with_environment_context(const wire::Table& table,
                                             const wire::EnvironmentContext& /*context*/) override {
    create_table(table);
  }
  void create_table_with_constraints(const wire::Table& table, const std::vector<wire::PrimaryKey>& primary,
                                     const std::vector<wire::ForeignKey>& foreign,
                                     const std::vector<wire::UniqueKey>& unique,
                                     const std::vector<wire::NotNull>& not_null,
                                     const std::vector<wire::Expression>& defaults,
                                     const std::vector<wire::Expression>& checks) override {
    WireConstraints all;
    std::tie(all.primary.items, all.foreign.items, all.unique.items) = std::tie(primary, foreign, unique);
    std::tie(all.not_null.items, all.defaults.items, all.checks.items) = std::tie(not_null, defaults, checks);
    Answer([&](Call& call) { CreateTable(call, table, all); });
  }
  void alter_table(const std::string& database, const std::string& table, const wire::Table& given) override {
    alter_table_with_environment_context(database, table, given, {});
  }
  void alter_table_with_environment_context(const std::string& database, const std::string& table,
                                            const wire::Table& given,
                                            const wire::EnvironmentContext& context) override {
    Answer<wire::InvalidOperationException, wire::InvalidOperationException>(
        [&](Call& call) { AlterTable(call, database, table, given, context); });
  }
  void drop_table(const std::string& database, const std::string& table, bool deletes_files) override {
    drop_table_with_environment_context(database, table, deletes_files, {});
  }
  void drop_table_with_environment_context(const std::string& database, const std::string& table, bool deletes_files,
                                           const wire::EnvironmentContext& context) override {
    Answer([&](Call& call) { DropTable(call, database, table, deletes_files, context); });
  }
  void truncate_table(const std::string& database, const std::string& table, const Names& partitions) override {
    Answer<wire::MetaException, wire::MetaException>([&](Call& call) { Truncate(call, database, table, partitions); });
  }

  void get_partition_names(Names& result, const std::string& database, const std::string& table,
                           int16_t limit) override {
    get_partition_names_ps(result, database, table, {}, limit);
  }
  void get_partition_names_ps(Names& result, const std::string& database, const std::string& table, const Names& values,
                              int16_t limit) override {
    Answer([&](Call& call) { result = GetPartitionNames(call, database, table, Starting(values, limit)); });
  }
  void get_partition(wire::Partition& result, const std::string& database, const std::string& table,
                     const Names& values) override {
    Answer([&](Call& call) { result = GetPartition(call, database, table, Exactly(values)); });
  }
  void get_partition_with_auth(wire::Partition& result, const std::string& database, const std::string& table,
                               const Names& values) override {
    get_partition(result, database, table, values);
  }
  void get_partition_by_name(wire::Partition& result, const std::string& database, const std::string& table,
                             const std::string& name) override {
    Answer([&](Call& call) { result = GetPartition(call, database, table, Named({name})); });
  }
  void get_partitions(Partitions& result, const std::string& database, const std::string& table,
                      int16_t limit) override {
    get_partitions_ps(result, database, table, {}, limit);
  }
  void get_partitions_with_auth(Partitions& result, const std::string& database, const std::string& table,
                                int16_t limit) override {
    get_partitions_ps(result, database, table, {}, limit);
  }
  void get_partitions_ps(Partitions& result, const std::string& database, const std::string& table, const Names& values,
                         int16_t limit) override {
    Answer([&](Call& call) { result = GetPartitions(call, database, table, Starting(values, limit)); });
  }
  void get_partitions_ps_with_auth(Partitions& result, const std::string& database, const std::string& table,
                                   const Names& values, int16_t limit) override {
    get_partitions_ps(result, database, table, values, limit);
  }
  void get_partitions_by_names(Partitions& result, const std::string& database, const std::string& table,
                               const Names& names) override {
    Answer([&](Call& call) { result = GetPartitions(call, database, table, Named(names)); });
  }
  void get_partitions_by_filter(Partitions& result, const std::string& database, const std::string& table,
                                const std::string& filter, int16_t limit) override {
    Answer([&](Call& call) { result = GetPartitions(call, database, table, Passing(filter, limit)); });
  }
  void get_partitions_by_expr(wire::PartitionsByExprResult& result,
                              const wire::PartitionsByExprRequest& request) override {
    Answer([&](Call& call) {
      result.partitions =
          GetPartitions(call, request.dbName, request.tblName, PassingAny({request.expr}, request.limit));
    });
  }
  int32_t get_num_partitions_by_filter(const std::string& database, const std::string& table,
                                       const std::string& filter) override {
    Names names;
    Answer([&](Call& call) { names = GetPartitionNames(call, database, table, Passing(filter, -1)); });
    return static_cast<int32_t>(names.size());
  }
  bool partition_name_has_valid_characters() override { return true; }
  void add_partition(wire::Partition& result, const wire::Partition& given) override {
    result = Add({given}, false).front();
  }
  void add_partition_with_environment_context(wire::Partition& result, const wire::Partition& given) override {
    add_partition(result, given);
  }
  int32_t add_partitions(const Partitions& given) override { return static_cast<int32_t>(Add(given, false).size()); }
  void add_partitions_req(wire::PartitionList& result, const wire::AddPartitionsRequest& request) override {
    Partitions added = Add(request.parts, request.ifNotExists);
    if (request.needResult) result.partitions = std::move(added);
  }
  void alter_partition(const std::string& database, const std::string& table, const wire::Partition& given) override {
    alter_partitions(database, table, {given});
  }
  void alter_partition_with_environment_context(const std::string& database, const std::string& table,
                                                const wire::Partition& given) override {
    alter_partitions(database, table, {given});
  }
  void alter_partitions(const std::string& database, const std::string& table, const Partitions& given) override {
    Answer<wire::InvalidOperationException, wire::InvalidOperationException>(
        [&](Call& call) { AlterPartitions(call, database, table, given); });
  }
  void alter_partitions_with_environment_context(const std::string& database, const std::string& table,
                                                 const Partitions& given,
                                                 const wire::EnvironmentContext& /*context*/) override {
    alter_partitions(database, table, given);
  }
  void rename_partition(const std::string& database, const std::string& table, const Names& values,
                        const wire::Partition& given) override {
    Answer<wire::InvalidOperationException, wire::InvalidOperationException>(
        [&](Call& call) { RenamePartition(call, database, table, values, given); });
  }
  bool drop_partition(const std::string& database, const std::string& table, const Names& values,
                      bool deletes_files) override {
    return drop_partition_with_environment_context(database, table, values, deletes_files, {});
  }
  bool drop_partition_with_environment_context(const std::string& database, const std::string& table,
                                               const Names& values, bool deletes_files,
                                               const wire::EnvironmentContext& context) override {
    Answer(
        [&](Call& call) { DropPartitions(call, database, table, Exactly(values), {deletes_files, false, context}); });
    return true;
  }
  void drop_partitions_req(wire::PartitionList& result, const wire::DropPartitionsRequest& request) override {
    Answer([&](Call& call) {
      Names expressions;
      for (const wire::DropPartitionsExpr& each : request.parts.exprs) expressions.push_back(each.expr);
      result.partitions = DropPartitions(call, request.dbName, request.tblName,
                                         expressions.empty() ? Named(request.parts.names) : PassingAny(expressions, -1),
                                         {request.deleteData, request.ifExists, request.environmentContext});
    });
  }

  void get_primary_keys(wire::PrimaryKeys& result, const wire::PrimaryKeysRequest& request) override {
    result = ConstraintsOf(request.database, request.table).primary;
  }
  void get_foreign_keys(wire::ForeignKeys& result, const wire::ForeignKeysRequest& request) override {
    result = ConstraintsOf(request.database, request.table).foreign;
  }
  void get_unique_constraints(wire::UniqueKeys& result, const wire::ConstraintsRequest& request) override {
    result = ConstraintsOf(request.database, request.table).unique;
  }
  void get_not_null_constraints(wire::NotNulls& result, const wire::ConstraintsRequest& request) override {
    result = ConstraintsOf(request.database, request.table).not_null;
  }
  void get_default_constraints(wire::Expressions& result, const wire::ConstraintsRequest& request) override {
    result = ConstraintsOf(request.database, request.table).defaults;
  }
  void get_check_constraints(wire::Expressions& result, const wire::ConstraintsRequest& request) override {
    result = ConstraintsOf(request.database, request.table).checks;
  }
  void add_primary_key(const wire::PrimaryKeys& added) override { Constrain(added, &WireConstraints::primary); }
  void add_foreign_key(const wire::ForeignKeys& added) override { Constrain(added, &WireConstraints::foreign); }
  void add_unique_constraint(const wire::UniqueKeys& added) override { Constrain(added, &WireConstraints::unique); }
  void add_not_null_constraint(const wire::NotNulls& added) override { Constrain(added, &WireConstraints::not_null); }
  void add_default_constraint(const wire::Expressions& added) override { Constrain(added, &WireConstraints::defaults); }
  void add_check_constraint(const wire::Expressions& added) override { Constrain(added, &WireConstraints::checks); }
  void drop_constraint(const wire::DropConstraintRequest& request) override {
    Answer([&](Call& call) { DropConstraint(call, request); });
  }

  void get_table_statistics_req(wire::TableStatsResult& /*result*/) override {}
  void get_partitions_statistics_req(wire::PartitionsStatsResult& /*result*/) override {}
  void get_aggr_stats_for(wire::AggrStats& /*result*/) override {}
  bool set_aggr_stats_for() override { return true; }
  bool update_table_column_statistics() override { return true; }
  bool update_partition_column_statistics() override { return true; }
  bool delete_table_column_statistics() override { return true; }
  bool delete_partition_column_statistics() override { return true; }

 private:
  /// `Missing` and `Taken` are what the call declares for NotFound and AlreadyExists.
  template <typename Missing = wire::NoSuchObjectException, typename Taken = wire::AlreadyExistsException>
  void Answer(const std::function<void(Call&)>& work) {
    try {
      session::CollectedRows no_rows;
      session::Execution execution(session_, no_rows);
      execution.NameOperation("METASTORE CALL");
      Call call(execution, locations_);
      work(call);
    } catch (const NotFound& error) {
      throw As<Missing>(error);
    } catch (const AlreadyExists& error) {
      throw As<Taken>(error);
    } catch (const UserError& error) {
      throw As<wire::MetaException>(error);
    }
  }

  Partitions Add(const Partitions& given, bool if_missing) {
    Partitions added;
    Answer<wire::InvalidObjectException>([&](Call& call) { added = AddPartitions(call, given, if_missing); });
    return added;
  }

  WireConstraints ConstraintsOf(const std::string& database, const std::string& table) {
    WireConstraints constraints;
    Answer([&](Call& call) { constraints = GetConstraints(call, database, table); });
    return constraints;
  }

  template <typename List>
  void Constrain(const List& added, List WireConstraints::* kind) {
    if (added.items.empty()) return;
    WireConstraints all;
    all.*kind = added;
    Answer([&](Call& call) { AddConstraints(call, added.items.front().database, added.items.front().table, all); });
  }

  session::State& session_;
  catalog::Locations locations_;
};

/// Hive chooses partitions itself if it is told that there is no such call as `get_partitions_by_expr`. That is the
/// answer to an expression that Skep cannot read, and generated code has no way to give it.
class Processor final : public wire::MetastoreProcessor {
 public:
  using MetastoreProcessor::MetastoreProcessor;

 private:
  using Protocol = apache::thrift::protocol::TProtocol;

  bool dispatchCall(Protocol* in, Protocol* out, const std::string& name, int32_t number, void* context) override {
    using apache::thrift::TApplicationException;
    if (name != "get_partitions_by_expr") return MetastoreProcessor::dispatchCall(in, out, name, number, context);
    wire::Metastore_get_partitions_by_expr_args arguments;
    arguments.read(in);
    in->readMessageEnd();
    in->getTransport()->readEnd();
    try {
      wire::Metastore_get_partitions_by_expr_result result;
      iface_->get_partitions_by_expr(result.success, arguments.request);
      result.__isset.success = true;
      out->writeMessageBegin(name, apache::thrift::protocol::T_REPLY, number);
      result.write(out);
    } catch (const apache::thrift::TException&) {
      out->writeMessageBegin(name, apache::thrift::protocol::T_EXCEPTION, number);
      TApplicationException(TApplicationException::UNKNOWN_METHOD, "Skep cannot evaluate this expression").write(out);
    }
    out->writeMessageEnd();
    out->getTransport()->flush();
    return true;
  }
};

}  // namespace

void AnswerCalls(session::State& session, const rpc::Protocol& protocol) {
  Processor processor(std::make_shared<Handler>(session));
  rpc::ServeCalls(processor, protocol);
}

}  // namespace skep::server::metastore
