#include "rpc/hive_client.h"

#include <algorithm>
#include <thread>

#include "rpc/generated/HiveServer2.h"
#include "rpc/hive_transport.h"

namespace skep::rpc {
namespace {

using Stub = hs2::HiveServer2Client;

constexpr int32_t kVersion = 7;  // Version 8, which Hive 1.2 and every Spark know.
constexpr int64_t kRowsOfFetch = 10'000;
constexpr size_t kLongestMessage = size_t{1} << 30;

void Check(const hs2::Status& status) {
  if (status.code == hs2::SUCCESS || status.code == hs2::SUCCESS_WITH_INFO) return;
  throw RemoteError(status.message, status.sql_state, status.error_code);
}

/// Hive refuses an empty name or password, so JDBC sends this in their place.
Credentials CredentialsOf(const HiveUrl& url) {
  const auto option = [&](std::string_view key) {
    const std::string_view value = GetText(url.options, key);
    return std::string(value.empty() ? "anonymous" : value);
  };
  return {option("user"), option("password")};
}

template <typename Visit>
auto VisitColumn(const hs2::Column& column, Visit visit) {
  if (column.__isset.strings) return visit(column.strings);
  if (column.__isset.ints) return visit(column.ints);
  if (column.__isset.bigints) return visit(column.bigints);
  if (column.__isset.doubles) return visit(column.doubles);
  if (column.__isset.bools) return visit(column.bools);
  if (column.__isset.tinyints) return visit(column.tinyints);
  return column.__isset.smallints ? visit(column.smallints) : visit(column.binaries);
}

}  // namespace

class HiveClient::Link {
 public:
  explicit Link(const HiveUrl& url)
      : transport_(OpenHiveTransport(url, CredentialsOf(url))),
        stub_(MakeProtocol(*transport_.stream, transport_.framing, kLongestMessage)) {
    hs2::OpenSessionRequest request;
    request.version = kVersion;
    request.__set_user(CredentialsOf(url).user);
    request.__set_password(CredentialsOf(url).password);
    request.__set_configuration({{"use:database", url.database.empty() ? "default" : url.database}});
    for (const auto& [key, value] : url.settings) request.configuration["set:hiveconf:" + key] = value;
    for (const auto& [name, value] : url.variables) request.configuration["set:hivevar:" + name] = value;
    session_ = Call(&Stub::OpenSession, request).session;
  }

  ~Link() { Tidy(&Stub::CloseSession, OfSession<hs2::SessionRequest>()); }

  template <typename Request>
  Request OfSession() const {
    Request request;
    request.session = session_;
    return request;
  }

  template <typename Reply, typename Request>
  Reply Call(void (Stub::*method)(Reply&, const Request&), const Request& request) {
    Reply reply;
    try {
      (stub_.*method)(reply, request);
    } catch (const apache::thrift::TException& error) {
      throw ConnectionError("the server's answer is not HiveServer2's: {}", error.what());
    }
    Check(reply.status);
    return reply;
  }

  /// Sees an operation through, and closes it.
  void Follow(const hs2::OperationHandle& operation, const StatementObserver& observer) {
    hs2::OperationRequest request;
    request.operation = operation;
    try {
      if (Await(request, observer)) FetchAll(request, observer);
    } catch (...) {
      Tidy(&Stub::CloseOperation, request);
      throw;
    }
    Tidy(&Stub::CloseOperation, request);
  }

