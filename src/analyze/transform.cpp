#include "analyze/transform.h"

#include "base/command_words.h"
#include "base/strings.h"
#include "fs/path.h"
#include "functions/expressions.h"
#include "plan/traverse.h"
#include "types/text.h"

namespace skep::analyze {
namespace {

using Framing = plan::Transform::Framing;

/// `class_name` is what the statement gives after RECORDREADER or RECORDWRITER, which is `role`.
Framing FramingOf(std::string_view class_name, std::string_view role, SourceSpan span, const Properties& settings) {
  constexpr std::string_view kPackage = "org.apache.hadoop.hive.ql.exec.";
  if (class_name.empty()) class_name = GetText(settings, "hive.script." + ToLower(role));
  if (class_name.empty() || class_name == fmt::format("{}Text{}", kPackage, role)) {
    return GetBool(settings, "hive.transform.escape.input", false) ? Framing::kEscapedLines : Framing::kLines;
  }
  if (role == "RecordReader" && class_name == fmt::format("{}BinaryRecordReader", kPackage)) return Framing::kBytes;
  throw NotSupported(fmt::format("the {} {}", ToUpper(role), class_name), span);
}

/// Lines of tab-separated fields, unless the statement gives a ROW FORMAT. Escaping turns Ctrl-A into a tab.
FileLayout LineLayout(const std::optional<syntax::RowFormat>& format, Framing framing,
                      std::span<const plan::Column> columns) {
  FileLayout layout{.input_format = "org.apache.hadoop.mapred.TextInputFormat",
                    .serde = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"};
  if (format) layout.properties = format->properties;
  if (format && !format->serde.empty()) layout.serde = format->serde;
  if (!format && framing == Framing::kEscapedLines) layout.properties.emplace("serialization.format", "1");
  if (!format || !format->serde.empty()) layout.properties.emplace("serialization.format", "9");
  for (const plan::Column& column : columns) layout.columns.push_back({column.name, column.type});
  return layout;
}

/// By default a script gets nested values as JSON, and BINARY as it is.
PlanPtr WithNestedAsText(const PlanPtr& arguments, const Analysis& analysis) {
  plan::Project project{arguments};
  for (const plan::Column& column : arguments->columns) {
    ExprPtr expr = plan::Ref(column);
    if (column.type.IsNested() || column.type == TypeKind::kBinary) {
      expr = functions::MakeCall("to_text", TypeKind::kString, {expr},
                                 MakeKernel([type = column.type](const Value& value) { return ToText(value, type); }));
    }
    project.outputs.push_back({analysis.NewColumn(column.name, expr->type), expr});
  }
  return plan::MakePlan(std::move(project));
}

std::vector<std::string> WordsOf(const syntax::Transform& transform) {
  std::vector<std::string> words = CutCommand(transform.command).words;
  if (words.empty()) throw UserError(ErrorCode::kGeneric, transform.span, "USING needs a command");
  return words;
}

/// Whether `rows` read a column of an enclosing query.
bool IsCorrelated(const PlanPtr& rows) {
  plan::ColumnSet outer;
  plan::CollectColumns({.node = plan::Subquery{plan::Subquery::Kind::kExists, rows}}, outer);
  plan::ForEachNode(rows, [&](const plan::Plan& node) {
    for (const plan::Column& column : node.columns) outer.erase(column.id);
  });
  return !outer.empty();
}

std::vector<plan::Transform::Resource> AddedResources(const Properties& settings) {
  std::vector<plan::Transform::Resource> resources;
  for (const bool is_archive : {false, true}) {
    const std::string_view paths = GetText(settings, is_archive ? "hive.added.archives.path" : "hive.added.files.path");
    for (const std::string_view path : SplitAt(paths, ',')) {
      if (path.empty()) continue;
      // They share one folder, where a later one takes the place of its namesake.
      std::erase_if(resources, [&](const auto& old) { return fs::BaseName(old.path) == fs::BaseName(path); });
      resources.push_back({std::string(path), is_archive});
    }
  }
  return resources;
}

}  // namespace

Relation PlanTransform(const syntax::Transform& transform, const PlanPtr& arguments, bool is_distributed,
                       const Analysis& analysis) {
  if (IsCorrelated(arguments)) throw NotSupported("TRANSFORM in a correlated subquery", transform.span);
  std::vector<plan::Column> outputs;
  for (const syntax::ColumnDefinition& output : transform.outputs)
    outputs.push_back(analysis.NewColumn(output.name.text, output.type));
  if (outputs.empty())
    outputs = {analysis.NewColumn("key", TypeKind::kString), analysis.NewColumn("value", TypeKind::kString)};

  const Properties& settings = analysis.settings();
  plan::Transform node{.input = transform.input_format ? arguments : WithNestedAsText(arguments, analysis),
                       .is_distributed = is_distributed,
                       .command = WordsOf(transform),
                       .resources = AddedResources(settings),
                       .input_framing = FramingOf(transform.record_writer, "RecordWriter", transform.span, settings),
                       .output_framing = FramingOf(transform.record_reader, "RecordReader", transform.span, settings)};
  node.input_layout = LineLayout(transform.input_format, node.input_framing, node.input->columns);
  node.output_layout = LineLayout(transform.output_format, node.output_framing, outputs);
  if (transform.outputs.empty()) node.output_layout.properties.emplace("serialization.last.column.takes.rest", "true");
  for (const plan::Column& column : outputs) node.columns.push_back({.column = column, .index = node.columns.size()});
  return {plan::MakePlan(std::move(node)), ScopeOf(outputs)};
}

}  // namespace skep::analyze
