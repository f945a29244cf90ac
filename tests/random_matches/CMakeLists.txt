file(GLOB sources CONFIGURE_DEPENDS *.cpp ledgers/*.cpp)
surefoot_tests(random_match_tests ${sources})
surefoot_link(random_match_tests rig recording)
# Unlike other tests, this one is run for thousands of seeds.
target_compile_options(random_match_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
