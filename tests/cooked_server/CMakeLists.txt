surefoot_program(cooked-server main.cpp)
target_link_libraries(cooked-server PRIVATE surefoot::dedicated_cooked)

surefoot_tests(cooked_server_tests cooked_server_test.cpp ../programs/process.cpp)
target_link_libraries(cooked_server_tests PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(cooked_server_tests cooked-server surefoot surefoot-client)
