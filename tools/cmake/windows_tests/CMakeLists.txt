# The tests that a build for Windows gets. Of the others, many start programs through POSIX calls.
include(GoogleTest)

set(tests ${PROJECT_SOURCE_DIR}/tests)
foreach(folder IN ITEMS c_api enet files recording session)
  add_subdirectory(${tests}/${folder} ${folder})
endforeach()

surefoot_program(pinned_hash ${tests}/movement/pinned_hash_main.cpp)
target_link_libraries(pinned_hash PRIVATE surefoot::movement)
add_test(NAME PinnedHash COMMAND pinned_hash)
