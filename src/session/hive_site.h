#pragma once

#include "base/properties.h"
#include "session/session.h"

namespace skep::session {

/// The native paths of the first hive-site.xml among `$HIVE_CONF_DIR`, `$HIVE_HOME/conf` and `$SKEP_HOME/conf`, and of
/// the first hdfs-site.xml and core-site.xml among `$HADOOP_CONF_DIR` and the same folders.
std::vector<std::string> SiteFiles();

/// The settings in those files, of which the first wins. Throws a UserError that names the line if one is damaged.
Properties ReadHiveSite(Listener& listener);

}  // namespace skep::session
