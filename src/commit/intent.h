#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "commit/locks.h"
#include "commit/transaction.h"

namespace skep::commit {

/// One rename. It is due only while `from` is still the entry that `from_id` identifies, so a replay may start again
/// from the first step however many were done.
struct Step {
  /// The catalog stores these numbers.
  enum class Kind : uint8_t {
    kExchange,    ///< Does nothing where the file system cannot; the steps after it then do its work entry by entry.
    kAdd,         ///< If `to` exists, a folder is merged into it and a file takes a `_copy_N` name.
    kDiscard,     ///< Into the trash, under the name `to`.
    kCopyObject,  ///< These three are all that is done on an object store; see ObjectPlanner.
    kDeleteObject,
    kDeleteEmptyFolder,
  };

  bool is_for_object() const { return kind >= Kind::kCopyObject; }

  Kind kind = Kind::kAdd;
  std::string from;
  uint64_t from_id = 0;
  std::string to;
};

/// What a committed transaction has yet to do to files.
struct Intent {
  std::string id;
  LockSet locks;
  std::vector<Step> steps;
  bool skips_trash = false;
  /// When the source of each step was made, or 0. Once a step has deleted it, a new file may get its name and its id.
  std::vector<int64_t> births;
};

/// `a.txt.gz` becomes `a.txt_copy_1.gz`, as the extension may say how the file is compressed. A long name is cut.
std::string CopyName(const std::string& path, int number);

/// Call it inside the catalog transaction that is the commit point. Only the record gets `births`.
void Record(const Warehouse& warehouse, Intent intent);
std::vector<Intent> RecordedIntents(const Warehouse& warehouse);

/// Takes the steps that are due, syncs them and forgets the intent. The caller holds its locks for publishing.
void CarryOut(const Warehouse& warehouse, const Intent& intent);

}  // namespace skep::commit