 private:
  /// A failure to close must not hide how the statement ended. The server tidies up when the connection does.
  template <typename Request>
  void Tidy(void (Stub::*method)(hs2::StatusReply&, const Request&), const Request& request) {
    try {
      Call(method, request);
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  /// Returns whether there is a result.
  bool Await(const hs2::OperationRequest& operation, const StatementObserver& observer) {
    hs2::StateRequest request;
    request.operation = operation.operation;
    request.__set_wants_progress(observer.on_progress != nullptr);
    constexpr int kMostSilentFailures = 50;
    int silent_failures = 0;
    for (bool is_first = true;; is_first = false) {
      // Servers hold this call for a while, but need not.
      if (!is_first) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      if (observer.should_cancel && observer.should_cancel()) Call(&Stub::CancelOperation, operation);
      const hs2::StateReply reply = Call(&Stub::GetOperationStatus, request);
      PassOnLog(operation, observer);
      if (reply.state == hs2::FINISHED)
        return reply.__isset.has_result ? reply.has_result : request.operation.has_result;
      // Spark marks a statement as failed a moment before it records why.
      if (reply.state == hs2::FAILED && reply.message.empty() && ++silent_failures < kMostSilentFailures) continue;
      if (reply.state == hs2::FAILED) throw RemoteError(reply.message, reply.sql_state, reply.error_code);
      if (reply.state == hs2::TIMED_OUT) throw RemoteError("the statement timed out", "HYT00", 0);
      if (reply.state != hs2::INITIALIZED && reply.state != hs2::PENDING && reply.state != hs2::RUNNING) {
        throw RemoteError("the statement was cancelled", "01000", 0);
      }
      if (observer.on_progress && reply.__isset.progress && reply.progress.state == hs2::IN_PROGRESS) {
        observer.on_progress(reply.progress.fraction);
      }
    }
  }

  std::vector<hs2::Column> Fetch(const hs2::OperationRequest& operation, int16_t source) {
    hs2::FetchRequest request;
    request.operation = operation.operation;
    request.max_rows = kRowsOfFetch;
    request.__set_source(source);
    return Call(&Stub::FetchResults, request).rows.columns;
  }

  void PassOnLog(const hs2::OperationRequest& operation, const StatementObserver& observer) {
    if (!observer.on_log) return;
    try {
      for (const hs2::Column& column : Fetch(operation, 1)) {
        for (const std::string& line : column.strings.values) observer.on_log(line);
      }
    } catch (const RemoteError&) {  // NOLINT(bugprone-empty-catch): Hive may be set to keep no logs.
    }
  }

  void FetchAll(const hs2::OperationRequest& operation, const StatementObserver& observer) {
    const hs2::Schema schema = Call(&Stub::GetResultSetMetadata, operation).schema;
    if (observer.on_schema) observer.on_schema(schema);
    while (observer.on_rows) {
      if (observer.should_cancel && observer.should_cancel())
        throw RemoteError("the statement was cancelled", "01000", 0);
      const std::vector<hs2::Column> columns = Fetch(operation, 0);
      const size_t rows = columns.empty() ? 0 : CountRows(columns.front());
      if (rows == 0) break;
      if (columns.size() != schema.columns.size() ||
          std::ranges::any_of(columns, [&](const hs2::Column& column) { return CountRows(column) != rows; })) {
        throw ConnectionError("the server sent rows that do not fit their columns");
      }
      observer.on_rows(columns, rows);
    }
    PassOnLog(operation, observer);
  }

  HiveTransport transport_;
  Stub stub_;
  hs2::SessionHandle session_;
};

HiveClient::HiveClient(const HiveUrl& url) : link_(std::make_unique<Link>(url)) {}

HiveClient::~HiveClient() = default;

std::string HiveClient::DescribeServer() {
  constexpr int32_t kProductName = 17;
  constexpr int32_t kProductVersion = 18;
  const auto ask = [&](int32_t key) {
    auto request = link_->OfSession<hs2::InfoRequest>();
    request.key = key;
    return link_->Call(&Stub::GetInfo, request).value.text;
  };
  return fmt::format("{} (version {})", ask(kProductName), ask(kProductVersion));
}

void HiveClient::Execute(const std::string& statement, const StatementObserver& observer) {
  auto request = link_->OfSession<hs2::ExecuteRequest>();
  request.statement = statement;
  request.__set_is_asynchronous(true);
  link_->Follow(link_->Call(&Stub::ExecuteStatement, request).operation, observer);
}

void HiveClient::ListTables(const std::string& database, const std::string& table, const StatementObserver& observer) {
  auto request = link_->OfSession<hs2::TablesRequest>();
  request.__set_database(database);
  request.__set_name(table);
  link_->Follow(link_->Call(&Stub::GetTables, request).operation, observer);
}

void HiveClient::ListColumns(const std::string& database, const std::string& table, const StatementObserver& observer) {
  auto request = link_->OfSession<hs2::NamesRequest>();
  request.__set_database(database);
  request.__set_name(table);
  link_->Follow(link_->Call(&Stub::GetColumns, request).operation, observer);
}

void HiveClient::ListPrimaryKeys(const std::string& database, const std::string& table,
                                 const StatementObserver& observer) {
  auto request = link_->OfSession<hs2::NamesRequest>();
  request.__set_database(database);
  request.__set_name(table);
  link_->Follow(link_->Call(&Stub::GetPrimaryKeys, request).operation, observer);
}

size_t CountRows(const hs2::Column& column) {
  return VisitColumn(column, [](const auto& typed) { return typed.values.size(); });
}

bool IsNull(const hs2::Column& column, size_t row) {
  // Hive leaves out the bytes after the last NULL.
  return VisitColumn(column, [&](const auto& typed) {
    return row / 8 < typed.nulls.size() && ((typed.nulls[row / 8] >> (row % 8)) & 1) != 0;
  });
}

}  // namespace skep::rpc
