# libsodium's portable code, from the folder SOURCE, for a little-endian target. Its own configure
# script links hundreds of trial programs, which takes Emscripten minutes.
cmake_minimum_required(VERSION 3.25)
project(portable_sodium LANGUAGES C)

set(headers ${SOURCE}/src/libsodium/include)
file(GLOB_RECURSE sources ${SOURCE}/src/libsodium/*.c)
add_library(sodium STATIC ${sources})
target_include_directories(sodium PRIVATE ${headers}/sodium ${SOURCE}/builds/msvc)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 HAVE_WEAK_SYMBOLS NATIVE_LITTLE_ENDIAN)
target_compile_options(sodium PRIVATE -fno-strict-aliasing -fno-strict-overflow)

install(TARGETS sodium)
install(DIRECTORY ${headers}/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(FILES ${SOURCE}/builds/msvc/version.h DESTINATION include/sodium)
