#include "session/spark_choice.h"

#include <algorithm>

#include "base/strings.h"
#include "plan/traverse.h"
#include "session/spark_job.h"
#include "spark/connection.h"
#include "spark/declined.h"
#include "spark/writes.h"

namespace skep::session {
namespace {

constexpr std::string_view kThresholdSetting = "skep.spark.min.input.bytes";
constexpr int64_t kDefaultThreshold = 100'000'000'000;

enum class Wish : uint8_t { kNative, kSpark, kAuto };

Wish WishOf(const Properties& settings) {
  const bool is_on_spark = EqualsIgnoreCase(GetText(settings, "hive.execution.engine"), "spark");
  const std::string wish = ToLower(GetText(settings, "skep.engine", is_on_spark ? "spark" : "native"));
  if (wish == "native") return Wish::kNative;
  if (wish == "spark") return Wish::kSpark;
  if (wish == "auto") return Wish::kAuto;
  throw UserError(ErrorCode::kGeneric, "skep.engine must be native, spark or auto, not `{}`", wish);
}

/// Why `auto` keeps the plan here; empty if it does not.
std::string WhyTooSmall(const plan::PlanPtr& plan, const Properties& settings) {
  if (WishOf(settings) != Wish::kAuto) return "";
  const uint64_t bytes = plan::InputBytes(plan);
  const int64_t threshold = GetInteger(settings, kThresholdSetting, kDefaultThreshold);
  if (std::cmp_greater_equal(bytes, threshold)) return "";
  return fmt::format("it reads {} bytes, and {} is {}", bytes, kThresholdSetting, threshold);
}

/// `plan` with the part that is Spark's replaced. That is all of it but the numbering and sorting of buckets, which
/// the native writer fills in any case.
plan::PlanPtr ReplaceSparksPart(const plan::PlanPtr& plan, bool is_bucketed,
                                const std::function<plan::PlanPtr(const plan::PlanPtr&)>& replace) {
  if (!is_bucketed) return replace(plan);
  const auto* project = plan->As<plan::Project>();
  const bool numbers_buckets = project != nullptr && project->outputs.back().expr->As<plan::ColumnRef>() == nullptr;
  return plan::MapInputs(
      plan, [&](const plan::PlanPtr& input) { return ReplaceSparksPart(input, !numbers_buckets, replace); });
}

void RequireWorkForSpark(const plan::PlanPtr& plan, const Properties& settings) {
  if (GetText(settings, spark::kUrlSetting).empty()) throw spark::Declined("{} names no Spark", spark::kUrlSetting);
  bool reads_table = false;
  plan::ForEachNode(plan, [&](const plan::Plan& node) { reads_table |= node.As<plan::Scan>() != nullptr; });
  if (!reads_table) throw spark::Declined("the statement reads no table");
}

SparkOutcome Offer(const plan::PlanPtr& plan, Execution& execution, const std::function<SparkOutcome()>& run) {
  const Properties& settings = execution.settings();
  if (WishOf(settings) == Wish::kNative || !WhyTooSmall(plan, settings).empty()) return {plan};
  try {
    RequireWorkForSpark(plan, settings);
    SparkOutcome outcome = run();
    execution.listener().Notice("Ran on Spark");
    return outcome;
  } catch (const spark::Declined& declined) {
    execution.listener().Notice(fmt::format("Running natively: {}", declined.what()));
    return {plan};
  }
}

}  // namespace

plan::PlanPtr OfferToSpark(const plan::PlanPtr& plan, Execution& execution) {
  return Offer(plan, execution, [&] { return SparkOutcome{SparkJob(plan, execution).ComputeRows(false)}; }).rest;
}

SparkOutcome OfferToSpark(const plan::PlanPtr& plan, const std::string& destination, const engine::WriteTarget& target,
                          Execution& execution) {
  return Offer(plan, execution, [&]() -> SparkOutcome {
    // A sorted plan is written as one file.
    if (spark::CanWrite(target) && !plan::IsSorted(*plan)) {
      SparkJob job(plan, execution, spark::ColumnNames(target));
      if (job.Reaches(destination)) return {.written = job.WriteFiles(destination, target)};
    }
    return {ReplaceSparksPart(plan, target.bucket_count > 0, [&](const plan::PlanPtr& part) {
      return SparkJob(part, execution).ComputeRows(plan::IsSorted(*part));
    })};
  });
}

std::vector<std::string> ExplainEngine(const plan::PlanPtr& plan, bool is_bucketed, Execution& execution) {
  const Properties& settings = execution.settings();
  if (WishOf(settings) == Wish::kNative) return {};
  try {
    if (const std::string reason = WhyTooSmall(plan, settings); !reason.empty()) throw spark::Declined("{}", reason);
    RequireWorkForSpark(plan, settings);
    std::vector<std::string> lines{"Engine: Spark"};
    ReplaceSparksPart(plan, is_bucketed, [&](const plan::PlanPtr& part) {
      lines.push_back("  " + SparkJob(part, execution).sql());
      return part;
    });
    return lines;
  } catch (const spark::Declined& declined) {
    return {fmt::format("Engine: native, because {}", declined.what())};
  }
}

}  // namespace skep::session
