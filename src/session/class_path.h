#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace skep::jvm {
class Object;
}

namespace skep::session {

struct State;

/// The jars that a session's Java functions are loaded from, and its class loader.
class ClassPath {
 public:
  /// Adds the jars of a function, which stay for the rest of the session unless the function is defined anew.
  void SetJarsOf(const std::string& function, std::vector<std::string> paths);
  /// The jars that the session has named, for ADD JAR or for a function. The installed ones are not among them.
  std::vector<std::string> Paths(State& session) const;

  /// A loader for the jars as they are now. It is the one of the last call, with its classes and their static fields,
  /// unless one of its jars has changed or has been deleted from the session.
  std::shared_ptr<const jvm::Object> Loader(State& session);
  /// Java never tries again to initialize a class that failed to, so the next statement needs another loader.
  void DiscardLoader();

 private:
  struct Version {
    uint64_t size = 0;
    int64_t modified_ms = 0;

    bool operator==(const Version&) const = default;
  };
  struct Jar {
    std::string path;
    Version version;
    bool is_installed = false;  ///< On this machine, in a folder of libraries.
  };

  std::vector<Jar> Wanted(State& session) const;
  void Load(const Jar& jar, State& session);

  std::vector<std::pair<std::string, std::vector<std::string>>> function_jars_;
  std::shared_ptr<const jvm::Object> loader_;
  std::map<std::string, Version> loaded_;
  size_t copy_count_ = 0;
};

}  // namespace skep::session
