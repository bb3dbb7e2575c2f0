cmake_minimum_required(VERSION 3.29)
project(Skep VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
# Hive's integers wrap, and Java never fuses a multiplication with an addition.
add_compile_options(-fwrapv -ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)

include(cmake/Libraries.cmake)
include(cmake/Module.cmake)
include(cmake/Sanitizers.cmake)
enable_testing()

# The layers of docs/architecture.md, lowest first.
skep_module(base)
target_link_libraries(skep_base PUBLIC fmt::fmt)
skep_module(types USES base LIBRARIES absl::time FastFloat::fast_float hwy::hwy simdutf::simdutf)
skep_module(text USES types LIBRARIES hwy::hwy Iconv::Iconv PkgConfig::PCRE2 PkgConfig::Utf8proc simdutf::simdutf)
skep_module(json USES types LIBRARIES hwy::hwy)
skep_module(batch USES types LIBRARIES DuckDB::DuckDB)
skep_module(plan USES types)
skep_module(syntax USES types)
skep_module(http USES base)
skep_module(database USES base LIBRARIES PkgConfig::SQLite)
target_include_directories(skep_database SYSTEM PRIVATE ${MARIADB_INCLUDE_DIR})
skep_module(net USES base)
skep_module(rpc USES net LIBRARIES OpenSSL::SSL)
skep_module(fs USES json net LIBRARIES pugixml::pugixml simdutf::simdutf)
skep_module(catalog USES types fs database rpc)
skep_module(commit USES catalog fs)
skep_module(functions USES plan batch json text
            LIBRARIES absl::flat_hash_map absl::time hwy::hwy OpenSSL::Crypto PkgConfig::Deflate PkgConfig::PCRE2
                      PkgConfig::Utf8proc pugixml::pugixml simdutf::simdutf)
include(cmake/UserAgentRules.cmake)
skep_module(formats USES batch fs json text
            LIBRARIES BZip2::BZip2 hwy::hwy PkgConfig::Deflate PkgConfig::LZ4 PkgConfig::Zstd Snappy::snappy
                      ZLIB::ZLIB)
target_link_libraries(formats_test PRIVATE orc::orc) # Checks our reader and our writer.
skep_module(jvm USES functions)
skep_module(hbase USES jvm formats)
skep_module(analyze USES syntax functions catalog)
skep_module(lineage USES analyze)
skep_module(rewrite USES functions catalog fs)
skep_module(engine USES functions formats hbase LIBRARIES DuckDB::DuckDB)
skep_module(session USES analyze lineage rewrite engine commit jvm LIBRARIES absl::strings pugixml::pugixml)
skep_module(cli USES session LIBRARIES absl::strings PkgConfig::Edit PkgConfig::Utf8proc)
target_compile_definitions(skep_cli PRIVATE SKEP_VERSION="${PROJECT_VERSION}")
skep_module(flow USES cli database net LIBRARIES simdutf::simdutf yaml-cpp::yaml-cpp)
skep_module(transfer USES cli database)
target_compile_definitions(skep_transfer PRIVATE SKEP_VERSION="${PROJECT_VERSION}")
skep_module(server USES cli flow http rpc LIBRARIES OpenSSL::Crypto)
skep_module(beeline USES cli rpc)
skep_module(admin USES cli)
skep_module(inspect USES cli)
skep_module(program USES admin beeline cli inspect server transfer LIBRARIES absl::strings)

# Built-in functions register themselves, so the linker would see no reason to take them from an archive.
target_link_options(skep_functions INTERFACE "LINKER:--whole-archive,$<TARGET_FILE:skep_functions>,--no-whole-archive")

add_executable(skep src/main.cpp src/allocator.cpp)
# DuckDB comes first because the loader searches libraries in order for each of its many symbols.
target_link_libraries(skep PRIVATE DuckDB::DuckDB skep_program mimalloc)
set_target_properties(skep PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)

include(cmake/Console.cmake)
include(cmake/Docs.cmake)
include(cmake/Fuzz.cmake)
include(cmake/JavaBridge.cmake)
include(cmake/Layout.cmake)
include(cmake/PythonTests.cmake)
include(cmake/SqlTests.cmake)
include(cmake/Thrift.cmake)
