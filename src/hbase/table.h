#pragma once

#include <memory>
#include <span>
#include <string>

#include "batch/row_sink.h"
#include "formats/file_format.h"
#include "jvm/object.h"

namespace skep::hbase {

/// Whether there is an hbase-site.xml where Hive would look for one.
bool HasSiteFile();

/// The HBase table behind a Hive table, through HBase's own client. Calls throw a UserError that names the cluster.
class Table {
 public:
  /// Checks the layout's column mapping, and does not connect yet.
  explicit Table(const FileLayout& layout);

  /// Makes the table and its families. Fails if it exists.
  void Create() const;
  /// Fails unless the table and the families of the mapping exist.
  void Check() const;
  /// Fails unless HBase answers.
  void Ping() const;
  /// Disables and deletes the table, if it exists.
  void Drop() const;

  /// Sends a request to the Java side's MappedTable.
  std::string Call(const jvm::Request& request) const;
  jvm::ObjectPtr Open(const jvm::Request& request) const;
  UserError Explained(const jvm::JavaError& error) const;

 private:
  std::string name_;
  jvm::ObjectPtr object_;
};

/// Puts rows, a batch at a time. They are there at once, whatever becomes of the statement.
class TableWriter final : public RowSink {
 public:
  explicit TableWriter(const FileLayout& layout) : table_(layout) {}

  void Begin(const std::vector<Field>& /*columns*/) override { table_.Check(); }
  void Append(std::span<const ColumnView> columns, size_t rows) override;

 private:
  Table table_;
};

/// Reads a table as if it were one file, with a split for each region. It cannot write.
std::unique_ptr<formats::FileFormat> MakeScanFormat(const FileLayout& layout);

}  // namespace skep::hbase
