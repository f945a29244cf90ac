# The C++ that the C# is checked against. Only `tools/cross.sh csharp` builds it.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_executable(dash-piped-server EXCLUDE_FROM_ALL piped_server.cpp)
target_link_libraries(dash-piped-server PRIVATE surefoot::server)

add_executable(dash-server EXCLUDE_FROM_ALL dedicated_server.cpp)
target_link_libraries(dash-server PRIVATE surefoot::dedicated)

add_library(dash_steps MODULE EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/tools/bindings/csharp/Bench/dash_steps.cpp)
target_link_libraries(dash_steps PRIVATE surefoot::movement)
# Calls inside it are then direct, as they are in a program.
target_link_options(dash_steps PRIVATE LINKER:-Bsymbolic)

foreach(target IN ITEMS dash-piped-server dash-server dash_steps)
  surefoot_compile_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/docs/examples/abilities)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endforeach()
