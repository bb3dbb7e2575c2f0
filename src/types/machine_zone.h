#pragma once

#include <string>

namespace skep {

/// What TZ or /etc/localtime calls the machine's zone. That need not be a name that Java knows, and may be empty.
std::string MachineZoneName();

/// The C library's present offset from UTC, as `GMT+08:00`.
std::string MachineOffsetName();

}  // namespace skep
