find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

surefoot_library(crypto seal.cpp text.cpp token.cpp)
target_link_libraries(surefoot_crypto PRIVATE PkgConfig::sodium)
