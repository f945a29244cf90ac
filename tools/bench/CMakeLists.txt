surefoot_program(surefoot-bench
  bare_enet.cpp bot_group.cpp controller.cpp crowd.cpp main.cpp places_bench.cpp step_bench.cpp
  step_race.cpp terrain_bench.cpp tick_bench.cpp)
surefoot_link(surefoot-bench bench)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  surefoot_program(surefoot-microbench microbench.cpp)
  surefoot_link(surefoot-microbench bench)
  target_link_libraries(surefoot-microbench PRIVATE benchmark::benchmark)
endif()

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND)
  target_sources(surefoot-bench PRIVATE bullet_controller.cpp)
  target_include_directories(surefoot-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(surefoot-bench PRIVATE ${BULLET_LIBRARIES})
  target_compile_definitions(surefoot-bench PRIVATE SUREFOOT_HAS_BULLET)
endif()

set(SUREFOOT_JOLT_DIR ${PROJECT_BINARY_DIR}/jolt CACHE PATH
    "A prefix that holds conda-forge's jolt-physics 5.5, for the benchmark")
if(EXISTS ${SUREFOOT_JOLT_DIR}/lib/libJolt.so AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # The prefix has a libstdc++ of its own, which must stay off the program's search path.
  configure_file(${SUREFOOT_JOLT_DIR}/lib/libJolt.so jolt/libJolt.so COPYONLY)
  # The packaged CMake target has defines that do not match its library.
  add_library(jolt SHARED IMPORTED)
  set_target_properties(jolt PROPERTIES
    IMPORTED_LOCATION ${CMAKE_CURRENT_BINARY_DIR}/jolt/libJolt.so
    INTERFACE_INCLUDE_DIRECTORIES ${SUREFOOT_JOLT_DIR}/include
    INTERFACE_COMPILE_DEFINITIONS
      "NDEBUG;JPH_SHARED_LIBRARY;JPH_CROSS_PLATFORM_DETERMINISTIC;JPH_OBJECT_STREAM"
    INTERFACE_COMPILE_OPTIONS "-mavx2;-mbmi;-mpopcnt;-mlzcnt;-mf16c;-mfpmath=sse;-pthread")

  # A library of its own keeps those instruction sets out of the rest of the program.
  add_library(surefoot_bench_jolt STATIC jolt_controller.cpp)
  surefoot_compile_options(surefoot_bench_jolt)
  target_link_libraries(surefoot_bench_jolt PRIVATE jolt surefoot::movement)
  target_link_libraries(surefoot-bench PRIVATE surefoot_bench_jolt)
  target_compile_definitions(surefoot-bench PRIVATE SUREFOOT_HAS_JOLT)
endif()
