surefoot_tests(crypto_tests seal_test.cpp token_test.cpp)
target_link_libraries(crypto_tests PRIVATE surefoot::crypto surefoot::files)
