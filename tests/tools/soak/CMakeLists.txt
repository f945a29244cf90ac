surefoot_tests(soak_tests effects_test.cpp soak_test.cpp verdict_test.cpp)
target_link_libraries(soak_tests PRIVATE session_stories nlohmann_json::nlohmann_json)
surefoot_link(soak_tests testing)
