#include "session/class_path.h"

#include <algorithm>

#include "base/environment.h"
#include "base/strings.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "jvm/object.h"
#include "session/resources.h"
#include "session/state.h"

namespace skep::session {
namespace {

/// The jars, and folders of jars, that every session has.
std::vector<std::string> InstalledPlaces(const State& session) {
  std::vector<std::string> places;
  const Properties& settings = session.configuration.settings();
  const std::string variable = Environment("HIVE_AUX_JARS_PATH");
  for (const std::string_view list : {GetText(settings, "hive.aux.jars.path"), std::string_view(variable),
                                      GetText(settings, "hive.reloadable.aux.jars.path")}) {
    for (const std::string_view item : SplitAt(list, ',')) {
      const bool has_scheme = item.find("://") != std::string_view::npos || Trim(item).starts_with("file:");
      for (const std::string_view place : has_scheme ? std::vector{item} : SplitAt(item, ':')) {
        if (!Trim(place).empty()) places.push_back(ResourcePath(std::string(Trim(place)), session));
      }
    }
  }
  for (const std::string& home : {Environment("HIVE_HOME"), session.home}) {
    if (home.empty()) continue;
    for (const char* folder : {"lib", "auxlib"}) places.push_back(fs::Join(fs::ResolveLocalPath(home), folder));
  }
  return places;
}

}  // namespace

void ClassPath::SetJarsOf(const std::string& function, std::vector<std::string> paths) {
  std::erase_if(function_jars_, [&](const auto& entry) { return entry.first == function; });
  if (!paths.empty()) function_jars_.emplace_back(function, std::move(paths));
}

std::vector<std::string> ClassPath::Paths(State& session) const {
  std::vector<std::string> all;
  for (const catalog::FunctionResource& resource : session.resources) {
    if (resource.kind == "jar") all.push_back(ResourcePath(resource.uri, session));
  }
  for (const auto& [function, paths] : function_jars_) all.insert(all.end(), paths.begin(), paths.end());
  return all;
}

std::vector<ClassPath::Jar> ClassPath::Wanted(State& session) const {
  std::vector<Jar> jars;
  for (const std::string& place : InstalledPlaces(session)) {
    for (const fs::FileInfo& found : fs::Glob(*session.files, place)) {
      for (const fs::FileInfo& file : found.is_directory ? session.files->List(found.path) : std::vector{found}) {
        if (file.path.ends_with(".jar"))
          jars.push_back({file.path, {file.size, file.modified_ms}, fs::IsLocal(file.path)});
      }
    }
  }
  for (const std::string& path : Paths(session)) {
    if (const std::optional<fs::FileInfo> file = session.files->Stat(path)) {
      jars.push_back({path, {file->size, file->modified_ms}});
    } else if (const auto loaded = loaded_.find(path); loaded != loaded_.end()) {
      jars.push_back({path, loaded->second});  // Our copy will do.
    }
  }
  return jars;
}

jvm::ObjectPtr ClassPath::Loader(State& session) {
  const std::vector<Jar> wanted = Wanted(session);
  const auto is_wanted = [&](const auto& loaded) {
    return std::ranges::any_of(
        wanted, [&](const Jar& jar) { return jar.path == loaded.first && jar.version == loaded.second; });
  };
  if (!std::ranges::all_of(loaded_, is_wanted)) DiscardLoader();
  if (!loader_) loader_ = jvm::Object::NewSession(session.cancelled);
  for (const Jar& jar : wanted) {
    if (!loaded_.contains(jar.path)) Load(jar, session);
  }
  return loader_;
}

/// Java reads a jar for as long as it uses it, and people rebuild theirs in place, so Java is given a copy.
void ClassPath::Load(const Jar& jar, State& session) {
  std::string path = jar.path;
  if (!jar.is_installed) {
    path = fs::Join(session.scratch.JarFolder(), std::to_string(++copy_count_));
    session.files->Copy(jar.path, path);
  }
  loader_->Call(jvm::Request("add jar").AddText(fs::WithoutScheme(path)));
  loaded_[jar.path] = jar.version;
}

void ClassPath::DiscardLoader() {
  loader_.reset();
  loaded_.clear();
}

}  // namespace skep::session
