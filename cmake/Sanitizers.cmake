# SKEP_SANITIZE is `address`, for ASan and UBSan, or `thread`. SKEP_FUZZ is as `address`, optimized, and lets libFuzzer
# follow the code. Both need Clang.
if(NOT SKEP_SANITIZE AND NOT SKEP_FUZZ)
  return()
endif()

set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
if(SKEP_SANITIZE STREQUAL "thread")
  set(sanitizers -fsanitize=thread)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_options(-fsanitize-ignorelist=${CMAKE_SOURCE_DIR}/tests/sanitizers/ignored.txt)
endif()
add_compile_options(${sanitizers} -fno-omit-frame-pointer)
add_link_options(${sanitizers})
# Abseil's tables must keep the layout that they have in its prebuilt library.
add_compile_definitions(NDEBUG_SANITIZER)

if(SKEP_FUZZ)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG")
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
  return()
endif()

# The tests are short and the build is long, so nothing is optimized and the common headers are compiled once.
set(CMAKE_CXX_FLAGS_RELEASE "-O0 -g1 -DNDEBUG -pthread -w")
add_library(sanitizer_options OBJECT tests/sanitizers/options.cpp)
set_source_files_properties(tests/sanitizers/options.cpp
                            PROPERTIES COMPILE_DEFINITIONS SKEP_REPORTS="${CMAKE_BINARY_DIR}/reports")
target_link_libraries(sanitizer_options PRIVATE fmt::fmt)
target_precompile_headers(sanitizer_options PRIVATE tests/sanitizers/precompiled.h)

function(prepare_targets_for_sanitizers)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets sanitizer_options)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
      target_link_libraries(${target} PRIVATE sanitizer_options)
    endif()
    if(type MATCHES "EXECUTABLE|STATIC_LIBRARY|OBJECT_LIBRARY")
      target_precompile_headers(${target} REUSE_FROM sanitizer_options)
    endif()
  endforeach()
  set_source_files_properties(${generated_sources} PROPERTIES COMPILE_OPTIONS "")
  # The sanitizers bring their own `new` and `delete`.
  set_source_files_properties(src/allocator.cpp PROPERTIES HEADER_FILE_ONLY ON)
endfunction()
cmake_language(DEFER CALL prepare_targets_for_sanitizers)
