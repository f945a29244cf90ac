surefoot_tests(program_tests
  client_test.cpp match_end_test.cpp operations_test.cpp outputs_test.cpp process.cpp
  server_test.cpp support_test.cpp token_test.cpp)
surefoot_link(program_tests dedicated relay)
add_executable(throwing_server throwing_server.cpp)
surefoot_compile_options(throwing_server)
surefoot_link(throwing_server dedicated_cooked)
set_target_properties(throwing_server PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_dependencies(program_tests arena-server surefoot surefoot-client surefoot-server throwing_server)
