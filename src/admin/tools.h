#pragma once

#include "cli/tools.h"

namespace skep::admin {

int RunSchemaTool(cli::Arguments arguments, cli::Console& console);
int RunCatalogTool(cli::Arguments arguments, cli::Console& console);
int RunVacuum(cli::Arguments arguments, cli::Console& console);
int RunDoctor(cli::Arguments arguments, cli::Console& console);

}  // namespace skep::admin
