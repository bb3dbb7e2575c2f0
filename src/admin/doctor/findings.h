#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace skep::admin {

struct Finding {
  enum class Level : uint8_t { kOk, kWarning, kProblem };

  Level level = Level::kOk;
  std::string text;
  std::string fix;
};

/// What one check has found.
struct Findings {
  void Ok(std::string text) { all.push_back({Finding::Level::kOk, std::move(text)}); }
  /// Statements will run, but perhaps not as the user expects.
  void Warn(std::string text, std::string fix) {
    all.push_back({Finding::Level::kWarning, std::move(text), std::move(fix)});
  }
  /// Some statements will fail.
  void Fail(std::string text, std::string fix) {
    all.push_back({Finding::Level::kProblem, std::move(text), std::move(fix)});
  }
  /// Returns false if `work` throws a UserError. That becomes a problem, with its own hint or else with `fix`.
  bool Try(const std::string& fix, const std::function<void()>& work);

  bool has_problem() const;

  std::vector<Finding> all;
};

}  // namespace skep::admin
