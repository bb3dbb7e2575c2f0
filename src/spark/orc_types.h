#pragma once

#include "fs/file_system.h"
#include "plan/plan.h"

namespace skep::spark {

/// Declines if an ORC file holds a column of the scan in another type than the table now has, since Spark's newer ORC
/// library converts it otherwise than Hive's. Reads the footer of each file.
void CheckOrcTypes(const plan::Scan& scan, fs::FileSystem& files);

}  // namespace skep::spark
