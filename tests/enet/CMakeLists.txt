surefoot_tests(enet_tests bad_link_test.cpp host_test.cpp limits_test.cpp)
target_link_libraries(enet_tests PRIVATE surefoot::enet surefoot::link PkgConfig::enet)
