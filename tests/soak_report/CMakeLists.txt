surefoot_tests(soak_report_tests gathering_test.cpp page_test.cpp)
surefoot_link(soak_report_tests testing)
