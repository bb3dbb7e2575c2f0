#include <algorithm>
#include <array>

#include "functions/builtin.h"
#include "functions/json/json_paths.h"
#include "functions/json/path_set.h"

namespace skep::functions {
namespace {

/// Makes a path of one argument.
using PathReader = std::optional<json::Path> (*)(std::string_view);

std::optional<json::Path> MemberPath(std::string_view name) { return json::Path{{.name = std::string(name)}}; }

/// The arguments are a document and paths. The result is a STRING for one path, or a STRUCT of one for each, or an
/// ARRAY of one such STRUCT.
class PathKernel final : public Kernel {
 public:
  explicit PathKernel(PathReader read_path) : read_path_(read_path) {}

  void Run(std::span<const ColumnView> args, size_t rows, ColumnWriter& out) override {
    size_t first = 0;
    if (out.type().IsList()) {
      first = out.AddItems(rows);
      for (size_t row = 0; row < rows; ++row) out.Set(row, ItemRange{first + row, 1});
    }
    ColumnWriter record = out.type().IsList() ? out.Child(0) : out;
    std::vector<ColumnWriter> fields;
    for (size_t i = 0; i < record.type().fields().size(); ++i) fields.push_back(record.Child(i));
    if (fields.empty()) fields.push_back(record);

    const ColumnView& documents = args[0];
    const bool paths_vary = !std::ranges::all_of(args.subspan(1), &ColumnView::is_constant);
    std::array<std::string_view, json::MemberFinder::kTextsAtOnce> group;
    for (size_t row = 0, count = 0; row < rows; row += count) {
      if (row == 0 || paths_vary) UsePaths(args.subspan(1), row);
      count = paths_vary ? 1 : std::min(group.size(), rows - row);
      for (size_t i = 0; i < count; ++i)
        group[i] = documents.IsNull(row + i) ? "" : documents.Get<std::string_view>(row + i);
      paths_->Follow({group.data(), count}, first + row, fields);
    }
  }

 private:
  void UsePaths(std::span<const ColumnView> columns, size_t row) {
    std::vector<Value> texts;
    for (const ColumnView& column : columns) texts.push_back(column.GetValue(row));
    if (texts == texts_) return;
    std::vector<std::optional<json::Path>> paths;
    for (const Value& text : texts) paths.push_back(text.is_null() ? std::nullopt : read_path_(text.bytes()));
    paths_.emplace(std::move(paths));
    texts_ = std::move(texts);
  }

  PathReader read_path_;
  std::vector<Value> texts_;
  std::optional<PathSet> paths_;
};

plan::KernelFactory Following(PathReader read_path) {
  return [read_path] { return std::make_unique<PathKernel>(read_path); };
}

Type StringFields(size_t count) {
  std::vector<Field> fields;
  for (size_t i = 0; i < count; ++i) fields.push_back({fmt::format("c{}", i), kString});
  return Type::Struct(std::move(fields));
}

SKEP_FUNCTION(GetJsonObject, .names = {"get_json_object"}, .usage = "get_json_object(json, path)",
              .summary =
                  "The part of a JSON document at a path made of `$`, `.name`, `[n]` and `[*]`; NULL if there is "
                  "none or the document is malformed.",
              .examples = {{R"(get_json_object('{"user": {"id": 7}}', '$.user.id'))", "7"},
                           {R"(get_json_object('{"tags": [{"n": "a"}, {"n": "b"}]}', '$.tags.n'))", R"(["a","b"])"}}) {
  return call.Takes({kString, kString}).ReturnsKernel(kString, Following(json::ParsePath));
}

SKEP_FUNCTION(JsonTuple, .names = {"json_tuple"}, .usage = "json_tuple(json, name, ...)",
              .summary = "One row with those members of a JSON object.",
              .examples = {{R"(json_tuple('{"a": 1.50, "b": [1, 2]}', 'b', 'a', 'c'))", "[1,2]\t1.5\tNULL"}},
              .kind = FunctionKind::kTable) {
  call.Expect(2, Call::kAny);
  for (size_t i = 0; i < call.size(); ++i) {
    if (!call.type(i).IsText() && call.type(i) != kVoid) throw call.WrongType(i, "a string");
    call.Convert(i, kString);
  }
  return call.ReturnsKernel(Type::Array(StringFields(call.size() - 1)), Following(MemberPath));
}

}  // namespace

bool IsJsonPathCall(const plan::Expr& expr) {
  const auto* call = expr.As<plan::Call>();
  return call != nullptr && call->name == "get_json_object" && expr.args[1]->constant() != nullptr;
}

ExprPtr FollowJsonPaths(const ExprPtr& document, std::span<const ExprPtr> paths) {
  std::vector<ExprPtr> args{document};
  args.insert(args.end(), paths.begin(), paths.end());
  return plan::MakeExpr(StringFields(paths.size()),
                        plan::Call{.name = std::string(kJsonPathsName), .kernel = Following(json::ParsePath)},
                        std::move(args));
}

}  // namespace skep::functions
