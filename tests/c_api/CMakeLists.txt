enable_language(C)

# Movement alone is linked beside it: any part with a schema would register that a second time.
surefoot_tests(c_api_tests
  entities_test.cpp errors_test.cpp hooks_test.cpp levels_test.cpp programs_test.cpp sessions_test.cpp)
find_package(Threads REQUIRED)
target_link_libraries(c_api_tests PRIVATE surefoot::c surefoot::movement Threads::Threads)

# It replaces operator new, so it is a program of its own. A DLL would go on using its own.
if(NOT WIN32)
  surefoot_tests(c_api_allocation_tests allocation_test.cpp)
  target_link_libraries(c_api_allocation_tests PRIVATE surefoot::c)
endif()

set(starter ${PROJECT_SOURCE_DIR}/docs/examples/starter-c)
add_executable(starter-c ${starter}/main.c ${starter}/air_jump.c)
add_executable(c_api_first_release first_release.c)
foreach(program IN ITEMS starter-c c_api_first_release)
  # The C++ linker brings the sanitizers' runtimes, where the library was built with them.
  set_target_properties(${program} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  target_compile_options(${program} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes $<$<BOOL:${SUREFOOT_WERROR}>:-Werror>)
  target_link_libraries(${program} PRIVATE surefoot::c)
endforeach()
add_test(NAME CApi.TheStartersEndsAgree COMMAND starter-c)
add_test(NAME CApi.KeepsTheLayoutOfItsFirstRelease COMMAND c_api_first_release)
set_tests_properties(CApi.KeepsTheLayoutOfItsFirstRelease PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME CApi.ExportsWhatItDeclaresAndNoMore COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
  -DOBJDUMP=${CMAKE_OBJDUMP} -DLIBRARY=$<TARGET_FILE:surefoot_c>
  -DHEADER=${PROJECT_SOURCE_DIR}/tools/bindings/c/include/surefoot/surefoot.h
  -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
