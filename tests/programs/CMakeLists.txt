surefoot_tests(program_tests
  client_test.cpp operations_test.cpp process.cpp server_test.cpp support_test.cpp token_test.cpp)
surefoot_link(program_tests dedicated relay)
add_dependencies(program_tests surefoot surefoot-client surefoot-server)
