find_package(draco REQUIRED)

surefoot_tests(import_tests gltf_test.cpp obj_test.cpp)
target_link_libraries(import_tests PRIVATE surefoot::import surefoot::files draco::draco)
