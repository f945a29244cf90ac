file(GLOB sources CONFIGURE_DEPENDS *.cpp)
surefoot_library(collision ${sources})
# Each compiles the same kernels for another instruction set.
set_source_files_properties(kernels_narrow.cpp kernels_scalar.cpp kernels_wide.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
