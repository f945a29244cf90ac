surefoot_tests(link_tests trace_test.cpp wire_test.cpp)
target_link_libraries(link_tests PRIVATE surefoot::link)
