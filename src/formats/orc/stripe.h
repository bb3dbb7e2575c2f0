#pragma once

#include <cstdint>
#include <vector>

#include "formats/orc/spec.h"
#include "formats/orc/statistics.h"
#include "formats/orc/stream.h"

namespace skep::formats::orc {

/// One column's part of a finished stripe.
struct EncodedColumn {
  struct Part {
    StreamKind kind;
    StreamBytes bytes;
  };

  Encoding encoding = Encoding::kDirect;
  size_t dictionary_size = 0;
  std::vector<Part> streams;
  Statistics statistics;
};

/// By column id: the row's STRUCT, then the tree of its fields, each parent before its children.
using EncodedStripe = std::vector<EncodedColumn>;

}  // namespace skep::formats::orc
