add_library(session_stories STATIC stories.cpp)
surefoot_compile_options(session_stories)
target_link_libraries(session_stories PUBLIC surefoot::rig surefoot::protocol GTest::gtest)

surefoot_tests(session_tests
  abuse_test.cpp contact_test.cpp frames_test.cpp joining_test.cpp pinned_bytes_test.cpp
  prediction_test.cpp
  resuming_test.cpp rewind_test.cpp snapshots_test.cpp timeline_test.cpp tokens_test.cpp)
target_link_libraries(session_tests PRIVATE session_stories surefoot::import)

# On its own, because it replaces the global allocator.
surefoot_tests(session_cost_tests cost_test.cpp)
target_link_libraries(session_cost_tests PRIVATE session_stories)
