# Each public header stands alone, in a game that is built without exceptions or RTTI.
if(MSVC)
  return()
endif()

list(TRANSFORM surefoot_include_folders PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE folders)
list(TRANSFORM folders PREPEND -I OUTPUT_VARIABLE includes)
set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti
    -Wall -Wextra -Wpedantic -Wshadow -Werror ${includes})

list(TRANSFORM folders APPEND /surefoot/*.hpp OUTPUT_VARIABLE patterns)
file(GLOB headers CONFIGURE_DEPENDS ${patterns})
foreach(header IN LISTS headers)
  cmake_path(GET header STEM name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include \"surefoot/${name}.hpp\"\n")
  add_test(NAME PublicHeader.CompilesAlone/${name} COMMAND ${compile} ${name}.cpp)
endforeach()

# Standard headers have no dot or slash in their names. grep must print nothing.
add_test(NAME PublicHeader.IncludesNothingThirdParty COMMAND grep -E "# *include *<.*[./].*>" ${headers})
set_tests_properties(PublicHeader.IncludesNothingThirdParty PROPERTIES PASS_REGULAR_EXPRESSION "^\n?$")

add_test(NAME PublicHeader.RejectsFastMath COMMAND ${compile} -ffast-math move.cpp)
set_tests_properties(PublicHeader.RejectsFastMath PROPERTIES
  PASS_REGULAR_EXPRESSION "remove -ffast-math")
