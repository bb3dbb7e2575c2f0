#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "batch/column_view.h"
#include "batch/column_writer.h"
#include "formats/bad_values.h"
#include "formats/column_condition.h"
#include "fs/file_system.h"
#include "types/field_use.h"
#include "types/file_layout.h"

namespace skep::formats {

/// A piece of a file that can be read on its own.
struct Split {
  std::string path;
  uint64_t file_size = 0;
  uint64_t offset = 0;
  uint64_t size = 0;
  uint64_t estimated_rows = 0;
};

class BatchReader {
 public:
  virtual ~BatchReader() = default;

  /// A hint, before the first Read: the reader may leave out rows that fail any of these. The caller still filters.
  virtual void Restrict(std::span<const ColumnCondition> /*conditions*/) {}
  /// A hint, before the first Read, about one of the columns being read: the fields that go unused may be left blank.
  virtual void Narrow(size_t /*column*/, const FieldUse& /*use*/) {}
  /// Fills each requested column with the next rows, at most kBatchRows, and returns how many; 0 at the end. The
  /// columns need stay valid only until the next call. A malformed text field reads as NULL, as in Hive. A damaged
  /// file throws a UserError that names it.
  virtual size_t Read(std::span<ColumnWriter> columns) = 0;
  /// Where in the file a row of the last batch starts, if the format can tell.
  virtual uint64_t OffsetOf(size_t /*row*/) const { return 0; }
  /// What has read as NULL so far because it was malformed.
  virtual std::span<const BadValues::Entry> bad_values() const { return {}; }
};

class BatchWriter {
 public:
  virtual ~BatchWriter() = default;

  /// Takes one view for each of the layout's columns, with exactly its type.
  virtual void Append(std::span<const ColumnView> columns, size_t rows) = 0;
  /// The memory that Flush would free.
  virtual size_t BufferedBytes() const = 0;
  /// Writes out the rows so far. A writer does this by itself at a sensible size; callers do it when many writers
  /// together hold too much.
  virtual void Flush() = 0;
  virtual void Finish() = 0;
};

/// One way of laying rows out in files, for one FileLayout. Immutable, so any thread may call it.
class FileFormat {
 public:
  virtual ~FileFormat() = default;

  /// Cuts a file that is not empty into splits, in order; each row falls in exactly one.
  virtual std::vector<Split> Plan(fs::FileSystem& files, const std::string& path, uint64_t file_size) const = 0;
  /// `columns` are distinct positions in the layout, in any order. With none, the reader only counts rows.
  virtual std::unique_ptr<BatchReader> Open(fs::FileSystem& files, const Split& split,
                                            std::span<const size_t> columns) const = 0;
  /// Fills a staging file. Making it visible is the job of the commit, never of the format.
  virtual std::unique_ptr<BatchWriter> Create(std::unique_ptr<fs::OutputFile> file) const = 0;
  /// How the names of the files that Create fills must end.
  virtual std::string_view extension() const { return {}; }
  /// "row 12 of PATH", for a row that counts from 0 in its split. Reads the file up to there.
  virtual std::string PlaceOf(fs::FileSystem& files, const Split& split, uint64_t row) const;
  /// What the file says of its values, for each of the layout's columns that is an integer. Good for estimates only.
  virtual std::vector<ValueRange> IntegerRanges(fs::FileSystem& /*files*/, const std::string& /*path*/,
                                                uint64_t /*file_size*/) const {
    return {};
  }
  /// Whether its readers make use of Restrict.
  virtual bool CanSkip() const { return false; }
  /// Whether the file, unchanged, is as good as one that Create would write with the same rows.
  virtual bool CanAdopt(fs::FileSystem& /*files*/, const std::string& /*path*/, uint64_t /*file_size*/) const {
    return false;
  }
};

/// Throws a UserError for a format, SerDe or option that Skep does not have.
std::unique_ptr<FileFormat> FormatFor(const FileLayout& layout);

}  // namespace skep::formats
