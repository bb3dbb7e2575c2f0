#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analyze/context.h"
#include "catalog/catalog.h"
#include "engine/engine.h"
#include "lineage/model.h"
#include "session/class_path.h"
#include "session/configuration.h"
#include "session/scratch.h"
#include "session/session.h"
#include "session/visible_catalog.h"

namespace skep::spark {
class Connection;
}

namespace skep::session {

/// What a session keeps from one statement to the next. Constructing it touches neither the catalog nor the store.
struct State {
  State(const Options& options, Listener& listener);
  ~State();

  Listener& listener;
  Configuration configuration;
  const std::string id;    ///< Unique among all sessions.
  const std::string home;  ///< SKEP_HOME
  const std::string user;
  const bool read_only;
  Rehearsal* const rehearsal;  ///< Null for a session that really runs its statements.
  const std::unique_ptr<fs::FileSystem> files;
  const std::unique_ptr<catalog::Catalog> catalog;
  VisibleCatalog visible_catalog;
  Scratch scratch;
  const std::unique_ptr<engine::Engine> engine;

  std::string database = "default";
  analyze::Macros macros;
  std::vector<catalog::FunctionResource> resources;           ///< From ADD JAR, FILE and ARCHIVE.
  std::map<std::string, catalog::Function> functions;         ///< The temporary ones.
  std::map<std::string, lineage::Sources> temporary_lineage;  ///< By `db.table`.
  std::atomic<bool> cancelled = false;
  ClassPath class_path;
  const std::unique_ptr<spark::Connection> spark;
};

}  // namespace skep::session
