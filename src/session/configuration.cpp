#include "session/configuration.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/strings.h"
#include "catalog/choice.h"
#include "fs/path.h"
#include "session/hive_site.h"
#include "session/read_only.h"
#include "syntax/variables.h"

namespace skep::session {
namespace {

constexpr std::string_view kSettingPrefix = "hiveconf:";
constexpr std::string_view kVariablePrefix = "hivevar:";
constexpr std::string_view kSystemPrefix = "system:";
constexpr std::string_view kEnvironmentPrefix = "env:";

bool RemovePrefix(std::string_view& name, std::string_view prefix) {
  if (!name.starts_with(prefix)) return false;
  name.remove_prefix(prefix.size());
  return true;
}

std::optional<std::string> Find(const Properties& properties, std::string_view key) {
  const auto found = properties.find(key);
  return found == properties.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> EnvironmentVariable(std::string_view name) {
  const char* value = std::getenv(std::string(name).c_str());
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

/// The properties of Java that scripts use.
Properties DefaultSystemProperties(const std::string& user) {
  const std::string working_folder = fs::ResolveLocalPath(".").substr(std::string_view("file://").size());
  return {{"file.encoding", "UTF-8"},   {"file.separator", "/"},
          {"java.io.tmpdir", "/tmp"},   {"os.name", "Linux"},
          {"user.dir", working_folder}, {"user.home", EnvironmentVariable("HOME").value_or("/")},
          {"user.name", user}};
}

}  // namespace

Properties DefaultSettings() {
  return {{"hive.cli.errors.ignore", "false"},
          {"hive.cli.print.current.db", "false"},
          {"hive.cli.print.header", "false"},
          {"hive.cli.prompt", "hive"},
          {"hive.default.fileformat", "TextFile"},
          {"hive.default.fileformat.managed", "none"},
          {"hive.default.rcfile.serde", "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe"},
          {"hive.default.serde", "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"},
          {"hive.error.on.empty.partition", "false"},
          {"hive.exec.compress.output", "false"},
          {"hive.exec.drop.ignorenonexistent", "true"},
          {"hive.exec.dynamic.partition", "true"},
          {"hive.exec.dynamic.partition.mode", "strict"},
          {"hive.exec.max.dynamic.partitions", "1000"},
          {"hive.execution.engine", "mr"},
          {"hive.groupby.position.alias", "false"},
          {"hive.metastore.disallow.incompatible.col.type.changes", "true"},
          {"hive.metastore.warehouse.dir", fs::WarehouseFolder({})},
          {"hive.orderby.position.alias", "true"},
          {"hive.resultset.use.unique.column.names", "true"},
          {"hive.support.quoted.identifiers", "column"},
          {"hive.typecheck.on.insert", "true"},
          {"hive.variable.substitute", "true"},
          {"mapreduce.job.reduces", "-1"}};
}

Configuration::Configuration(const Options& options, Listener& listener)
    : listener_(listener),
      user_(options.user.empty() ? fs::UserName() : options.user),
      settings_(DefaultSettings()),
      variables_(options.variables) {
  // Hive's shell also makes each --hiveconf a property of Java.
  system_ = options.settings;
  Properties given = options.settings;
  const Properties site = ReadHiveSite(listener);
  given.insert(site.begin(), site.end());
  // Hadoop's own `${name}` is a property of Java or another setting, and its `${env.NAME}` an environment variable.
  const auto lookup = [&](std::string_view name) {
    if (name.find(':') != std::string_view::npos) return Lookup(name);
    if (name.starts_with("env.")) return Lookup(fmt::format("{}{}", kEnvironmentPrefix, name.substr(4)));
    const std::optional<std::string> property = Lookup(fmt::format("{}{}", kSystemPrefix, name));
    return property ? property : Find(given, name);
  };
  for (const auto& [key, value] : given) {
    MentionSubstitute(key, value);
    settings_[key] = options.settings.contains(key) ? value : syntax::Substitution(value, lookup).text();
  }
  initial_settings_ = settings_;
  read_only_ = options.read_only;  // The site's own values may use the environment.
}

Configuration::Overlay::Overlay(Configuration& configuration, const Properties& settings)
    : configuration_(configuration) {
  for (const auto& [key, value] : settings) configuration.CheckAllowed(key);
  for (const auto& [key, value] : settings) {
    replaced_[key] = Find(configuration.settings_, key);
    configuration.settings_[key] = value;
  }
}

Configuration::Overlay::~Overlay() {
  for (const auto& [key, value] : replaced_) {
    configuration_.settings_.erase(key);
    if (value) configuration_.settings_[key] = *value;
  }
}

void Configuration::CheckAllowed(std::string_view name) const {
  if (read_only_ && !read_only::AllowsSetting(name)) throw read_only::Refusal(fmt::format("set {}", name));
}

std::optional<std::string> Configuration::Lookup(std::string_view name) const {
  if (read_only_ && name.find(':') != std::string_view::npos && IsSecret(name)) return std::nullopt;
  if (RemovePrefix(name, kEnvironmentPrefix)) return EnvironmentVariable(name);
  if (RemovePrefix(name, kSettingPrefix)) return IsHiddenSetting(name) ? std::nullopt : Find(settings_, name);
  if (RemovePrefix(name, kSystemPrefix)) {
    if (IsHiddenSetting(name)) return std::nullopt;
    return system_.contains(name) ? Find(system_, name) : Find(DefaultSystemProperties(user_), name);
  }
  RemovePrefix(name, kVariablePrefix);
  return Find(variables_, name);
}

void Configuration::Set(std::string_view name, std::string_view value) {
  CheckAllowed(name);
  if (name.starts_with(kEnvironmentPrefix)) {
    throw UserError(ErrorCode::kStatementFailed, "env:* variables cannot be set");
  }
  Properties* target = &settings_;
  if (RemovePrefix(name, kVariablePrefix)) {
    target = &variables_;
  } else if (RemovePrefix(name, kSystemPrefix)) {
    target = &system_;
  } else {
    RemovePrefix(name, kSettingPrefix);
    if (GetText(settings_, name) != value) MentionSubstitute(name, value);
  }
  (*target)[std::string(name)] = value;
}

void Configuration::ResetAll() {
  for (const auto& [key, value] : Properties(settings_)) Reset(key);
}

void Configuration::Reset(std::string_view key) {
  if (!key.starts_with("hive.") && !key.starts_with("skep.")) return;
  settings_.erase(std::string(key));
  if (const auto initial = initial_settings_.find(key); initial != initial_settings_.end()) settings_.insert(*initial);
}

Properties Configuration::List() const {
  Properties all = settings_;
  const auto add = [&](std::string_view prefix, const Properties& properties) {
    for (const auto& [key, value] : properties) all[std::string(prefix) + key] = value;
  };
  add(kVariablePrefix, variables_);
  add(kSystemPrefix, DefaultSystemProperties(user_));
  add(kSystemPrefix, system_);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = SplitAt(*entry, '=').front();
    all[fmt::format("{}{}", kEnvironmentPrefix, name)] = EnvironmentVariable(name).value_or("");
  }
  return all;
}

Properties Configuration::VisibleSettings() const {
  Properties visible = settings_;
  std::erase_if(visible, [&](const auto& setting) {
    const std::string value = ToLower(setting.second);
    const bool has_user_info = value.find('@', value.find("://")) != std::string::npos;
    return IsSecret(setting.first) || value.find("password=") != std::string::npos || has_user_info;
  });
  return visible;
}

bool Configuration::IsSecret(std::string_view name) const {
  if (read_only_ && !read_only::AllowsSetting(name)) return true;
  const std::string lower = ToLower(name);
  const auto mentions = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
  return mentions("password") || mentions("secret") || mentions("credential") ||
         IsHiddenSetting(name.substr(name.find(':') + 1));
}

bool Configuration::IsHiddenSetting(std::string_view key) const {
  static constexpr std::string_view kHivesOwn =
      "javax.jdo.option.ConnectionPassword,hive.server2.keystore.password,fs.s3.aws,fs.s3n.aws,fs.s3a.proxy.password";
  const auto lists = [&](std::string_view list) {
    return std::ranges::any_of(SplitAt(list, ','), [&](std::string_view prefix) {
      return !Trim(prefix).empty() && key.starts_with(Trim(prefix));
    });
  };
  const bool is_bucket_key = key.starts_with("fs.s3a.") && (key.ends_with(".key") || key.ends_with(".token"));
  const bool has_password = ToLower(GetText(settings_, key)).find("password=") != std::string::npos;
  return is_bucket_key || (key == "skep.spark.url" && has_password) || lists(kHivesOwn) ||
         lists(GetText(initial_settings_, "hive.conf.hidden.list"));
}

void Configuration::MentionSubstitute(std::string_view key, std::string_view value) const {
  if (!initial_settings_.empty() && (key == catalog::kUrlSetting || key == catalog::kMetastoreSetting)) {
    listener_.Warning(fmt::format("a session keeps its catalog; give {} with --hiveconf or in hive-site.xml", key));
  } else if (key == catalog::kUrlSetting && !catalog::IsCatalogUrl(value)) {
    listener_.Notice(fmt::format("Note: {} is not used; the catalog is the one in {}", key, fs::HomeFolder()));
  }
}

}  // namespace skep::session
