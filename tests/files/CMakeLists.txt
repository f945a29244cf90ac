surefoot_tests(files_tests files_test.cpp)
target_link_libraries(files_tests PRIVATE surefoot::files)
