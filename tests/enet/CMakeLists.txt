surefoot_tests(enet_tests bad_link_test.cpp host_test.cpp limits_test.cpp routes_test.cpp)
surefoot_link(enet_tests relay)
