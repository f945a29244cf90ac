# The parts of Surefoot and what each may use. This is the only statement of the graph: the build
# links by it, the installed package looks for packages by it, and layers.cmake holds every
# #include to it.

# The libraries that a game may link, as surefoot::NAME. The other parts are internal.
set(surefoot_components
    movement client server enet assets import recording dedicated dedicated_cooked rig testing
    playground c)
set(surefoot_tools client_program command bench playground_core playground_program)
set(surefoot_parts "")

# surefoot_part(NAME FOLDER ...) declares the sources that lie directly in FOLDER.
#   HEADERS           the public headers that it implements, without surefoot/ and the extension
#   USES              the parts below it, which must have been declared; it may use theirs too
#   MAY_USE           the same, for parts that it does without when they are not being built
#   PACKAGES          needed by a program that links it
#   BUILD_PACKAGES    needed only to compile it and the parts above it
#   PRIVATE_PACKAGES  needed only to compile its own sources
#   PROTO             a schema to compile into it
#   PROGRAM           the program that it makes
# It makes a library, unless it names a PROGRAM or its folder has a CMakeLists.txt.
macro(surefoot_part name folder)
  cmake_parse_arguments(surefoot_part_${name} "" "PROTO;PROGRAM"
                        "HEADERS;USES;MAY_USE;PACKAGES;BUILD_PACKAGES;PRIVATE_PACKAGES" ${ARGN})
  set(surefoot_part_${name}_FOLDER ${folder})
  # Itself and all that lies below it.
  set(surefoot_part_${name}_REACH ${name})
  foreach(surefoot_used IN LISTS surefoot_part_${name}_USES)
    if(NOT surefoot_used IN_LIST surefoot_parts)
      message(FATAL_ERROR "${name} uses ${surefoot_used}, which is not below it")
    endif()
    list(APPEND surefoot_part_${name}_REACH ${surefoot_part_${surefoot_used}_REACH})
  endforeach()
  list(REMOVE_DUPLICATES surefoot_part_${name}_REACH)
  list(APPEND surefoot_parts ${name})
endmacro()

surefoot_part(core shared/src/core HEADERS types status math fields rules packet)
surefoot_part(collision shared/src/collision HEADERS level mesh_level places bodies USES core)
surefoot_part(movement shared/src/movement HEADERS move entity step pose USES collision)
surefoot_part(sim shared/src/sim HEADERS session USES movement)
surefoot_part(files shared/src/files USES core PRIVATE_PACKAGES FastFloat utf8cpp)
surefoot_part(crypto shared/src/crypto HEADERS token USES core PACKAGES sodium)
surefoot_part(enet shared/src/enet HEADERS enet USES core PACKAGES enet)
surefoot_part(protocol shared/src/protocol USES sim crypto PACKAGES Protobuf PROTO proto/wire.proto)
surefoot_part(pilot shared/src/pilot HEADERS pilot script USES sim files)
surefoot_part(import shared/src/import HEADERS import USES movement files
              PACKAGES draco meshoptimizer PRIVATE_PACKAGES nlohmann_json)
# assets.hpp takes its mesh options from import.hpp, but calls nothing in it.
surefoot_part(assets shared/src/assets HEADERS assets migration import USES movement files
              PACKAGES Protobuf PROTO proto/assets.proto)
surefoot_part(recording shared/src/recording HEADERS recording USES sim assets PACKAGES Threads
              PROTO proto/recording.proto)
surefoot_part(program shared/src/program USES files PACKAGES spdlog
              BUILD_PACKAGES nlohmann_json CLI11)
surefoot_part(loading shared/src/loading USES program assets pilot)
surefoot_part(mesh_loading shared/src/loading/meshes USES import)
surefoot_part(tracing shared/src/tracing USES program recording)

surefoot_part(client client/src/session HEADERS client USES protocol pilot)
surefoot_part(client_program client/src/program PROGRAM surefoot-client
              USES client enet loading mesh_loading tracing)

surefoot_part(server server/src/session HEADERS server USES protocol)
surefoot_part(match server/src/match HEADERS game USES server)
surefoot_part(match_options server/src/match/options USES match loading PACKAGES Threads)
surefoot_part(pump server/src/match/pump USES match enet PACKAGES Threads)
surefoot_part(service server/src/dedicated USES match_options pump tracing
              PACKAGES httplib prometheus)
surefoot_part(dedicated server/src/dedicated/meshes HEADERS dedicated USES service mesh_loading)
surefoot_part(dedicated_cooked server/src/dedicated/cooked HEADERS dedicated USES service)
surefoot_part(server_program server/src/program PROGRAM surefoot-server USES dedicated)

surefoot_part(link tools/testing/src/link HEADERS link USES files)
surefoot_part(relay tools/testing/src/relay USES link enet)
surefoot_part(rig tools/testing/src/rig HEADERS rig USES client match link)
surefoot_part(testing tools/testing/src/soak HEADERS soak
              USES rig relay match_options mesh_loading tracing)
