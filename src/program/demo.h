#pragma once

#include "cli/tools.h"

namespace skep::program {

/// `skep demo`: runs demo.hql in a warehouse of its own, and times each of its paragraphs.
int RunDemo(cli::Arguments arguments, cli::Console& console);

}  // namespace skep::program
