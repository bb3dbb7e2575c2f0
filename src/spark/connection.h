#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/properties.h"
#include "spark/spark_sql.h"

namespace skep::rpc {
class HiveClient;
}

namespace skep::spark {

inline constexpr std::string_view kUrlSetting = "skep.spark.url";

/// One session on a Spark Thrift Server, set to follow Hive's rules. It opens on first use, and declines if no Spark
/// answers.
class Connection {
 public:
  /// `settings` gives the address, and the `spark.sql.*` keys that tune Spark.
  Connection(const Properties& settings, std::string user, const std::atomic<bool>& is_cancelled);
  ~Connection();

  /// Whether Spark has no executors but in its server, as with `--master local`.
  bool IsOneProcess();
  /// Makes sure that Spark's tables are Skep's, and defines the functions.
  void Prepare(const Query& query);
  /// `uri` must never change its contents. Declines if Spark has loaded another jar of the same `name`.
  void AddJar(const std::string& name, const std::string& uri);
  /// Declines if Spark refuses the statement, cannot read a table or meets a value that needs the native engine. Any
  /// other failure is a UserError. `mark` is a part of `statement` that tells its jobs from all others.
  void Run(const std::string& statement, const std::string& mark);

  /// The share of its tasks that the running statement has finished. Any thread may ask.
  std::optional<double> Progress() const;

 private:
  using Rows = std::vector<std::vector<std::string>>;

  void Open();
  /// Gives the result's columns of text.
  Rows Execute(const std::string& statement, const std::function<void()>& while_running = {});
  void CheckTable(const Table& table);

  const Properties& settings_;
  std::string user_;
  const std::atomic<bool>& is_cancelled_;
  std::unique_ptr<rpc::HiveClient> client_;
  Properties opened_with_;
  std::string jobs_url_;  ///< Empty if Spark has no web page.
  std::map<std::string, std::string> functions_;
  std::map<std::string, std::string> checked_tables_;
  bool is_one_process_ = false;
  bool calls_users_java_ = false;  ///< Of the query that was prepared last.
  std::atomic<double> progress_ = -1;
};

}  // namespace skep::spark
