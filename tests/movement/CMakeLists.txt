file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
surefoot_tests(movement_tests ${sources} walker.cpp shapes.cpp)
target_link_libraries(movement_tests PRIVATE surefoot::movement)

surefoot_tests(movement_allocation_tests allocation.cpp)
target_link_libraries(movement_allocation_tests PRIVATE surefoot::movement)

surefoot_program(pinned_hash pinned_hash_main.cpp)
set_target_properties(pinned_hash PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
target_link_libraries(pinned_hash PRIVATE surefoot::movement)
