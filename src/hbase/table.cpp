#include "hbase/table.h"

#include <unistd.h>

#include <algorithm>

#include "base/environment.h"
#include "batch/value_bytes.h"
#include "fs/path.h"
#include "jvm/installation.h"
#include "types/hbase_rules.h"

namespace skep::hbase {
namespace {

using jvm::Request;

/// All sessions share HBase's client, and so its connections.
jvm::ObjectPtr Client() {
  static const auto* const kClient = [] {
    static const std::atomic<bool> kNeverCancelled = false;  // The engine stops between batches.
    const jvm::ObjectPtr session = jvm::Object::NewSession(kNeverCancelled);
    session->Call(Request("add jar").AddText(InstalledPath("java/hbase.jar")));
    for (const std::string& jar : jvm::JarsIn(InstalledPath("java/hbase")))
      session->Call(Request("add jar").AddText(jar));
    return new jvm::ObjectPtr(session);
  }();
  return *kClient;
}

/// Where Hive's own start script would find hbase-site.xml, the first choice first.
std::vector<std::string> SiteFolders() {
  std::vector<std::string> folders;
  const auto add = [&](const char* variable, std::string_view below) {
    if (const std::string folder = Environment(variable); !folder.empty()) {
      folders.push_back(fmt::format("{}{}", folder, below));
    }
  };
  add("HIVE_CONF_DIR", "");
  add("HIVE_HOME", "/conf");
  add("HBASE_CONF_DIR", "");
  add("HBASE_HOME", "/conf");
  add("HADOOP_CONF_DIR", "");
  folders.push_back(fs::Join(fs::HomeFolder(), "conf"));
  return folders;
}

}  // namespace

bool HasSiteFile() {
  return std::ranges::any_of(SiteFolders(), [](const std::string& folder) {
    return access(fs::Join(folder, "hbase-site.xml").c_str(), F_OK) == 0;
  });
}

Table::Table(const FileLayout& layout) : name_(GetText(layout.properties, kHBaseTableName)) {
  Request request("skep.hbase.MappedTable");
  request.AddProperties(layout.properties).AddCount(layout.columns.size());
  for (const Field& column : layout.columns) request.AddText(column.name).AddText(column.type.ToString());
  for (const std::string& folder : SiteFolders()) request.AddText(folder);
  try {
    object_ = jvm::Object::Open(Client(), request);
  } catch (const jvm::JavaError& error) {
    throw Explained(error);
  }
}

void Table::Create() const { Call(Request("create")); }
void Table::Check() const { Call(Request("check")); }
void Table::Ping() const { Call(Request("ping")); }
void Table::Drop() const { Call(Request("drop")); }

std::string Table::Call(const Request& request) const {
  try {
    return object_->Call(request);
  } catch (const jvm::JavaError& error) {
    throw Explained(error);
  }
}

jvm::ObjectPtr Table::Open(const Request& request) const { return jvm::Object::Open(object_, request); }

UserError Table::Explained(const jvm::JavaError& error) const {
  return error.Explained(fmt::format("HBase table {}", name_), ErrorCode::kStatementFailed);
}

void TableWriter::Append(std::span<const ColumnView> columns, size_t rows) {
  Request request("put");
  for (size_t row = 0; row < rows; ++row) {
    for (const ColumnView& column : columns) AppendValueBytes(request.bytes(), column, row);
  }
  table_.Call(request);
}

}  // namespace skep::hbase
