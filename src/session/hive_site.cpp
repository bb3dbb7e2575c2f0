#include "session/hive_site.h"

#include <algorithm>
#include <pugixml.hpp>

#include "base/environment.h"
#include "base/error.h"
#include "base/strings.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "syntax/script.h"

namespace skep::session {
namespace {

std::vector<std::string> ConfigurationFolders() {
  std::vector<std::string> folders;
  if (const std::string folder = Environment("HIVE_CONF_DIR"); !folder.empty()) {
    folders.emplace_back(folder);
  }
  if (const std::string home = Environment("HIVE_HOME"); !home.empty()) {
    folders.push_back(fs::Join(home, "conf"));
  }
  folders.push_back(fs::Join(fs::HomeFolder(), "conf"));
  return folders;
}

/// Web pages often drop the `!` from `<!-- comment -->`. Overwrites such comments with spaces, so that lines keep
/// their numbers, and returns the offset of the first.
std::optional<size_t> BlankBrokenComments(std::string& xml) {
  std::optional<size_t> first;
  for (size_t begin = xml.find('<'); begin != std::string::npos; begin = xml.find('<', begin + 1)) {
    const std::string_view rest = std::string_view(xml).substr(begin);
    if (!rest.starts_with("<--") && !rest.starts_with("<!--")) continue;
    const size_t end = xml.find("-->", begin + 3);
    if (end == std::string::npos) break;
    if (rest.starts_with("<--")) {
      first = first.value_or(begin);
      std::replace_if(&xml[begin], &xml[end + 3], [](char c) { return c != '\n'; }, ' ');
    }
    begin = end;
  }
  return first;
}

Properties ParseSite(std::string xml, std::string_view path, Listener& listener) {
  if (const std::optional<size_t> offset = BlankBrokenComments(xml)) {
    listener.Warning(fmt::format("{}:{}: reading `<-- -->` as a comment; XML spells it `<!-- -->`", path,
                                 syntax::PositionAt(xml, *offset).line));
  }
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(xml.data(), xml.size()); !result) {
    throw UserError(ErrorCode::kStatementFailed, "{}:{}: not valid XML: {}", path,
                    syntax::PositionAt(xml, std::min<size_t>(result.offset, xml.size())).line,
                    ToLower(result.description()));
  }
  const pugi::xml_node root = document.child("configuration");
  if (!root) throw UserError(ErrorCode::kStatementFailed, "{}: there is no <configuration> element", path);

  Properties settings;
  for (const pugi::xml_node property : root.children("property")) {
    const std::string_view name = Trim(property.child_value("name"));
    const std::string_view value = property.child_value("value");
    // To Hadoop an empty value is no value.
    if (!name.empty() && !value.empty()) settings[std::string(name)] = value;
  }
  return settings;
}

}  // namespace

std::vector<std::string> SiteFiles() {
  const std::unique_ptr<fs::FileSystem> files = fs::MakeLocalFileSystem(fs::HomeFolder());
  std::vector<std::string> found;
  std::vector<std::string> folders = ConfigurationFolders();
  const auto find_first = [&](std::string_view name) {
    for (const std::string& folder : folders) {
      const std::string path = fs::Join(fs::ResolveLocalPath(folder), name);
      if (files->Stat(path)) return found.push_back(files->NativePath(path));
    }
  };
  find_first("hive-site.xml");
  if (const std::string folder = Environment("HADOOP_CONF_DIR"); !folder.empty()) {
    folders.insert(folders.begin(), folder);
  }
  find_first("hdfs-site.xml");
  find_first("core-site.xml");
  return found;
}

Properties ReadHiveSite(Listener& listener) {
  const std::unique_ptr<fs::FileSystem> files = fs::MakeLocalFileSystem(fs::HomeFolder());
  Properties settings;
  for (const std::string& path : SiteFiles()) {
    settings.merge(ParseSite(fs::ReadFile(*files, fs::LocalPath(path)), path, listener));
  }
  return settings;
}

}  // namespace skep::session
