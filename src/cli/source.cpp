#include "cli/source.h"

#include "base/byte_order_mark.h"
#include "cli/script_text.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "syntax/scanning.h"

namespace skep::cli {

Source ReadSource(const std::string& path, const std::optional<std::string>& encoding, session::Session& session,
                  ErrorCode code) {
  const bool is_uri = path.starts_with("file:") || path.find("://") != std::string::npos;
  if (!is_uri) return {path, ReadScript(path, encoding, code)};  // It may be a pipe.
  try {
    std::string text = fs::ReadFile(session.files(), fs::ResolvePath(path, session.settings()));
    return {path, DecodeScript(std::move(text), encoding)};
  } catch (const UserError& error) {
    throw UserError(code, "{}", error.what()).WithHint(error.hint());
  }
}

std::string SourcedPath(const std::string& argument, int depth) {
  constexpr int kMaxSourceDepth = 50;
  if (depth == kMaxSourceDepth) {
    throw UserError(ErrorCode::kStatementFailed, "`source` nests more than {} files deep", kMaxSourceDepth)
        .WithHint("does a file source itself?");
  }
  const syntax::Quoted quoted = syntax::ScanQuoted(argument);
  return quoted.closed ? std::string(quoted.body) : argument;
}

}  // namespace skep::cli
