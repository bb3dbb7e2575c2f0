#include "engine/scripts/script_source.h"

#include <algorithm>
#include <cctype>
#include <thread>

#include "engine/scripts/records.h"
#include "engine/scripts/script_process.h"
#include "formats/text/separator_check.h"
#include "formats/text/serdes.h"
#include "fs/path.h"

namespace skep::engine {
namespace {

constexpr std::string_view kAllowUnread = "hive.exec.script.allow.partial.consumption";

/// What the processes of one TRANSFORM share.
struct Script {
  const plan::Transform& transform;
  ScriptContext& context;
  size_t number;
  std::unique_ptr<formats::LineSerde> input_serde;
  std::unique_ptr<formats::LineSerde> output_serde;

  const std::string& name() const { return transform.command[0]; }
};

Properties Environment(const Script& script, size_t process) {
  constexpr size_t kLongestValue = 100'000;  // Linux starts no program with a variable of over 128 KiB.
  Properties settings = script.context.host.visible_settings();
  const std::string id_name(GetText(settings, "hive.script.operator.id.env.var", "HIVE_SCRIPT_OPERATOR_ID"));
  settings[id_name] = fmt::format("SCR_{}", script.number);
  settings["mapreduce.task.partition"] = std::to_string(process);
  Properties variables;
  for (const auto& [key, value] : settings) {
    std::string name = key;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    if (value.size() <= kLongestValue) variables[name] = value;
  }
  return variables;
}

ChildOptions Prepare(const Script& script, size_t process) {
  ChildOptions options{.arguments = script.transform.command,
                       .environment = Environment(script, process),
                       .folder = script.context.folders.Make(script.transform)};
  const auto is_program = [&](const auto& resource) { return fs::BaseName(resource.path) == script.name(); };
  if (std::ranges::any_of(script.transform.resources, is_program)) options.arguments[0].insert(0, "./");
  return options;
}

struct InputRefused {};

class InputSink final : public RowSink {
 public:
  InputSink(const Script& script, ScriptProcess& process) : script_(script), process_(process) {}

  void Begin(const std::vector<Field>& /*columns*/) override {}

  void Append(std::span<const ColumnView> columns, size_t rows) override {
    // This much fits in a pipe, so whether a script has read it cannot be told, and must not matter.
    constexpr uint64_t kPipeBytes = 64 << 10;
    bytes_.clear();
    for (size_t row = 0; row < rows; ++row) {
      const size_t start = bytes_.size();
      script_.input_serde->Encode(columns, row, bytes_);
      EndRecord(bytes_, start, script_.transform.input_framing);
    }
    offered_ += bytes_.size();
    if (rows > 0 && !process_.Write(bytes_) && offered_ > kPipeBytes) throw InputRefused();
  }

 private:
  const Script& script_;
  ScriptProcess& process_;
  std::string bytes_;
  uint64_t offered_ = 0;
};

std::vector<size_t> StoredColumns(const plan::Transform& transform) {
  std::vector<size_t> stored;
  for (const plan::ScanColumn& column : transform.columns) {
    if (column.source == plan::ScanColumn::Source::kData) stored.push_back(column.index);
  }
  return stored;
}

/// Reads the rows of one process, while a thread of its own feeds it.
class ScriptReader final : public formats::BatchReader {
 public:
  ScriptReader(const Script& script, size_t number, const Feed& feed)
      : script_(script),
        number_(number),
        process_(
            script.name(), [this] { return Prepare(script_, number_); },
            [this](std::string_view line) {
              const std::scoped_lock lock(script_.context.notice_mutex);
              script_.context.host.notice(line);
            }),
        records_([this](std::span<char> buffer) { return ReadOutput(buffer); }, script.transform.output_framing,
                 script.output_serde->delimiter()),
        stored_(StoredColumns(script.transform)),
        decoder_(script.output_serde->MakeDecoder(stored_)),
        feeder_([this, &feed](const std::stop_token& stop) { RunFeed(feed, stop); }),
        on_cancel_(script.context.cancelled, [this, feeder = feeder_.get_stop_source()] {
          feeder.request_stop();
          process_.Kill();
        }) {}

  ~ScriptReader() override { process_.Kill(); }

