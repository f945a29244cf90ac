file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
surefoot_tests(collision_tests ${sources} ../movement/shapes.cpp)
target_link_libraries(collision_tests PRIVATE surefoot::movement)
