#pragma once

#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/row_source.h"
#include "engine/table_writer.h"
#include "plan/plan.h"

namespace skep::engine {

/// What the SQL of one statement refers to by number: `skep_rows(0)`, `skep_value(1)`, `skep_call(2, c7)`. So the text
/// that DuckDB parses holds nothing that a user wrote, and four registered functions stand for all of Hive's.
class Bindings {
 public:
  struct Leaf {
    std::vector<plan::Column> columns;
    std::unique_ptr<RowSource> source;
    std::string name;  ///< For a profile.
  };

  using LeafMaker = std::function<Leaf(const plan::Plan&)>;

  /// `make_leaf` is called only while the SQL is being printed.
  explicit Bindings(LeafMaker make_leaf) : make_leaf_(std::move(make_leaf)) {}

  /// `leaf` is a Scan, Values or Transform node.
  size_t AddLeaf(const plan::Plan& leaf);
  /// A Constant, Call or custom AggregateCall. Those that differ only in which columns they read get one number,
  /// so that DuckDB can share their work.
  size_t AddExpr(const plan::ExprPtr& expr);

  size_t leaf_count() const { return leaves_.size(); }
  const Leaf& leaf(size_t number) const { return leaves_.at(number); }
  const plan::Expr& expr(size_t number) const { return *exprs_.at(number); }

  /// Runs our code for DuckDB, which would reduce an exception to its text.
  template <typename Work>
  decltype(auto) Guard(Work work) {
    try {
      return work();
    } catch (...) {
      Remember(std::current_exception());
      throw;
    }
  }
  /// Throws the first exception that passed through Guard, if any.
  void RethrowFailure();

  TableWriter* writer = nullptr;  ///< Takes the rows, if they go to files.
  std::vector<plan::Column> outputs;
  /// Asked to stop at a failure, which DuckDB reports only once no thread is waiting for a script any more.
  std::stop_source scripts{std::nostopstate};

 private:
  void Remember(std::exception_ptr failure);

  LeafMaker make_leaf_;
  std::vector<Leaf> leaves_;
  std::vector<plan::ExprPtr> exprs_;
  std::multimap<std::string, size_t> exprs_by_summary_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace skep::engine
