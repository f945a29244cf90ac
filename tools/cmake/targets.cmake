# How each library, program and test of the project is declared.

set(surefoot_include_folders shared/include client/include server/include tools/testing/include)

function(surefoot_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF UNITY_BUILD ${SUREFOOT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
      # g++ takes the sources of a unity build for headers.
      $<$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:${SUREFOOT_UNITY}>>:-Wno-subobject-linkage>
      $<$<BOOL:${SUREFOOT_WERROR}>:-Werror>)
  endif()
  if(MINGW)
    # An unoptimised unity build has more sections than a plain object file can hold.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  # Private headers are included by their path from the root, as in "shared/src/core/words.hpp".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()

# surefoot_link(TARGET PART...) links those parts, all that lies below them, and their packages.
# It does so privately, so that no package's flags reach a game.
function(surefoot_link target)
  foreach(part IN LISTS ARGN)
    list(APPEND reach ${surefoot_part_${part}_REACH})
  endforeach()
  list(REMOVE_DUPLICATES reach)
  foreach(part IN LISTS reach)
    if(TARGET surefoot_${part} AND NOT target STREQUAL surefoot_${part})
      target_link_libraries(${target} PRIVATE surefoot::${part})
    endif()
    foreach(package IN LISTS surefoot_part_${part}_PACKAGES)
      list(GET surefoot_package_${package} 0 library)
      target_link_libraries(${target} PRIVATE ${library})
    endforeach()
    set(to_compile ${surefoot_part_${part}_BUILD_PACKAGES})
    if(target STREQUAL surefoot_${part})
      list(APPEND to_compile ${surefoot_part_${part}_PRIVATE_PACKAGES})
    endif()
    foreach(package IN LISTS to_compile)
      list(GET surefoot_package_${package} 0 library)
      target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${library}>)
    endforeach()
  endforeach()
endfunction()

# surefoot_library(PART SOURCE...) makes surefoot_PART, known as surefoot::PART.
function(surefoot_library part)
  set(target surefoot_${part})
  add_library(${target} STATIC ${ARGN})
  add_library(surefoot::${part} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${part} POSITION_INDEPENDENT_CODE ON)
  surefoot_compile_options(${target})
  set_property(GLOBAL APPEND PROPERTY SUREFOOT_LIBRARIES ${target})
  foreach(folder IN LISTS surefoot_include_folders)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${folder}>)
  endforeach()
  if(NOT MSVC)
    # Fused multiply-adds round differently, here and in a game's hooks.
    target_compile_options(${target} PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
  endif()
  # In position-independent code, g++ otherwise inlines no function that has external linkage.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(surefoot_part_${part}_PROTO)
    surefoot_proto(${target} ${surefoot_part_${part}_PROTO})
  endif()
  surefoot_link(${target} ${part})
endfunction()

# surefoot_add_part(PART) builds a part as parts.cmake declares it.
function(surefoot_add_part part)
  set(folder ${PROJECT_SOURCE_DIR}/${surefoot_part_${part}_FOLDER})
  if(EXISTS ${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(surefoot_part_${part}_PROGRAM)
    surefoot_program(${surefoot_part_${part}_PROGRAM} ${sources})
    surefoot_link(${surefoot_part_${part}_PROGRAM} ${part})
  else()
    surefoot_library(${part} ${sources})
  endif()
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
  set_source_files_properties(${out}/${stem}.pb.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
endfunction()
