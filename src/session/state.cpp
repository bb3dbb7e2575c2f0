#include "session/state.h"

#include "base/random.h"
#include "catalog/choice.h"
#include "fs/path.h"
#include "session/rehearsal.h"
#include "spark/connection.h"

namespace skep::session {

State::State(const Options& options, Listener& listener)
    : listener(listener),
      configuration(options, listener),
      id(RandomToken(8)),
      home(fs::HomeFolder()),
      user(configuration.user()),
      read_only(options.read_only),
      rehearsal(options.rehearsal),
      files(fs::MakeFileSystem(home, configuration.settings())),
      catalog(rehearsal != nullptr
                  ? rehearsal->open_catalog()
                  : catalog::ChooseCatalog(home, configuration.settings(),
                                           [&listener](std::string_view line) { listener.Warning(line); })),
      visible_catalog(*catalog),
      scratch(*files, home, id, listener),
      engine(engine::MakeDuckDbEngine(*files, configuration.settings(),
                                      {.spill_folder = [this] { return scratch.SpillFolder(); },
                                       .warn = [&listener](std::string_view line) { listener.Warning(line); },
                                       .notice = [&listener](std::string_view line) { listener.Notice(line); },
                                       .visible_settings = [this] { return configuration.VisibleSettings(); }},
                                      options.shared_engine)),
      spark(std::make_unique<spark::Connection>(configuration.settings(), user, cancelled)) {}

State::~State() = default;

}  // namespace skep::session
