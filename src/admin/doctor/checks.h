#pragma once

// The checks of `skep doctor`. None changes anything, and none contacts a server that the settings or the catalog do
// not name. Each may run on a thread of its own.

#include <optional>
#include <string>
#include <vector>

#include "admin/doctor/findings.h"
#include "catalog/model.h"
#include "session/session.h"

namespace skep::admin {

struct Setup {
  std::string home;
  /// Stands in for `home` where using that would create something in it.
  std::string spare_home;
  Properties settings;
};

/// What the catalog holds, as far as it could be read.
struct Inventory {
  std::vector<catalog::Table> tables;
  size_t function_count = 0;
};

// settings_check.cpp

/// Returns the settings, unless they cannot be read.
std::optional<Properties> CheckSettings(const session::Options& options, Findings& findings);
/// Runs `script` in another process of this program, in an empty warehouse with only `settings`. Returns what it
/// printed, or throws its error.
std::string RunTrial(const std::string& script, const Properties& settings);

// home_check.cpp

void CheckHome(const std::string& home, Findings& findings);

// catalog_check.cpp

Inventory CheckCatalog(const Setup& setup, Findings& findings);

// storage_check.cpp

/// The folders of the warehouse and the tables, by file system: "" for this machine, or else a cluster or a bucket.
std::vector<std::string> StorageRoots(const Setup& setup, const Inventory& inventory);
void CheckStorage(const std::string& root, const Setup& setup, const Inventory& inventory, Findings& findings);

// service_checks.cpp

/// Returns whether Java works.
bool CheckJava(const Setup& setup, const Inventory& inventory, Findings& findings);
/// These find nothing to say if their server is not configured.
void CheckHBase(const Setup& setup, const Inventory& inventory, Findings& findings);
void CheckMail(const Setup& setup, Findings& findings);
void CheckSpark(const Setup& setup, Findings& findings);

}  // namespace skep::admin
