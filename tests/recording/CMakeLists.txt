surefoot_tests(recording_tests recording_test.cpp)
target_link_libraries(recording_tests PRIVATE surefoot::recording)

# A program of its own, since it replaces operator new.
surefoot_tests(recording_allocation_tests allocation_test.cpp)
target_link_libraries(recording_allocation_tests PRIVATE surefoot::recording)
