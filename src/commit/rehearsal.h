#pragma once

#include "base/error.h"
#include "commit/transaction.h"

namespace skep::commit {

/// A transaction on a scratch copy of the catalog. It takes no locks, and drops its changes to files.
class Rehearsal final : public Transaction {
 public:
  explicit Rehearsal(const Warehouse& warehouse) : Transaction(warehouse, {}), catalog_(warehouse.catalog) {}

  void Clear(const std::string& /*folder*/) override {}

  std::vector<std::string> Commit() override {
    if (HasChanges()) catalog_.Transact(catalog::Durability::kDeferred, [&] { ApplyCatalogChanges(); });
    return {};
  }

 private:
  Staging& BeginWriting() override { throw InternalError("a rehearsal has tried to stage files"); }

  catalog::Catalog& catalog_;
};

}  // namespace skep::commit
