surefoot_tests(fuzz_seed_tests seeds_test.cpp)
surefoot_link(fuzz_seed_tests fuzz)
