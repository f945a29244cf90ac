surefoot_library(crypto seal.cpp text.cpp token.cpp)
target_link_libraries(surefoot_crypto PRIVATE PkgConfig::sodium)
