#include "session/spark_job.h"

#include <algorithm>

#include "base/random.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "functions/functions.h"
#include "plan/traverse.h"
#include "session/results.h"
#include "session/storage_format.h"
#include "session/tables.h"
#include "spark/connection.h"
#include "spark/declined.h"
#include "spark/literals.h"
#include "spark/orc_types.h"
#include "spark/writes.h"
#include "types/hbase_rules.h"

namespace skep::session {
namespace {

using plan::ScanColumn;

/// Spark takes the files that lie directly in a folder, and reads the folder's name as a pattern.
void RequireFlat(const plan::ScanPart& part, const std::string& location) {
  const auto lies_in_it = [&](const plan::DataFile& file) { return fs::Parent(file.path) == location; };
  if (!std::ranges::all_of(part.files, lies_in_it) || location.find_first_of("*?[{\\") != std::string::npos) {
    throw spark::Declined("Spark would not find the same files in {}", fs::DisplayPath(location));
  }
}

/// A plan that counts the values of each doubtful column, and adds up all but decimals; null if there is none.
plan::PlanPtr TotalsOfDoubtful(plan::Scan scan, const analyze::Context& context) {
  std::erase_if(scan.columns, [&](const ScanColumn& read) {
    const auto is_doubtful = [&](const plan::ScanPart& part) {
      return !part.files.empty() && spark::HoldsDoubtful(read.column.type, *part.layout);
    };
    return read.source != ScanColumn::Source::kData || std::ranges::none_of(*scan.parts, is_doubtful);
  });
  if (scan.columns.empty()) return nullptr;
  plan::Aggregate totals{.input = plan::MakePlan(scan)};
  const auto add = [&](plan::AggregateKind kind, const std::string& name, const Type& type, plan::ExprPtr arg) {
    totals.aggregates.push_back(
        {context.columns.New(name, type), MakeExpr(type, plan::AggregateCall{kind, name}, {std::move(arg)})});
  };
  for (const ScanColumn& read : scan.columns) {
    add(plan::AggregateKind::kCount, "count", TypeKind::kBigint, Ref(read.column));
    if (read.column.type.kind() == TypeKind::kDecimal) continue;
    const Type number = read.column.type == TypeKind::kDate ? TypeKind::kInt : Type::Decimal(28, 0);
    add(plan::AggregateKind::kSum, "sum", Type::Decimal(Type::kMaxPrecision, 0),
        read.column.type == TypeKind::kBinary
            ? functions::Resolve("crc32", {Ref(read.column)}, context.environment)
            : plan::MakeExpr(number, plan::Operator::kReinterpret, {Ref(read.column)}));
  }
  return plan::MakePlan(std::move(totals));
}

}  // namespace

SparkJob::SparkJob(plan::PlanPtr plan, Execution& execution, std::vector<std::string> names)
    : plan_(std::move(plan)),
      execution_(execution),
      locations_(execution.session().home, execution.settings()),
      names_(std::move(names)) {
  while (names_.size() < plan_->columns.size()) names_.push_back(fmt::format("_c{}", names_.size()));
  query_ = spark::SparkSql(
      *plan_, names_,
      {.settings = execution.settings(),
       .table_of = [this](const plan::Scan& scan) { return TableOf(scan); },
       .is_table_function = [&](std::string_view name) { return execution.java_functions().IsTableFunction(name); }});
}

spark::Table SparkJob::TableOf(const plan::Scan& scan) const {
  State& session = execution_.session();
  const std::optional<catalog::Table> table = session.visible_catalog.IsTemporary({scan.database, scan.table})
                                                  ? std::nullopt
                                                  : session.catalog->FindTable(scan.database, scan.table);
  if (!table) throw spark::Declined("Spark cannot see a temporary table");
  if (IsInHBase(table->properties)) throw spark::Declined("Spark cannot read a table in HBase");

  std::map<std::string, const plan::ScanPart*> parts;
  std::vector<std::string> names;
  for (const plan::ScanPart& part : *scan.parts) parts[names.emplace_back(part.name)] = &part;
  if (table->partition_keys.empty()) {
    RequireFlat(scan.parts->front(), table->storage.location);
  } else {
    for (const catalog::Partition& partition : session.catalog->PartitionsNamed(*table, names)) {
      RequireFlat(*parts.at(PartitionNameOf(*table, partition.values)), partition.storage.location);
    }
  }
  return {.name = spark::Identifier(table->database) + '.' + spark::Identifier(table->name),
          .location = locations_.ToUri(table->storage.location),
          .partition_keys = catalog::FieldsOf(table->partition_keys),
          .layout = catalog::LayoutOf(*table, table->storage, execution_.settings())};
}

/// Executors on other machines can share only a remote file system with us.
std::string SparkJob::ScratchFolder() const {
  const Properties& settings = execution_.settings();
  std::string folder = fs::ResolvePath(GetText(settings, "hive.exec.scratchdir", "/tmp/hive"), settings);
  const auto remote = std::ranges::find_if(query_.tables, fs::IsRemote, &spark::Table::location);
  if (fs::IsRemote(folder) || remote == query_.tables.end()) return folder;
  return fmt::format("{}{}", fs::RootOf(remote->location), fs::WithoutScheme(folder));
}

/// Spark keeps a jar for as long as it runs, so it gets a copy that stays, named for its contents.
void SparkJob::SendJars() {
  fs::FileSystem& files = execution_.files();
  State& session = execution_.session();
  for (const std::string& jar : session.class_path.Paths(session)) {
    if (!files.Stat(jar)) continue;  // Skep has some of Hive's jars built in.
    const plan::ExprPtr contents = plan::MakeConstant(TypeKind::kBinary, Value(fs::ReadFile(files, jar)));
    const Value digest = *functions::Resolve("md5", {contents}, execution_.analysis().environment)->constant();
    const std::string name(fs::BaseName(jar));
    const std::string copy = fs::Join(ScratchFolder(), fmt::format("skep-jars/{}-{}", digest.bytes(), name));
    if (!files.Stat(copy)) {
      const std::string draft = fs::Join(execution_.transaction().StageAtTarget(copy), name);
      files.Copy(jar, draft);
      files.MakeFolders(fs::Parent(copy));
      files.Rename(draft, copy);
    }
    session.spark->AddJar(name, locations_.ToUri(copy));
  }
}

void SparkJob::CompareDoubtful(const plan::Scan& scan) {
  const plan::PlanPtr totals = TotalsOfDoubtful(scan, execution_.analysis());
  if (!totals) return;
  CollectedRows theirs;
  CollectedRows ours;
  execution_.session().engine->Query(SparkJob(totals, execution_).Run(false), theirs);
  execution_.session().engine->Query(totals, ours);
  if (theirs.rows != ours.rows) {
    throw spark::Declined("Spark reads other values from {}.{}, as when times have nanoseconds", scan.database,
                          scan.table);
  }
}

void SparkJob::Prepare() {
  if (query_.calls_users_java) SendJars();
  plan::ForEachNode(plan_, [&](const plan::Plan& node) {
    const auto* scan = node.As<plan::Scan>();
    if (scan == nullptr) return;
    spark::CheckOrcTypes(*scan, execution_.files());
    if (GetBool(execution_.settings(), "skep.spark.check.values", true)) CompareDoubtful(*scan);
  });
}

bool SparkJob::Reaches(const std::string& folder) {
  return fs::IsRemote(folder) || execution_.session().spark->IsOneProcess();
}

std::vector<engine::WrittenPartition> SparkJob::WriteFiles(const std::string& destination,
                                                           const engine::WriteTarget& target) {
  Prepare();
  execution_.session().spark->Prepare(query_);
  const std::string folder = NewFolder(destination);
  return spark::WriteFiles(query_.sql, target, {folder, locations_.ToUri(folder)}, execution_.files(),
                           *execution_.session().spark);
}

plan::PlanPtr SparkJob::ComputeRows(bool as_sorted) {
  if (!Reaches(ScratchFolder()))
    throw spark::Declined("a cluster cannot write to hive.exec.scratchdir on this machine");
  Prepare();
  return Run(as_sorted);
}

/// Spark makes the folder itself. Its name tells the statement's jobs from all others.
std::string SparkJob::NewFolder(const std::string& near) {
  return fs::Join(execution_.transaction().StageAtTarget(near), RandomToken(8));
}

plan::PlanPtr SparkJob::Run(bool as_sorted) {
  spark::Connection& connection = *execution_.session().spark;
  connection.Prepare(query_);
  const std::string folder = NewFolder(ScratchFolder());
  connection.Run(spark::InsertDirectory(locations_.ToUri(folder), "parquet OPTIONS (compression 'snappy')", query_.sql),
                 std::string(fs::BaseName(folder)));

  // Spark numbers its files in the order of their rows, and writes one even for no rows.
  plan::ScanPart part;
  for (const fs::FileInfo& file : fs::ListDataFiles(execution_.files(), folder))
    part.files.push_back({file.path, file.size});
  std::ranges::stable_sort(part.files, {}, [](const plan::DataFile& file) { return file.path.size(); });
  if (part.files.empty()) {
    throw UserError(ErrorCode::kQueryFailed, "what Spark wrote is not in {}", locations_.ToUri(folder))
        .WithHint("set hive.exec.scratchdir to a folder that both Skep and Spark can reach");
  }

  const Properties& settings = execution_.settings();
  FileLayout layout = catalog::LayoutOf({}, StorageNamed("parquet", settings), settings);
  plan::Scan scan{.database = "spark", .table = "result"};
  std::vector<plan::Assignment> outputs;
  for (const plan::Column& column : plan_->columns) {
    if (column.type == TypeKind::kVoid) {
      outputs.push_back({column, plan::MakeConstant(column.type, {})});
      continue;
    }
    const plan::Column written = execution_.analysis().columns.New(column.name, spark::ExchangedType(column.type));
    scan.columns.push_back({.column = written, .index = layout.columns.size()});
    layout.columns.push_back({names_[outputs.size()], written.type});
    outputs.push_back({column, written.type == column.type
                                   ? Ref(written)
                                   : MakeExpr(column.type, plan::Operator::kReinterpret, {Ref(written)})});
  }
  part.layout = std::make_shared<const FileLayout>(std::move(layout));
  scan.parts = std::make_shared<const std::vector<plan::ScanPart>>(1, std::move(part));
  const plan::Column ordinal = execution_.analysis().columns.New("ordinal", TypeKind::kBigint);
  if (as_sorted) scan.columns.push_back({ordinal, ScanColumn::Source::kRowOrder});
  plan::PlanPtr rows = plan::MakePlan(std::move(scan));
  if (as_sorted) rows = plan::MakePlan(plan::Sort{rows, {{Ref(ordinal)}}});
  return plan::MakePlan(plan::Project{rows, std::move(outputs)});
}

}  // namespace skep::session
