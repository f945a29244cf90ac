surefoot_tests(protocol_tests codec_test.cpp rule_list_test.cpp)
surefoot_link(protocol_tests protocol)
