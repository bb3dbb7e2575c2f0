#pragma once

#include <memory>

#include "engine/duckdb/database.h"
#include "engine/scripts/script_source.h"

namespace skep::engine {

/// Makes the sources of one statement's rows. A TRANSFORM is a leaf too: its input is a query of its own, which runs
/// beside the one that reads the script's output.
class Leaves {
 public:
  Leaves(fs::FileSystem& files, InputMeter& meter, ScriptContext& context, Instances& instances, size_t threads)
      : files_(files), meter_(meter), context_(context), instances_(instances), threads_(threads) {}

  Bindings::Leaf Make(const plan::Plan& leaf);

 private:
  std::unique_ptr<RowSource> MakeScript(const plan::Transform& transform);
  Feed MakeFeed(const plan::PlanPtr& input, Bindings::LeafMaker make_leaf);

  fs::FileSystem& files_;
  InputMeter& meter_;
  ScriptContext& context_;
  Instances& instances_;
  size_t threads_;
};

}  // namespace skep::engine
