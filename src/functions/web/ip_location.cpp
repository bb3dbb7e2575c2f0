#include <absl/container/flat_hash_map.h>

#include "functions/arguments.h"
#include "functions/web/ip_database.h"

namespace skep::functions {
namespace {

constexpr std::string_view kFileSetting = "skep.ip.database";

class LocationKernel final : public Kernel {
 public:
  LocationKernel(std::shared_ptr<const IpDatabase> database, std::string language)
      : database_(std::move(database)), language_(std::move(language)) {}

  void Run(std::span<const ColumnView> args, size_t rows, ColumnWriter& out) override {
    std::vector<ColumnWriter> fields;
    for (size_t i = 0; i < out.type().fields().size(); ++i) fields.push_back(out.Child(i));
    for (size_t row = 0; row < rows; ++row) {
      const auto record = args[0].IsNull(row) ? std::nullopt : database_->Find(args[0].Get<std::string_view>(row));
      if (!record) {
        out.SetNull(row);
        continue;
      }
      const Location& location = Known(*record);
      auto field = fields.begin();
      const auto store = [&](const auto& values) {
        for (const auto& value : values) value ? field++->Set(row, *value) : field++->SetNull(row);
      };
      store(location.names);
      store(location.coordinates);
    }
  }

 private:
  /// Decoding a record takes much longer than finding it, and many networks share one.
  const Location& Known(uint32_t record) {
    constexpr size_t kMostRecords = 200'000;
    if (const auto known = known_.find(record); known != known_.end()) return known->second;
    if (known_.size() == kMostRecords) known_.clear();
    return known_.emplace(record, database_->Read(record, language_)).first->second;
  }

  std::shared_ptr<const IpDatabase> database_;
  std::string language_;
  absl::flat_hash_map<uint32_t, Location> known_;
};

/// Argument `i`, or else a setting.
std::string_view Option(Call& call, size_t i, std::string_view setting) {
  if (i >= call.size()) return GetText(call.environment().settings, setting);
  TakeText(call, i);
  RequireConstant(call, i);
  return ConstantText(call, i).value_or("");
}

SKEP_FUNCTION(IpLocation, .names = {"ip_location"}, .usage = "ip_location(address[, language[, file]])",
              .summary =
                  "A struct of the `country`, `province`, `city`, `country_code`, `latitude` and `longitude` of an "
                  "IPv4 or IPv6 address, from a local MaxMind DB file; NULL if the file does not have it. The settings "
                  "`skep.ip.language` and `skep.ip.database` stand for the last two arguments.",
              .examples = {{"ip_location(NULL)", "NULL"}}, .reads_machine = true) {
  std::vector<Field> fields;
  for (const std::string_view name : Location::kNames) fields.push_back({std::string(name), kString});
  for (const std::string_view name : Location::kCoordinates) fields.push_back({std::string(name), kDouble});
  const Type type = Type::Struct(std::move(fields));
  TakeText(call.Expect(1, 3).CanFail(), 0);
  if (call.constant(0) != nullptr && call.constant(0)->is_null()) return NullOf(type);

  const std::string_view language = Option(call, 1, "skep.ip.language");
  const std::string_view file = Option(call, 2, kFileSetting);
  if (file.empty()) {
    throw call.WrongArguments("it needs a file of IP locations")
        .WithHint(fmt::format("download one, such as GeoLite2-City.mmdb, and `set {}=PATH`", kFileSetting));
  }
  const auto database = std::make_shared<const IpDatabase>(std::string(file));
  return call.ReturnsKernel(type, [database, tag = language.empty() ? "en" : database->LanguageTag(language)] {
    return std::make_unique<LocationKernel>(database, tag);
  });
}

}  // namespace
}  // namespace skep::functions
