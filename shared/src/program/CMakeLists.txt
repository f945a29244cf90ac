file(GLOB sources CONFIGURE_DEPENDS *.cpp)
surefoot_library(program ${sources})
set_source_files_properties(command.cpp PROPERTIES
  COMPILE_DEFINITIONS SUREFOOT_VERSION="${PROJECT_VERSION}")
# The macros of windows.h must not reach the other sources.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
