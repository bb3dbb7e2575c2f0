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

/// An element's text, which comments may cut into pieces, or else an attribute.
std::string PartOf(const pugi::xml_node& property, const char* part) {
  std::string text;
  for (const pugi::xml_node piece : property.child(part).children()) text += piece.value();
  return text.empty() ? property.attribute(part).value() : text;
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
  if (!document.child("configuration"))
    throw UserError(ErrorCode::kStatementFailed, "{}: there is no <configuration> element", path);
  if (document.select_node("//*[name() = 'xi:include']"))
    throw NotSupported(fmt::format("xi:include in {}", path)).WithHint("copy the included properties into it");

  Properties settings;
  // Tutorials' snippets get pasted anywhere, with or without their own <configuration>.
  for (const pugi::xpath_node& found : document.select_nodes("//property")) {
    const std::string name(Trim(PartOf(found.node(), "name")));
    const std::string value = PartOf(found.node(), "value");
    // To Hadoop an empty value is no value.
    if (!name.empty() && !value.empty()) settings[name] = value;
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
