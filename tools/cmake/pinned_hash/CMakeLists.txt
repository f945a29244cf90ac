# The pinned run with nothing but surefoot::movement, for tools/determinism.sh to build anywhere.
cmake_minimum_required(VERSION 3.25)
project(pinned_hash LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(SUREFOOT_COMPONENTS movement)
add_subdirectory(${root} surefoot)

add_executable(pinned_hash ${root}/tests/movement/pinned_hash_main.cpp)
target_include_directories(pinned_hash PRIVATE ${root})
target_link_libraries(pinned_hash PRIVATE surefoot::movement)
