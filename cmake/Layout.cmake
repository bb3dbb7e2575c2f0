# Fills lib/skep, where the program looks for its other files (see src/base/environment.h). Here most are links; a
# package has copies (see scripts/package).
set(private_folder ${CMAKE_BINARY_DIR}/lib/skep)
file(MAKE_DIRECTORY ${private_folder} ${CMAKE_BINARY_DIR}/compat)
foreach(name skep beeline hive hiveserver2 hadoop hdfs schematool sqoop)
  file(CREATE_LINK ../bin/skep ${CMAKE_BINARY_DIR}/compat/${name} SYMBOLIC)
endforeach()
cmake_path(GET MARIADB_LIBRARY PARENT_PATH mariadb_folder)
file(CREATE_LINK ../../compat ${private_folder}/compat SYMBOLIC)
file(CREATE_LINK ${mariadb_folder} ${private_folder}/mariadb SYMBOLIC)
file(CREATE_LINK ${TERMINFO_DIR} ${private_folder}/terminfo SYMBOLIC)
file(CREATE_LINK ${ZONEINFO_DIR} ${private_folder}/zoneinfo SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/program/demo.hql ${private_folder}/demo.hql SYMBOLIC)
