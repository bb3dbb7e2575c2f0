#include <simdutf.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/strings.h"
#include "flow/project/graph.h"
#include "fs/path.h"

namespace skep::flow {
namespace {

/// An alias in YAML repeats any amount of text for a few bytes.
constexpr size_t kMaxExpandedBytes = 64 << 20;
constexpr size_t kBytesOfAnyValue = 32;

UserError ProblemAt(const YAML::Mark& mark, std::string_view message) {
  return Problem("line {}: {}", std::max(mark.line, 0) + 1, message);
}

bool IsAbsent(const YAML::Node& value) { return !value || value.IsNull(); }

/// A misspelt `dependsOn` would otherwise run a job too soon.
void CheckKeys(const YAML::Node& entry) {
  const std::array<std::string, 7> known = {"name", "type", "config", "dependsOn", "condition", "nodes", "trigger"};
  if (!entry.IsMap()) throw ProblemAt(entry.Mark(), "expected keys such as `nodes`, `name` and `type`");
  for (const auto& member : entry) {
    const std::string& key = member.first.Scalar();
    if (std::ranges::count(known, key) == 0)
      throw ProblemAt(member.first.Mark(), fmt::format("unknown key `{}`", key)).WithHint(DidYouMean(key, known));
  }
}

class FlowReader {
 public:
  Flow Read(const std::string& path, const std::string& text) {
    YAML::Node root;
    Properties config;
    Parsing(path, [&] {
      root = YAML::Load(text);
      CheckKeys(root);
      config = Config(root);
    });
    const std::string_view name = fs::BaseName(path);
    Flow flow = assembler_.Assemble(std::string(name.substr(0, name.rfind('.'))), Level(path, root),
                                    [&](const Node& embedded) { return Level(path, entries_.at(embedded.own)); });
    flow.properties = std::move(config);
    return flow;
  }

 private:
  static void Parsing(const std::string& path, const std::function<void()>& parse) {
    InFile(path, [&] {
      try {
        parse();
      } catch (const YAML::Exception& error) {
        throw ProblemAt(error.mark, error.msg);
      }
    });
  }

  std::string Text(const YAML::Node& value) {
    if (IsAbsent(value)) return "";
    if (!value.IsScalar()) throw ProblemAt(value.Mark(), "expected text").WithHint("put the value in quotes");
    const std::string& text = value.Scalar();
    if (!simdutf::validate_utf8(text.data(), text.size()))
      throw ProblemAt(value.Mark(), "the text is not UTF-8").WithHint("save the file as UTF-8");
    expanded_bytes_ += kBytesOfAnyValue + text.size();
    if (expanded_bytes_ > kMaxExpandedBytes) throw Problem("the flows expand to more than 64 MiB");
    return text;
  }

  Properties Config(const YAML::Node& entry) {
    Properties config;
    if (!IsAbsent(entry["config"])) AddConfig(entry["config"], config, 0);
    return config;
  }

  /// yaml-cpp leaves the merge key `<<` to its caller.
  void AddConfig(const YAML::Node& map, Properties& config, int depth) {
    if (!map.IsMap() || depth > 100) throw ProblemAt(map.Mark(), "`config` must hold lines of `key: value`");
    Properties own;
    for (const auto& member : map) {
      if (member.first.Scalar() != "<<") own.insert_or_assign(Text(member.first), Text(member.second));
    }
    config.merge(own);
    if (const YAML::Node merged = map["<<"]) AddConfig(merged, config, depth + 1);
  }

  Node ReadNode(const std::string& path, const YAML::Node& entry) {
    CheckKeys(entry);
    Node node{.name = Text(entry["name"]),
              .type = Text(entry["type"]),
              .condition = Text(entry["condition"]),
              .file = path,
              .shared = nothing_,
              .own = std::make_shared<Properties>(Config(entry))};
    if (const YAML::Node names = entry["dependsOn"]; names && names.IsSequence()) {
      for (const YAML::Node& name : names) node.dependencies.push_back(Text(name));
    } else if (!IsAbsent(names)) {
      node.dependencies.push_back(Text(names));
    }
    if (node.is_flow()) entries_.emplace(node.own, entry);
    return node;
  }

  std::vector<Node> Level(const std::string& path, const YAML::Node& flow) {
    std::vector<Node> nodes;
    Parsing(path, [&] {
      const YAML::Node entries = flow["nodes"];
      if (!entries || !entries.IsSequence() || entries.size() == 0)
        throw ProblemAt(flow.Mark(), "a flow needs a list of `nodes`");
      for (const YAML::Node& entry : entries) nodes.push_back(ReadNode(path, entry));
    });
    return InOrder(std::move(nodes));
  }

  FlowAssembler assembler_;
  std::map<std::shared_ptr<const Properties>, YAML::Node> entries_;  ///< Of embedded flows, by their `own`.
  std::shared_ptr<const Properties> nothing_ = std::make_shared<Properties>();
  size_t expanded_bytes_ = 0;
};

}  // namespace

std::vector<Flow> ReadFlowFiles(const ProjectFiles& files) {
  std::vector<Flow> flows;
  FlowReader reader;
  for (const std::string& path : files.paths()) {
    if (!path.ends_with(".flow")) continue;
    std::string text;
    InFile(path, [&] { text = files.Read(path); });
    flows.push_back(reader.Read(path, text));
  }
  return flows;
}

}  // namespace skep::flow
