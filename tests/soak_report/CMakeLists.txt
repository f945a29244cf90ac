surefoot_tests(soak_report_tests gathering_test.cpp page_test.cpp)
target_link_libraries(soak_report_tests PRIVATE surefoot::testing surefoot::cli)
