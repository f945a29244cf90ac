add_library(session_stories STATIC stories.cpp)
surefoot_compile_options(session_stories)
target_link_libraries(session_stories PUBLIC surefoot::rig surefoot::protocol protobuf::libprotobuf
  GTest::gtest)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX /cost_test)
surefoot_tests(session_tests ${sources})
target_link_libraries(session_tests PRIVATE session_stories surefoot::import)

# On its own, because it replaces the global allocator.
surefoot_tests(session_cost_tests cost_test.cpp)
target_link_libraries(session_cost_tests PRIVATE session_stories)
