surefoot_tests(cli_tests command_test.cpp file_commands_test.cpp)
surefoot_link(cli_tests loading mesh_loading tracing)
add_dependencies(cli_tests surefoot)
