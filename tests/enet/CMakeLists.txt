surefoot_tests(enet_tests bad_link_test.cpp host_test.cpp limits_test.cpp lone_test.cpp
  routes_test.cpp)
surefoot_link(enet_tests relay)

surefoot_tests(pump_tests pump_test.cpp)
surefoot_link(pump_tests pump client match_options)
