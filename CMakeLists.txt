cmake_minimum_required(VERSION 3.25)
project(surefoot VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Predicted, server-authoritative character movement")

option(SUREFOOT_WERROR "Treat warnings as errors" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(tools/cmake/targets.cmake)
enable_testing()
find_package(GTest REQUIRED)
include(GoogleTest)

foreach(part IN ITEMS
    shared/src/movement shared/src/files shared/src/crypto shared/src/protocol shared/src/enet
    shared/src/import shared/src/assets shared/src/recording shared/src/cli
    client/src/pilot client/src/session server/src/session server/src/match
    server/src/dedicated client/src/program
    tools/testing/src/link tools/testing/src/rig tools/testing/src/soak
    tools/command tools/bench tools/playground tools/fuzz docs/examples)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

file(GLOB_RECURSE test_lists CONFIGURE_DEPENDS tests/*/CMakeLists.txt)
foreach(list IN LISTS test_lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
