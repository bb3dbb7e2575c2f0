#include "spark/connection.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/percent.h"
#include "base/strings.h"
#include "engine/engine.h"
#include "net/http.h"
#include "rpc/hive_client.h"
#include "rpc/socket.h"
#include "spark/declined.h"
#include "spark/literals.h"
#include "spark/progress.h"
#include "types/text.h"

namespace skep::spark {
namespace {

/// What the printed SQL relies on. These win over the server's own settings, and over the user's.
Properties HiveRules() {
  return {{"hive.server2.long.polling.timeout", "200ms"},
          {"mapreduce.fileoutputcommitter.marksuccessfuljobs", "false"},
          {"spark.sql.ansi.doubleQuotedIdentifiers", "false"},
          {"spark.sql.ansi.enabled", "false"},
          {"spark.sql.caseSensitive", "false"},
          {"spark.sql.decimalOperations.allowPrecisionLoss", "true"},
          {"spark.sql.files.ignoreCorruptFiles", "false"},
          {"spark.sql.files.ignoreMissingFiles", "false"},
          {"spark.sql.groupByOrdinal", "true"},
          {"spark.sql.hive.convertMetastoreOrc", "true"},
          {"spark.sql.hive.convertMetastoreParquet", "true"},
          {"spark.sql.icu.caseMappings.enabled", "false"},
          {"spark.sql.legacy.timeParserPolicy", "LEGACY"},
          {"spark.sql.mapKeyDedupPolicy", "LAST_WIN"},
          {"spark.sql.orc.impl", "native"},
          {"spark.sql.orderByOrdinal", "false"},
          {"spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED"},
          {"spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"},
          {"spark.sql.parquet.int96RebaseModeInRead", "CORRECTED"},
          {"spark.sql.parquet.writeLegacyFormat", "true"},
          {"spark.sql.parser.escapedStringLiterals", "false"},
          {"spark.sql.session.timeZone", "UTC"},
          {"spark.sql.sources.partitionColumnTypeInference.enabled", "false"},
          {"spark.sql.timestampType", "TIMESTAMP_LTZ"},
          {"spark.sql.variable.substitute", "true"}};
}

/// Signs in an error that Spark cannot do the job, rather than that the job is faulty or the cluster has failed.
constexpr std::array kSignsOfInability = {
    "AnalysisException", "ParseException",         "UnsupportedOperationException",
    "SerDeException",    "ClassNotFoundException", "NoClassDefFoundError",
    "NoSuchMethodError", "ClassCastException",     "NULL_MAP_KEY",
    "FAILED_READ_FILE",  "INTERNAL_ERROR",         "UNSUPPORTED_"};

/// Spark's message is a chain of causes with their stack traces. This is the line of the last.
std::string RootCause(std::string_view message) {
  constexpr size_t kLongest = 400;
  constexpr std::string_view kCause = "Caused by: ";
  if (const size_t last = message.rfind(kCause); last != std::string_view::npos)
    message.remove_prefix(last + kCause.size());
  return std::string(Trim(message.substr(0, std::min(message.find('\n', message.find(": ") + 3), kLongest))));
}

[[noreturn]] void Rethrow(const rpc::RemoteError& error, bool calls_users_java) {
  const std::string_view message = error.what();
  if (error.sql_state() == "01000") throw Cancelled();
  // A message that quotes the statement has the mark too, but inside quotes.
  for (size_t mark = message.find(kDeclinedMark); mark != std::string_view::npos;
       mark = message.find(kDeclinedMark, mark + 1)) {
    if (mark == 0 || message[mark - 1] != ' ' || message.substr(0, mark).ends_with("errorMessage, ")) continue;
    const std::string_view reason = message.substr(mark + kDeclinedMark.size());
    throw Declined("{}", reason.substr(0, reason.find(';')));
  }
  const auto shows = [&](std::string_view sign) { return message.find(sign) != std::string_view::npos; };
  // Where Hive's own function fails, ours either says why or has an answer.
  if (std::ranges::any_of(kSignsOfInability, shows) || (!calls_users_java && shows("FAILED_EXECUTE_UDF"))) {
    throw Declined("Spark refused it: {}", RootCause(message));
  }
  throw UserError(ErrorCode::kQueryFailed, "Spark failed: {}", RootCause(message));
}

/// Spark may have been restarted, or have closed an idle session.
bool StillAnswers(rpc::HiveClient& client) {
  try {
    client.DescribeServer();
    return true;
  } catch (const UserError&) {
    return false;
  }
}

}  // namespace

Connection::Connection(const Properties& settings, std::string user, const std::atomic<bool>& is_cancelled)
    : settings_(settings), user_(std::move(user)), is_cancelled_(is_cancelled) {}

Connection::~Connection() = default;

void Connection::Open() {
  Properties wanted = HiveRules();
  for (const auto& [key, value] : settings_) {
    // Spark refuses the keys that a running server cannot change, and scripts for Hive on Spark are full of those.
    if (key.starts_with("spark.sql.") || key == kUrlSetting) wanted.emplace(key, value);
  }
  if (client_ && wanted == opened_with_ && StillAnswers(*client_)) return;
  client_.reset();
  functions_.clear();
  checked_tables_.clear();
  opened_with_ = wanted;

  rpc::HiveUrl url = rpc::HiveUrl::Parse(wanted.extract(std::string(kUrlSetting)).mapped());
  url.options.emplace("user", user_);
  wanted.merge(url.settings);
  url.settings = std::move(wanted);
  try {
    client_ = std::make_unique<rpc::HiveClient>(url);
  } catch (const rpc::ConnectionError& error) {
    throw Declined("Spark does not answer: {}", error.what());
  }
  const auto facts =
      Execute("VALUES ('${spark.ui.enabled}', '${spark.ui.port}', '${spark.app.id}', '${spark.master}')").at(0);
  is_one_process_ = facts.at(3) == "local" || facts.at(3).starts_with("local[");
  constexpr int kDefaultPort = 4040;
  jobs_url_ = facts.at(0) == "false"
                  ? ""
                  : fmt::format("http://{}:{}/api/v1/applications/{}/jobs", url.host,
                                ParseBigint(facts.at(1)).value_or(kDefaultPort), net::UrlEncode(facts.at(2)));
}

Connection::Rows Connection::Execute(const std::string& statement, const std::function<void()>& while_running) {
  Rows rows;
  const auto keep = [&](const std::vector<rpc::hs2::Column>& columns, size_t count) {
    for (size_t row = 0; row < count; ++row) {
      rows.emplace_back();
      for (const auto& column : columns)
        rows.back().push_back(column.__isset.strings ? column.strings.values[row] : "");
    }
  };
  const auto should_cancel = [&] {
    if (while_running) while_running();
    return is_cancelled_.load();
  };
  try {
    client_->Execute(statement, {.should_cancel = should_cancel, .on_rows = keep});
  } catch (const rpc::RemoteError& error) {
    Rethrow(error, calls_users_java_);
  } catch (const rpc::ConnectionError& error) {
    client_.reset();
    throw UserError(ErrorCode::kQueryFailed, "lost the connection to Spark: {}", error.what());
  }
  return rows;
}

/// A Spark that uses another metastore may have another table of the same name.
void Connection::CheckTable(const Table& table) {
  std::string identity = table.location;
  for (const Field& column : table.layout.columns) identity += ' ' + column.name + ' ' + column.type.ToString();
  if (checked_tables_[table.name] == identity) return;

  Properties described;
  for (const std::vector<std::string>& row : Execute("DESCRIBE EXTENDED " + table.name))
    described[row.at(0)] = row.at(1);
  const std::string location(GetText(described, "Location"));
  const auto path_of = [](const std::string& uri) {
    const std::string path = PercentDecode(uri, Plus::kItself);
    return path.starts_with("file:") ? path.substr(path.find_first_not_of('/', 5)) : path;
  };
  if (path_of(location) != path_of(table.location) && location != table.location) {
    throw Declined("Spark's {} lies at {}, not at {}; give Spark the metastore of `skep serve`", table.name, location,
                   table.location);
  }
  for (const Field& column : table.layout.columns) {
    if (!EqualsIgnoreCase(GetText(described, column.name), column.type.ToString()) &&
        column.type.kind() != TypeKind::kUnion) {
      throw Declined("Spark's {} has another type for the column {}", table.name, column.name);
    }
  }
  const bool has_own_separator = table.layout.properties.contains("collection.delim") && !HasSparkReader(table.layout);
  if (has_own_separator &&
      GetText(described, "Storage Properties").find("colelction.delim") == std::string_view::npos) {
    throw Declined("Spark ignores COLLECTION ITEMS TERMINATED BY, unless it has the metastore of `skep serve`");
  }
  checked_tables_[table.name] = std::move(identity);
}

bool Connection::IsOneProcess() {
  Open();
  return is_one_process_;
}

void Connection::Prepare(const Query& query) {
  Open();
  calls_users_java_ = query.calls_users_java;
  for (const Table& table : query.tables) {
    if (HasSparkReader(table.layout)) Execute("REFRESH TABLE " + table.name);
    CheckTable(table);
  }
  for (const auto& [name, java_class] : query.functions) {
    if (functions_[name] == java_class) continue;
    Execute(fmt::format("CREATE OR REPLACE TEMPORARY FUNCTION {} AS {}", name, Quoted(java_class)));
    functions_[name] = java_class;
  }
}

void Connection::AddJar(const std::string& name, const std::string& uri) {
  Open();
  const std::string file = uri.substr(uri.rfind('/'));
  for (const std::vector<std::string>& row : Execute("LIST JARS")) {
    const std::string listed = PercentDecode(row.at(0), Plus::kItself);
    if (listed.ends_with(file)) return;
    // Java never loads a class a second time.
    if (listed.ends_with('-' + name)) throw Declined("Spark has loaded another {}, until it is restarted", name);
  }
  Execute("ADD JAR " + Quoted(uri));
}

void Connection::Run(const std::string& statement, const std::string& mark) {
  const absl::Cleanup end_progress = [&] { progress_ = -1; };
  constexpr auto kInterval = std::chrono::seconds(1);
  auto asked = std::chrono::steady_clock::now();
  Execute(statement, [&] {
    if (jobs_url_.empty() || std::chrono::steady_clock::now() < asked + kInterval) return;
    try {
      progress_ = FinishedShare(jobs_url_, mark).value_or(progress_);
    } catch (const UserError&) {
      jobs_url_.clear();  // The statement can do without.
    }
    asked = std::chrono::steady_clock::now();
  });
}

std::optional<double> Connection::Progress() const {
  const double progress = progress_;
  return progress < 0 ? std::nullopt : std::optional(progress);
}

}  // namespace skep::spark
