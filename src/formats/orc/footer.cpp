#include "formats/orc/footer.h"

#include "base/error.h"
#include "formats/orc/schema.h"
#include "formats/orc/stream.h"

namespace skep::formats::orc {
namespace {

/// Says which of the old writers' faults a file is free of. This one is the first with timestamp statistics in UTC.
constexpr uint64_t kWriterVersion = 6;

Message DescribeEncoding(const EncodedColumn& column) {
  Message message;
  message.Unsigned(EncodingField::kKind, static_cast<uint64_t>(column.encoding));
  if (column.encoding == Encoding::kDictionaryV2) {
    message.Unsigned(EncodingField::kDictionarySize, column.dictionary_size);
  }
  return message;
}

Message DescribeType(const Type& type, const Message& child_ids) {
  Message message;
  message.Unsigned(TypeField::kKind, static_cast<uint64_t>(ColumnKindOf(type)));
  if (type.IsNested()) message.Nested(TypeField::kSubtypes, child_ids);
  if (type.kind() == TypeKind::kStruct) {
    for (const Field& field : type.fields()) message.Bytes(TypeField::kFieldNames, field.name);
  } else if (type.kind() == TypeKind::kChar || type.kind() == TypeKind::kVarchar) {
    message.Unsigned(TypeField::kMaximumLength, type.length());
  } else if (type.kind() == TypeKind::kDecimal) {
    message.Unsigned(TypeField::kPrecision, type.precision()).Unsigned(TypeField::kScale, type.scale());
  }
  return message;
}

}  // namespace

Codec CodecOf(Compression compression) {
  switch (compression) {
    case Compression::kNone:
      return Codec::kNone;
    case Compression::kZlib:
      return Codec::kDeflate;
    case Compression::kSnappy:
      return Codec::kSnappy;
    case Compression::kLz4:
      return Codec::kLz4;
    case Compression::kZstd:
      return Codec::kZstd;
    case Compression::kLzo:
      break;
  }
  throw NotSupported("writing ORC with LZO").WithHint("set the table's orc.compress to LZ4 or SNAPPY");
}

FooterBuilder::FooterBuilder(const Type& row, Compression compression) : compression_(compression) { AddColumn(row); }

void FooterBuilder::AddColumn(const Type& type) {
  const size_t id = columns_.size();
  columns_.push_back({.type = type});
  Message child_ids;
  for (const Field& child : ChildColumns(type)) {
    child_ids.Varint(columns_.size());
    AddColumn(child.type);
  }
  columns_[id].description = DescribeType(type, child_ids);
}

std::string FooterBuilder::AddStripe(const EncodedStripe& stripe) {
  Message footer;
  Message statistics;
  uint64_t data_size = 0;
  for (size_t id = 0; id < stripe.size(); ++id) {
    const EncodedColumn& column = stripe[id];
    for (const auto& [kind, bytes] : column.streams) {
      footer.Nested(StripeFooterField::kStreams, Message()
                                                     .Unsigned(StreamField::kKind, static_cast<uint64_t>(kind))
                                                     .Unsigned(StreamField::kColumn, id)
                                                     .Unsigned(StreamField::kLength, bytes.size));
      data_size += bytes.size;
    }
    footer.Nested(StripeFooterField::kColumns, DescribeEncoding(column));
    statistics.Nested(MetadataField::kColumnsOfStripe, column.statistics.Describe(columns_[id].type));
    columns_[id].statistics.Merge(column.statistics);
  }
  // Readers show the wall-clock time of the writer's zone, so with UTC a TIMESTAMP is stored as it is.
  std::string bytes = Compressed(footer.Bytes(StripeFooterField::kWriterTimezone, "UTC"));

  metadata_.Nested(MetadataField::kStripes, statistics);
  footer_.Nested(FooterField::kStripes, Message()
                                            .Unsigned(StripeField::kOffset, file_size_)
                                            .Unsigned(StripeField::kIndexLength, 0)
                                            .Unsigned(StripeField::kDataLength, data_size)
                                            .Unsigned(StripeField::kFooterLength, bytes.size())
                                            .Unsigned(StripeField::kRows, stripe.front().statistics.values));
  file_size_ += data_size + bytes.size();
  return bytes;
}

std::string FooterBuilder::Finish() {
  for (const Column& column : columns_) {
    footer_.Nested(FooterField::kTypes, column.description)
        .Nested(FooterField::kStatistics, column.statistics.Describe(column.type));
  }
  footer_.Unsigned(FooterField::kHeaderLength, kMagic.size())
      .Unsigned(FooterField::kContentLength, file_size_)
      .Unsigned(FooterField::kRows, columns_.front().statistics.values)
      .Unsigned(FooterField::kRowIndexStride, 0)
      .Unsigned(FooterField::kCalendar, static_cast<uint64_t>(Calendar::kProlepticGregorian))
      .Bytes(FooterField::kSoftware, kSoftware);
  const std::string metadata = Compressed(metadata_);
  const std::string footer = Compressed(footer_);

  Message postscript;
  postscript.Unsigned(PostScriptField::kFooterLength, footer.size())
      .Unsigned(PostScriptField::kCompression, static_cast<uint64_t>(compression_))
      .Unsigned(PostScriptField::kBlockSize, Stream::kLargestBlock)
      .Nested(PostScriptField::kVersion, Message().Varint(0).Varint(12))
      .Unsigned(PostScriptField::kMetadataLength, metadata.size())
      .Unsigned(PostScriptField::kWriterVersion, kWriterVersion)
      .Bytes(PostScriptField::kMagic, kMagic);
  return metadata + footer + postscript.bytes() + static_cast<char>(postscript.bytes().size());
}

std::string FooterBuilder::Compressed(const Message& message) const {
  Stream stream(CodecOf(compression_));
  stream.Append(message.bytes());
  const StreamBytes compressed = stream.Finish();
  std::string bytes;
  for (const StreamBytes::Part& part : compressed.parts) bytes += part.view();
  return bytes;
}

}  // namespace skep::formats::orc
