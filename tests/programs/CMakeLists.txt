surefoot_tests(program_tests
  client_test.cpp operations_test.cpp process.cpp server_test.cpp support_test.cpp token_test.cpp)
target_link_libraries(program_tests PRIVATE
  surefoot::cli surefoot::dedicated surefoot::enet surefoot::link PkgConfig::httplib)
add_dependencies(program_tests surefoot surefoot-client surefoot-server)
