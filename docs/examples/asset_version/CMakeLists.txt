cmake_minimum_required(VERSION 3.25)
project(asset_version LANGUAGES CXX)

if(NOT TARGET surefoot::assets)
  find_package(surefoot REQUIRED COMPONENTS assets)
endif()
# CMake's own module leaves out Abseil, which current Protocol Buffers needs.
set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)
find_package(Protobuf REQUIRED)

add_executable(asset_version main.cpp weapon.proto)
protobuf_generate(TARGET asset_version)
target_include_directories(asset_version SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(asset_version PRIVATE surefoot::assets protobuf::libprotobuf)
set_target_properties(asset_version PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# Only the steps use deprecated fields, and they must.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS
  $<IF:$<CXX_COMPILER_ID:MSVC>,/wd4996,-Wno-deprecated-declarations>)
