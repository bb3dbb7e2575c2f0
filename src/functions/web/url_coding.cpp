// The encoding of HTML forms and query strings.

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "base/percent.h"
#include "functions/arguments.h"

namespace skep::functions {
namespace {

SKEP_FUNCTION(UrlDecode, .names = {"url_decode"}, .usage = "url_decode(text)",
              .summary = "text with each `%XX` replaced by its byte and each `+` by a space. Any other `%` stays.",
              .examples = {{"url_decode('%E5%8C%97%E4%BA%AC+100%')", "北京 100%"}}) {
  return call.Takes({kString}).Returns(kString, [buffer = std::string()](std::string_view text) mutable {
    if (buffer.size() < text.size()) buffer.resize(text.size());
    return PercentDecode(text, Plus::kSpace, buffer.data());
  });
}

bool IsUnreserved(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '-' ||
         c == '*' || c == '_';
}

SKEP_FUNCTION(UrlEncode, .names = {"url_encode"}, .usage = "url_encode(text)",
              .summary = "text as Java's URLEncoder writes it for a query string, in UTF-8.",
              .examples = {{"url_encode('北京 a&b')", "%E5%8C%97%E4%BA%AC+a%26b"}}) {
  return call.Takes({kString}).Returns(kString, [buffer = std::string()](std::string_view text) mutable {
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    if (buffer.size() < 3 * text.size()) buffer.resize(3 * text.size());
    char* next = buffer.data();
    for (const char c : text) {
      if (IsUnreserved(c) || c == ' ') {
        *next++ = c == ' ' ? '+' : c;
      } else {
        const auto byte = static_cast<uint8_t>(c);
        next = std::ranges::copy(std::array{'%', kDigits[byte >> 4], kDigits[byte & 15]}, next).out;
      }
    }
    return std::string_view(buffer.data(), next);
  });
}

/// Logs hold whole addresses, paths with a query, and bare queries, which have a `=` before any `/` or `?`.
std::string_view QueryOf(std::string_view url) {
  url = url.substr(0, url.find('#'));
  if (const size_t first = url.find_first_of("=/?"); first != url.npos && url[first] == '=') return url;
  const size_t mark = url.find('?');
  return mark == url.npos ? "" : url.substr(mark + 1);
}

class ParametersKernel final : public Kernel {
 public:
  void Run(std::span<const ColumnView> args, size_t rows, ColumnWriter& out) override {
    const auto query = [&](size_t row) {
      return args[0].IsNull(row) ? "" : QueryOf(args[0].Get<std::string_view>(row));
    };
    // Parsing the batch first lets its items be added at once.
    size_t bytes = 0;
    for (size_t row = 0; row < rows; ++row) bytes += query(row).size();
    const auto text = std::make_shared_for_overwrite<char[]>(bytes);
    char* next = text.get();
    entries_.clear();
    ends_.clear();
    for (size_t row = 0; row < rows; ++row) {
      Parse(query(row), next);
      ends_.push_back(entries_.size());
    }
    const size_t first = out.AddItems(entries_.size());
    for (size_t row = 0, begin = 0; row < rows; begin = ends_[row++]) {
      args[0].IsNull(row) ? out.SetNull(row) : out.Set(row, ItemRange{first + begin, ends_[row] - begin});
    }
    for (size_t side = 0; side < 2; ++side) {
      ColumnWriter strings = out.Child(0).Child(side);
      strings.KeepAlive(text);
      for (size_t i = 0; i < entries_.size(); ++i) strings.data<StringRef>()[first + i] = StringRef(entries_[i][side]);
    }
  }

 private:
  /// Decodes to `next`, which it advances.
  void Parse(std::string_view query, char*& next) {
    const auto decode = [&](std::string_view text) {
      const std::string_view decoded = PercentDecode(text, Plus::kSpace, next);
      next += decoded.size();
      return decoded;
    };
    keys_.clear();
    for (size_t begin = 0, end = 0; begin < query.size(); begin = end + 1) {
      end = std::min(query.find('&', begin), query.size());
      const std::string_view parameter = query.substr(begin, end - begin);
      if (parameter.empty()) continue;
      const size_t equals = parameter.find('=');
      const std::string_view key = decode(parameter.substr(0, equals));
      if (!keys_.insert(key).second) continue;
      entries_.push_back({key, decode(equals == parameter.npos ? "" : parameter.substr(equals + 1))});
    }
  }

  std::vector<std::array<std::string_view, 2>> entries_;
  std::vector<size_t> ends_;  ///< Of each row's entries.
  absl::flat_hash_set<std::string_view> keys_;
};

SKEP_FUNCTION(UrlParams, .names = {"url_params"}, .usage = "url_params(url)",
              .summary =
                  "The decoded parameters of a URL, a path or a bare query string, as a map. Of a repeated key the "
                  "first value counts, as in parse_url.",
              .examples = {{"url_params('/log.gif?q=%E8%8C%B6+tea&new&q=2#top')", R"({"q":"茶 tea","new":""})"},
                           {"url_params('a=1&b=2')['b']", "2"}}) {
  return call.Takes({kString}).ReturnsKernel(Type::Map(kString, kString),
                                             [] { return std::make_unique<ParametersKernel>(); });
}

}  // namespace
}  // namespace skep::functions