  size_t Read(std::span<ColumnWriter> columns) override {
    const formats::LineIndex* lines = records_.Next();
    if (lines == nullptr) return 0;
    try {
      decoder_->Decode(*lines, columns.first(stored_.size()), bad_);
    } catch (const formats::LineError& error) {
      throw UserError(error.code(), "{}, in {}", error.what(), Place()(bad_.batch_start() + error.row));
    }
    // Any further column is the row order, which `rewrite` adds last.
    for (ColumnWriter& order : columns.subspan(stored_.size())) {
      const int64_t first = FirstOrdinalOf(number_) + static_cast<int64_t>(bad_.batch_start());
      for (size_t row = 0; row < lines->size(); ++row) order.Set(row, first + static_cast<int64_t>(row));
    }
    bad_.EndBatch(lines->size());
    for (const formats::BadValues::Entry& entry : bad_.entries()) {
      script_.context.bad_values.Update(fmt::format("the output of `{}`", script_.name()),
                                        script_.transform.output_layout,
                                        {{}, (script_.number << 32) + number_, Place()}, entry);
    }
    return lines->size();
  }

 private:
  std::function<std::string(uint64_t)> Place() const {
    return [name = script_.name()](uint64_t row) { return fmt::format("line {} from `{}`", row + 1, name); };
  }

  void RunFeed(const Feed& feed, const std::stop_token& stop) {
    try {
      InputSink sink(script_, process_);
      feed(sink, stop);
    } catch (const InputRefused&) {
      has_unread_input_ = true;
    } catch (...) {
      if (!stop.stop_requested()) {
        feed_failure_ = std::current_exception();
        process_.Kill();  // It must not take the rows so far for all of them.
      }
    }
    process_.EndInput();
  }

  size_t ReadOutput(std::span<char> buffer) {
    const size_t count = process_.Read(buffer);
    if (count == 0) CheckOutcome();
    return count;
  }

  void CheckOutcome() {
    const std::optional<UserError> failure = process_.Finish();
    if (failure) feeder_.request_stop();
    feeder_.join();
    if (script_.context.cancelled.stop_requested()) throw Cancelled();
    if (feed_failure_) std::rethrow_exception(feed_failure_);
    if (failure) throw UserError(*failure);
    if (has_unread_input_ && !GetBool(script_.context.settings, kAllowUnread, false)) {
      throw UserError(ErrorCode::kQueryFailed, "`{}` ended without reading all of its input", script_.name())
          .WithHint(fmt::format("if it is meant to, `set {}=true`", kAllowUnread));
    }
  }

  const Script& script_;
  size_t number_;
  ScriptProcess process_;
  RecordReader records_;
  std::vector<size_t> stored_;
  std::unique_ptr<formats::LineDecoder> decoder_;
  formats::BadValues bad_;
  bool has_unread_input_ = false;
  std::exception_ptr feed_failure_;
  std::jthread feeder_;
  std::stop_callback<std::function<void()>> on_cancel_;
};

/// People put tabs and line breaks into a script's input on purpose, as Hive lets them.
std::unique_ptr<formats::LineSerde> InputSerde(FileLayout layout) {
  layout.properties.emplace(formats::kCheckSeparators, "false");
  return formats::LineSerdeFor(layout);
}

class ScriptSource final : public RowSource {
 public:
  ScriptSource(Script script, std::vector<Feed> feeds, uint64_t estimated_rows)
      : script_(std::move(script)), feeds_(std::move(feeds)), estimated_rows_(estimated_rows) {}

  size_t piece_count() const override { return feeds_.size(); }
  uint64_t estimated_rows() const override { return estimated_rows_; }

  std::unique_ptr<formats::BatchReader> Open(size_t piece,
                                             std::span<const formats::ColumnCondition> /*conditions*/) const override {
    return std::make_unique<ScriptReader>(script_, piece, feeds_[piece]);
  }

 private:
  Script script_;
  std::vector<Feed> feeds_;
  uint64_t estimated_rows_;
};

}  // namespace

std::unique_ptr<RowSource> MakeScriptSource(const plan::Transform& transform, std::vector<Feed> feeds,
                                            uint64_t estimated_rows, ScriptContext& context) {
  Script script{transform, context, ++context.scripts, InputSerde(transform.input_layout),
                formats::LineSerdeFor(transform.output_layout)};
  return std::make_unique<ScriptSource>(std::move(script), std::move(feeds), estimated_rows);
}

}  // namespace skep::engine
