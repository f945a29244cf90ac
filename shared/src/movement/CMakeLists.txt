file(GLOB sources CONFIGURE_DEPENDS *.cpp ../collision/*.cpp)
surefoot_library(movement ${sources})
if(NOT MSVC)
  # Fused multiply-adds round differently, here and in a game's hooks.
  target_compile_options(surefoot_movement PUBLIC -ffp-contract=off)
  target_compile_options(surefoot_movement PRIVATE -fno-math-errno)
endif()
