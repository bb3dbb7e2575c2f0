#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skep::spark {

/// The share of their tasks that the running jobs have finished whose statement holds `mark`. The Thrift protocol does
/// not tell, so this asks the REST service of Spark's web page, at `jobs_url`. Empty if no such job runs. Throws a
/// UserError if the service does not answer.
std::optional<double> FinishedShare(const std::string& jobs_url, std::string_view mark);

}  // namespace skep::spark
