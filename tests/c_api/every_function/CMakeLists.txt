# The functions are listed from the header, so that a new one is tried without anyone adding it.
set(header ${PROJECT_SOURCE_DIR}/tools/bindings/c/include/surefoot/surefoot.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "SF_API sf_result sf_[a-z0-9_]+" functions "${text}")
list(TRANSFORM functions REPLACE "^.* (.+)$" "FUNCTION(\\1)")
list(JOIN functions "\n" functions)
file(CONFIGURE OUTPUT c_functions.inc CONTENT "@functions@\n" @ONLY)

surefoot_tests(c_api_every_function_tests every_function_test.cpp)
target_include_directories(c_api_every_function_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(c_api_every_function_tests PRIVATE surefoot::c)
