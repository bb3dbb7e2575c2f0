#pragma once

#include <string>
#include <vector>

#include "plan/plan.h"
#include "spark/composer.h"

namespace skep::spark {

/// A table that a statement names, as Skep's catalog has it.
struct Table {
  std::string name;      ///< In Spark's SQL.
  std::string location;  ///< As Spark should see it.
  std::vector<Field> partition_keys;
  FileLayout layout;
};

bool IsParquet(const FileLayout& layout);
/// Whether Spark reads the table with its own code, and then remembers its files. Other formats go through Hive's.
bool HasSparkReader(const FileLayout& layout);

/// Whether Spark may read other values of the type than Skep, with nothing to show for it. It drops nanoseconds, and
/// its readers follow Hive 2 in zones and calendars, and in which text is a date, a decimal or base 64.
bool HoldsDoubtful(const Type& type, const FileLayout& layout);

/// A query for the scan's columns and partitions. Declines if Spark would read other rows than Skep, as far as the
/// catalog can show that.
std::string ScanQuery(const plan::Scan& scan, const Table& table, const std::vector<std::string>& names,
                      Composer& composer);

}  // namespace skep::spark
