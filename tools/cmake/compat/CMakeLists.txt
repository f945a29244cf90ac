# The first release's examples and public-API tests on an installed Surefoot, for tools/compat.sh.
# RELEASE holds that release's docs/ and tests/, and PROGRAMS today's programs. No build type is
# set, since compiling without optimisation is quickest.
cmake_minimum_required(VERSION 3.25)
project(compat LANGUAGES CXX)

find_package(surefoot 0.1 REQUIRED
  COMPONENTS movement client server enet assets import recording dedicated testing)
find_package(draco REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)
include(GoogleTest)
enable_testing()

# The tests look for the examples and for Surefoot's programs in one folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(program IN ITEMS surefoot surefoot-client surefoot-server)
  file(CREATE_LINK ${PROGRAMS}/${program} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${program} SYMBOLIC)
endforeach()

# The release's list of examples calls this. A game that builds with -Werror must keep building.
function(surefoot_compile_options target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror)
endfunction()

add_subdirectory(${RELEASE}/docs/examples examples)
add_subdirectory(${RELEASE}/docs/examples/starter starter)
add_subdirectory(${RELEASE}/docs/examples/asset_version asset_version)
add_test(NAME Example.Starter COMMAND starter)
add_test(NAME Example.AssetVersion COMMAND asset_version --dry-run
  ${RELEASE}/docs/examples/asset_version/rifle.weapon.txtpb)
set_tests_properties(Example.AssetVersion PROPERTIES
  PASS_REGULAR_EXPRESSION "reaches 45 m, fires every 0.1 s; out of date")

# The tests that include no private header.
file(GLOB sources ${RELEASE}/tests/game_api/*.cpp ${RELEASE}/tests/examples/*.cpp)
foreach(source IN ITEMS assets/migration_test cli/file_commands_test client/pilot/bot_test
        import/gltf_test programs/process programs/token_test tools/command/commands_test)
  list(APPEND sources ${RELEASE}/tests/${source}.cpp)
endforeach()
set(schema ${PROJECT_BINARY_DIR}/tests/assets/armoury.pb.cc)
add_custom_command(OUTPUT ${schema} VERBATIM
  COMMAND protobuf::protoc --cpp_out=${PROJECT_BINARY_DIR} -I ${RELEASE} tests/assets/armoury.proto)

add_executable(release_tests ${sources} ${schema})
target_include_directories(release_tests PRIVATE ${RELEASE} ${PROJECT_BINARY_DIR})
target_compile_definitions(release_tests PRIVATE
  SUREFOOT_TEST_DIR="${RELEASE}/tests" SUREFOOT_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(release_tests PRIVATE -Wno-deprecated-declarations)
target_precompile_headers(release_tests PRIVATE <filesystem> <fstream> <random> <gtest/gtest.h>)
target_link_libraries(release_tests PRIVATE
  example_bullet example_parkour example_shooter surefoot::assets surefoot::enet surefoot::import
  surefoot::recording surefoot::testing
  draco::draco GTest::gtest_main nlohmann_json::nlohmann_json protobuf::libprotobuf)
# That test asserts the quotas' exact sizes, and they may grow. Today's tests assert the least.
gtest_discover_tests(release_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  TEST_FILTER -Misuse.TooManyFieldsIsRefusedAtTheStatedSize)
