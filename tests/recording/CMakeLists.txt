find_package(Protobuf REQUIRED)

surefoot_tests(recording_tests entities_test.cpp growth_test.cpp recording_test.cpp)
target_link_libraries(recording_tests PRIVATE surefoot::recording protobuf::libprotobuf)

# A program of its own, since it replaces operator new.
surefoot_tests(recording_allocation_tests allocation_test.cpp)
target_link_libraries(recording_allocation_tests PRIVATE surefoot::recording)
