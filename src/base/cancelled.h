#pragma once

#include "base/error.h"

namespace skep {

inline UserError Cancelled() { return {ErrorCode::kInterrupted, "the statement was cancelled"}; }

}  // namespace skep
