#pragma once

#include "base/error.h"

/// The error numbers that Hive gives only for DDL.
namespace skep::session::hive_error {

inline constexpr ErrorCode kInvalidPath{10027};
inline constexpr ErrorCode kColumnIsPartitionKey{10035};
inline constexpr ErrorCode kNoColumns{10043};
inline constexpr ErrorCode kRepeatedOutput{10087};
inline constexpr ErrorCode kViewAsTarget{10090};
inline constexpr ErrorCode kPartitionExists{10118};
inline constexpr ErrorCode kTableHasData{10119};
inline constexpr ErrorCode kImportMismatch{10120};
inline constexpr ErrorCode kNestedPartitionKey{10126};
inline constexpr ErrorCode kDynamicIfNotExists{10127};
inline constexpr ErrorCode kTruncateNotManaged{10146};
inline constexpr ErrorCode kTruncateNotPartitioned{10148};
inline constexpr ErrorCode kUnknownProperty{10215};
inline constexpr ErrorCode kIncompatibleTables{10235};
inline constexpr ErrorCode kImmutableTable{10256};
inline constexpr ErrorCode kVoidColumn{10305};

}  // namespace skep::session::hive_error
