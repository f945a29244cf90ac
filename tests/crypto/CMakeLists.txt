surefoot_tests(crypto_tests seal_test.cpp token_test.cpp)
surefoot_link(crypto_tests crypto files)
