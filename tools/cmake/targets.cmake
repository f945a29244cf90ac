# How each library, program and test of the project is declared.

set(surefoot_include_folders shared/include client/include server/include tools/testing/include)

function(surefoot_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
      $<$<BOOL:${SUREFOOT_WERROR}>:-Werror>)
  endif()
  # Private headers are included by their path from the root, as in "shared/src/movement/words.hpp".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()

# surefoot_library(NAME SOURCE...) makes surefoot_NAME, known as surefoot::NAME.
function(surefoot_library name)
  add_library(surefoot_${name} STATIC ${ARGN})
  add_library(surefoot::${name} ALIAS surefoot_${name})
  set_target_properties(surefoot_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  surefoot_compile_options(surefoot_${name})
  set_property(GLOBAL APPEND PROPERTY SUREFOOT_LIBRARIES surefoot_${name})
  foreach(folder IN LISTS surefoot_include_folders)
    target_include_directories(surefoot_${name} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${folder}>)
  endforeach()
endfunction()

# surefoot_program(NAME SOURCE...)
function(surefoot_program name)
  add_executable(${name} ${ARGN})
  surefoot_compile_options(${name})
endfunction()

# surefoot_tests(NAME SOURCE...) makes a GoogleTest program that CTest runs.
function(surefoot_tests name)
  surefoot_program(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  # Optimising a test takes longer than running it, and the libraries under test keep their flags.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock)
  target_compile_definitions(${name} PRIVATE
    SUREFOOT_TEST_DIR="${PROJECT_SOURCE_DIR}/tests" SUREFOOT_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# surefoot_proto(TARGET FILE) compiles a schema into TARGET. Include it as "proto/NAME.pb.h".
function(surefoot_proto target file)
  cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  cmake_path(REMOVE_EXTENSION relative OUTPUT_VARIABLE stem)
  set(out ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  add_custom_command(OUTPUT ${out}/${stem}.pb.cc ${out}/${stem}.pb.h
    COMMAND protobuf::protoc --cpp_out=${out} -I ${PROJECT_SOURCE_DIR} ${file}
    DEPENDS ${file} VERBATIM)
  target_sources(${target} PRIVATE ${out}/${stem}.pb.cc ${out}/${stem}.pb.h)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
endfunction()
