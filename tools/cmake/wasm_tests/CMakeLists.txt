# What `tools/cross.sh wasm` runs in Node: the pinned run, and stories in which clients play on a
# server in memory.
cmake_minimum_required(VERSION 3.25)
project(wasm_tests LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(SUREFOOT_COMPONENTS movement client rig)
add_subdirectory(${root} surefoot)
find_package(GTest REQUIRED)

include_directories(${root})
# Emscripten's own stack of 64 kB is too small for a step.
add_link_options(-sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
# Emscripten asks for a Binaryen newer than conda-forge has.
add_link_options(-Wno-version-check)

add_executable(pinned_hash ${root}/tests/movement/pinned_hash_main.cpp)
target_link_libraries(pinned_hash PRIVATE surefoot::movement)

set(stories stories.cpp effects_test.cpp pinned_bytes_test.cpp prediction_test.cpp tokens_test.cpp)
list(TRANSFORM stories PREPEND ${root}/tests/session/)
add_executable(session_tests ${stories})
set_target_properties(session_tests PROPERTIES UNITY_BUILD ON)
target_compile_options(session_tests PRIVATE -O0)
target_link_libraries(session_tests PRIVATE surefoot::rig surefoot::protocol GTest::gtest_main)
