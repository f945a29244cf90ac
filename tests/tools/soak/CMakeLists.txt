surefoot_tests(soak_tests soak_test.cpp)
target_link_libraries(soak_tests PRIVATE session_stories)
surefoot_link(soak_tests testing)
