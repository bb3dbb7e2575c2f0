#pragma once

#include <string>
#include <string_view>

#include "base/properties.h"

namespace skep::flow {

/// The syntax of java.util.Properties, but in UTF-8. Only comments may be in another encoding.
Properties ParseProperties(std::string_view text);
std::string FormatProperties(const Properties& properties);

}  // namespace skep::flow
