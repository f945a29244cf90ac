add_library(test_match STATIC match.cpp)
surefoot_compile_options(test_match)
target_compile_options(test_match PRIVATE -O0)
target_link_libraries(test_match PUBLIC surefoot::testing GTest::gtest)

surefoot_tests(game_api_tests
  control_test.cpp events_test.cpp messages_test.cpp misuse_test.cpp rules_test.cpp world_test.cpp)
target_link_libraries(game_api_tests PRIVATE test_match)