surefoot_part(c tools/bindings/c HEADERS surefoot USES client server
              MAY_USE enet assets import recording dedicated dedicated_cooked testing)
surefoot_part(command tools/command PROGRAM surefoot USES testing)
surefoot_part(bench tools/bench USES testing pump)
surefoot_part(playground_core tools/playground HEADERS playground USES testing)
surefoot_part(playground tools/playground/window USES playground_core PACKAGES imgui sdl2 gl)
surefoot_part(playground_program tools/playground/program PROGRAM surefoot-playground
              USES playground)
surefoot_part(examples docs/examples USES testing dedicated)
surefoot_part(fuzz tools/fuzz USES testing)
surefoot_part(tests tests USES examples fuzz dedicated_cooked server_program client_program command c
              BUILD_PACKAGES GTest)
surefoot_part(windows_tests tools/cmake/windows_tests USES testing c BUILD_PACKAGES GTest)

# Each package as its target and its Debian package. For where it comes without a CMake file, there
# may follow its pkg-config MODULE or, if it is only headers, a HEADER.
set(surefoot_package_CLI11 CLI11::CLI11 libcli11-dev)
set(surefoot_package_draco draco::draco libdraco-dev)
set(surefoot_package_enet PkgConfig::enet libenet-dev MODULE libenet)
set(surefoot_package_FastFloat FastFloat::fast_float libfast-float-dev)
set(surefoot_package_gl PkgConfig::gl libgl-dev MODULE gl)
set(surefoot_package_GTest GTest::gtest libgmock-dev)
set(surefoot_package_httplib httplib::httplib libcpp-httplib-dev MODULE cpp-httplib)
set(surefoot_package_imgui PkgConfig::imgui "libimgui-dev and libstb-dev" MODULE imgui)
set(surefoot_package_meshoptimizer meshoptimizer::meshoptimizer libmeshoptimizer-dev)
set(surefoot_package_nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3-dev)
set(surefoot_package_prometheus PkgConfig::prometheus prometheus-cpp-dev MODULE prometheus-cpp-pull)
set(surefoot_package_Protobuf protobuf::libprotobuf "libprotobuf-dev and protobuf-compiler")
set(surefoot_package_sdl2 PkgConfig::sdl2 libsdl2-dev MODULE sdl2)
set(surefoot_package_sodium PkgConfig::sodium libsodium-dev MODULE libsodium)
set(surefoot_package_spdlog spdlog::spdlog libspdlog-dev)
set(surefoot_package_Threads Threads::Threads libc6-dev)
set(surefoot_package_utf8cpp utf8::cpp libutfcpp-dev HEADER utf8.h)

# Finds what a part needs, of the kinds given, such as PACKAGES. Sets surefoot_missing to a phrase
# that names what was not found.
function(surefoot_find_needs part)
  set(packages "")
  foreach(below IN LISTS surefoot_part_${part}_REACH)
    foreach(kind IN LISTS ARGN)
      list(APPEND packages ${surefoot_part_${below}_${kind}})
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES packages)

  set(missing "")
  foreach(package IN LISTS packages)
    if(NOT DEFINED surefoot_found_${package})
      surefoot_find_package(${package} ${surefoot_package_${package}})
      set(surefoot_found_${package} ${surefoot_found_${package}} PARENT_SCOPE)
    endif()
    if(NOT surefoot_found_${package})
      list(GET surefoot_package_${package} 1 debian)
      list(APPEND missing "${package} (on Debian, ${debian})")
    endif()
  endforeach()
  list(JOIN missing ", " missing)
  set(surefoot_missing "${missing}" PARENT_SCOPE)
endfunction()

function(surefoot_find_package package target debian)
  cmake_parse_arguments(PARSE_ARGV 3 by "" "MODULE;HEADER" "")
  if(NOT target MATCHES ^PkgConfig:: AND NOT TARGET ${target})
    # CMake's own module for Protocol Buffers leaves out Abseil, which releases from 22 on need.
    set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)
    find_package(${package} QUIET)
  endif()
  if(by_MODULE AND NOT TARGET ${target})
    find_package(PkgConfig QUIET)
    if(PkgConfig_FOUND)
      pkg_check_modules(${package} QUIET IMPORTED_TARGET GLOBAL ${by_MODULE})
    endif()
    if(TARGET PkgConfig::${package} AND NOT TARGET ${target})
      add_library(${target} INTERFACE IMPORTED)
      target_link_libraries(${target} INTERFACE PkgConfig::${package})
    endif()
  elseif(by_HEADER AND NOT TARGET ${target})
    find_path(${package}_INCLUDE_DIR ${by_HEADER})
    if(${package}_INCLUDE_DIR)
      add_library(${target} INTERFACE IMPORTED)
      target_include_directories(${target} INTERFACE ${${package}_INCLUDE_DIR})
    endif()
  endif()
  if(TARGET ${target})
    set(surefoot_found_${package} TRUE PARENT_SCOPE)
  else()
    set(surefoot_found_${package} FALSE PARENT_SCOPE)
  endif()
endfunction()
