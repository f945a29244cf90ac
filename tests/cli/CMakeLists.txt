surefoot_tests(cli_tests command_test.cpp file_commands_test.cpp)
target_link_libraries(cli_tests PRIVATE surefoot::cli)
add_dependencies(cli_tests surefoot)
