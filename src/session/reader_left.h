#pragma once

namespace skep::session {

/// Whatever takes a result may throw this when nobody reads its rows any more, as after `hive -e ... | head`. That ends
/// the query, but what the statement writes is still committed.
struct ReaderLeft {};

}  // namespace skep::session
