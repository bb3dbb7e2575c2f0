#include "admin/doctor/findings.h"

#include <algorithm>

#include "base/error.h"

namespace skep::admin {

bool Findings::Try(const std::string& fix, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const UserError& error) {
    Fail(error.what(), error.hint().empty() ? fix : error.hint());
    return false;
  }
}

bool Findings::has_problem() const { return std::ranges::count(all, Finding::Level::kProblem, &Finding::level) > 0; }

}  // namespace skep::admin
