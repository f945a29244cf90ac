surefoot_tests(pilot_tests bot_test.cpp script_errors_test.cpp script_test.cpp)
target_link_libraries(pilot_tests PRIVATE surefoot::pilot surefoot::files)
