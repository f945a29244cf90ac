surefoot_tests(protocol_tests codec_test.cpp)
target_link_libraries(protocol_tests PRIVATE surefoot::protocol)
