#pragma once

// A canonical path is `/a/b` in the embedded store, `file:///a/b` on the machine, or remote: `hdfs://host:8020/a/b`,
// `s3a://bucket/a/b`. It has no `.`, `..`, doubled or trailing slash, and is not percent-encoded. FileSystem, the
// catalog and the commit take canonical paths only.

#include <string>
#include <string_view>

#include "base/properties.h"

namespace skep::fs {

/// Makes canonical a path that a user wrote in LOCATION, LOAD DATA or `dfs`. With no scheme, or with `hdfs:///`, it is
/// on `fs.defaultFS`, or without that setting in the embedded store; a relative one starts at `/user/<name>`. The hosts
/// in `skep.fs.aliases` mean the embedded store too. `..` stops at the root.
std::string ResolvePath(std::string_view text, const Properties& settings);

/// The same after LOCAL: with no scheme the path is the machine's, and a relative one starts at the working folder.
std::string ResolveLocalPath(std::string_view text);

/// `hive.metastore.warehouse.dir`, by default `/user/hive/warehouse`.
std::string WarehouseFolder(const Properties& settings);

/// As Hive prints a location: `file:/a/b` or `hdfs:///a/b`. ResolvePath undoes it.
std::string DisplayPath(std::string_view path);

/// The canonical form of an absolute, normalized native path.
std::string LocalPath(std::string_view native);
bool IsLocal(std::string_view path);
bool IsRemote(std::string_view path);
/// How many look-ups to keep under way on the file system of `path`.
size_t RequestsAtOnce(std::string_view path);
/// The scheme and the authority, as `s3a://bucket` or `file://`; empty for the embedded store.
std::string_view RootOf(std::string_view path);
std::string_view AuthorityOf(std::string_view path);
/// What follows the root.
std::string_view WithoutScheme(std::string_view path);
std::string Join(std::string_view folder, std::string_view name);
/// A root is its own parent, and its name is empty.
std::string Parent(std::string_view path);
std::string_view BaseName(std::string_view path);
/// Whether `path` is `folder` or lies anywhere below it.
bool IsWithin(std::string_view path, std::string_view folder);
/// Hadoop's readers skip names that start with `.` or `_`.
bool IsHidden(std::string_view name);
/// Hadoop keeps `.NAME.crc` beside each local file that it writes, and never shows them.
bool IsChecksumFile(std::string_view path);
/// It says where an LZO file can be split, and lies among the data without being hidden.
bool IsLzoIndex(std::string_view path);

/// `$SKEP_HOME`, by default `~/.skep`, as an absolute native path.
std::string HomeFolder();
/// `$HADOOP_USER_NAME`, by default the name of the process's user.
std::string UserName();
std::string NameOfUser(uint32_t id);

}  // namespace skep::fs
