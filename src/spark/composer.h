#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/properties.h"
#include "types/type.h"

namespace skep::spark {

/// Starts the message of the error that stops Spark at a value for which it cannot give Hive's answer.
inline constexpr std::string_view kDeclinedMark = "Skep declines: ";

/// Puts expressions of Spark's SQL together, for one statement.
class Composer {
 public:
  explicit Composer(const Properties& settings) : settings_(settings) {}

  /// Fills in a pattern, in which these stand for more:
  ///   #0 to #9   An argument. It is computed once, however often it occurs.
  ///   #*         All the arguments.
  ///   #T         `type`.
  ///   #!{why}    Stops Spark, so that the plan runs natively.
  std::string Fill(std::string_view pattern, std::vector<std::string> args, const Type& type = {});
  /// A name for the variable of a lambda.
  std::string NewVariable() { return "v" + std::to_string(++variables_); }
  /// The name under which the statement calls a Java class.
  std::string FunctionOf(const std::string& java_class);

  const Properties& settings() const { return settings_; }
  /// The classes that FunctionOf has named, by those names.
  const std::map<std::string, std::string>& functions() const { return functions_; }

 private:
  const Properties& settings_;
  std::map<std::string, std::string> functions_;
  int variables_ = 0;
};

}  // namespace skep::spark
