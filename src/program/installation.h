#pragma once

#include "cli/tools.h"

namespace skep::program {

/// `skep env`: prints the shell command that puts the Hive-named links first on PATH.
int RunEnv(cli::Arguments arguments, cli::Console& console);

/// `skep link FOLDER`: makes a folder that stands in for an installation of Hive.
int RunLink(cli::Arguments arguments, cli::Console& console);

/// Sets the variables that tell Skep and its libraries where things are on this machine, unless the user has. Call it
/// before any thread starts.
void CompleteEnvironment();

}  // namespace skep::program
