cmake_minimum_required(VERSION 3.25)
project(surefoot LANGUAGES CXX DESCRIPTION "Predicted, server-authoritative character movement")
# Given to project(), the version would become that of a parent project that has none.
set(PROJECT_VERSION 0.1.0)

set(SUREFOOT_COMPONENTS "" CACHE STRING
    "The only libraries to build, such as movement;client. Empty: all whose packages are found")
option(SUREFOOT_BUILD_TOOLS "Build the surefoot command, client, benchmarks and playground"
       ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_TESTS "Build the tests, examples and fuzz targets" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_WERROR "Treat warnings as errors" OFF)
option(SUREFOOT_UNITY "Compile each part as one file, which is several times faster from cold" ON)
option(SUREFOOT_FUZZ "Link the fuzz targets with libFuzzer; needs clang" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
  endif()
elseif(NOT SUREFOOT_INSTALL AND NOT SUREFOOT_BUILD_TOOLS AND NOT SUREFOOT_BUILD_TESTS)
  # A parent builds only the libraries that it links.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

include(tools/cmake/targets.cmake)
include(tools/cmake/parts.cmake)

set(wanted ${SUREFOOT_COMPONENTS})
if(NOT wanted)
  set(wanted ${surefoot_components})
  if(SUREFOOT_BUILD_TOOLS OR SUREFOOT_BUILD_TESTS)
    list(APPEND wanted ${surefoot_tools})
  endif()
  if(SUREFOOT_BUILD_TESTS)
    list(APPEND wanted examples fuzz tests)
  endif()
endif()

# The server's program comes with its library, since a fleet's image needs no other tool.
if(dedicated IN_LIST wanted)
  list(APPEND wanted server_program)
endif()

set(chosen "")
foreach(part IN LISTS wanted)
  if(part IN_LIST SUREFOOT_COMPONENTS AND NOT part IN_LIST surefoot_components)
    message(FATAL_ERROR "Surefoot has no component ${part}. It has: ${surefoot_components}")
  endif()
  surefoot_find_needs(${part} PACKAGES BUILD_PACKAGES PRIVATE_PACKAGES)
  if(NOT surefoot_missing)
    list(APPEND chosen ${surefoot_part_${part}_REACH})
  elseif(SUREFOOT_COMPONENTS)
    message(FATAL_ERROR "surefoot::${part} needs ${surefoot_missing}")
  else()
    message(STATUS "Surefoot: leaving out ${part}, which needs ${surefoot_missing}")
  endif()
endforeach()

if(SUREFOOT_BUILD_TESTS)
  enable_testing()
endif()

foreach(part IN LISTS surefoot_parts)
  if(part IN_LIST chosen)
    surefoot_add_part(${part})
  endif()
endforeach()

if(SUREFOOT_INSTALL)
  include(tools/cmake/install.cmake)
endif()
