# Runs each tests/AREA/test_NAME.py with unittest, as the test AREA/NAME. SKEP_BINARY names the program under test.
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter)
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} tests/*/test_*.py)
list(FILTER python_tests EXCLUDE REGEX "^tests/peers/") # These take minutes: see `./dev peers`.
foreach(file ${python_tests})
  string(REGEX REPLACE "^tests/(.*)/test_(.*)\\.py$" "\\1/\\2" name ${file})
  add_test(NAME ${name} COMMAND Python::Interpreter -m unittest ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT SKEP_BINARY=$<TARGET_FILE:skep>)
endforeach()

# tests/faults preloads this into the program.
add_library(disk_tap MODULE tests/faults/disk_tap.cpp)
set_target_properties(disk_tap PROPERTIES CXX_VISIBILITY_PRESET default)
target_compile_options(disk_tap PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(disk_tap PRIVATE -fno-sanitize=all)
