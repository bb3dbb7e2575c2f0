#pragma once

// Which catalog the settings mean.

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "catalog/catalog.h"
#include "database/address.h"

namespace skep::catalog {

inline constexpr std::string_view kUrlSetting = "javax.jdo.option.ConnectionURL";
inline constexpr std::string_view kUserSetting = "javax.jdo.option.ConnectionUserName";
inline constexpr std::string_view kPasswordSetting = "javax.jdo.option.ConnectionPassword";
inline constexpr std::string_view kMetastoreSetting = "hive.metastore.uris";
inline constexpr std::string_view kAutoCreateSetting = "datanucleus.schema.autoCreateAll";

/// Whether Skep can keep a catalog at a JDBC URL. Any other, such as Derby's, stands for the embedded catalog.
bool IsCatalogUrl(std::string_view url);

/// The value of kMetastoreSetting; empty if no metastore is used.
std::string_view MetastoreOf(const Properties& settings);
/// The database server that kUrlSetting names, if it names one.
std::optional<database::Address> ServerOf(const Properties& settings);
/// The SQLite file that kUrlSetting means, or "" if it names a server.
std::string FileOf(const std::string& home, const Properties& settings);
/// Whether a server that holds no catalog is given one at first use.
bool CreatesCatalog(const Properties& settings);

/// The metastore of kMetastoreSetting, or else the database of kUrlSetting, or else the embedded catalog. Nothing is
/// opened before the first call. `warn` then hears if the choice hides tables that are in the embedded catalog.
std::unique_ptr<Catalog> ChooseCatalog(const std::string& home, const Properties& settings,
                                       std::function<void(std::string_view)> warn);

/// Ends that warning.
void MarkAsCopied(Catalog& embedded);

}  // namespace skep::catalog
