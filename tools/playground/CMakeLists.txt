# All that needs no window, so that it is tested without one.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
surefoot_library(playground_core ${sources})
set_source_files_properties(options.cpp PROPERTIES
  COMPILE_DEFINITIONS SUREFOOT_VERSION="${PROJECT_VERSION}")
