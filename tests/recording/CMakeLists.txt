surefoot_tests(recording_tests recording_test.cpp)
target_link_libraries(recording_tests PRIVATE surefoot::recording)
