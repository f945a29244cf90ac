# A game's project, as tools/try_package.sh builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

set(LINKS movement CACHE STRING "The components to link")

# What a subproject must leave alone. Finding a package adds cache entries under other names.
function(list_settings out)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX
    "^(BUILD_|CPACK_|CMAKE_(BUILD|CXX|EXE|EXPORT|INSTALL|MODULE|POSITION|PROJECT|.*OUTPUT_DIR))")
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    string(APPEND settings "${name}=${${name}}\n")
  endforeach()
  set(${out} "${settings}" PARENT_SCOPE)
endfunction()

if(SUREFOOT_GIT_URL)
  include(FetchContent)
  list_settings(before)
  FetchContent_Declare(surefoot GIT_REPOSITORY ${SUREFOOT_GIT_URL} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(surefoot)
  list_settings(after)
  if(NOT before STREQUAL after)
    message(FATAL_ERROR "Surefoot changed its parent's settings from\n${before}to\n${after}")
  endif()
  if(TARGET surefoot OR TARGET surefoot-bench OR TARGET pilot_tests)
    message(FATAL_ERROR "Surefoot added its tools or tests to its parent")
  endif()
else()
  find_package(surefoot REQUIRED COMPONENTS ${LINKS})
endif()

add_executable(consumer main.cpp)
list(TRANSFORM LINKS PREPEND surefoot:: OUTPUT_VARIABLE targets)
target_link_libraries(consumer PRIVATE ${targets})
# Linking every object shows any dependency that the package fails to pass on.
target_link_options(consumer PRIVATE LINKER:--whole-archive,--allow-multiple-definition)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -Wl,--no-whole-archive")
