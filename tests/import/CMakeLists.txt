surefoot_tests(import_tests gltf_test.cpp obj_test.cpp scene_test.cpp)
surefoot_link(import_tests import)
