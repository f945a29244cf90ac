find_package(fmt REQUIRED)

# All that needs no window, so that it is tested without one.
add_library(playground_core STATIC
  bots.cpp camera.cpp history.cpp hosted.cpp joined.cpp options.cpp play.cpp saving.cpp setup.cpp
  spoiler.cpp take.cpp tiles.cpp)
surefoot_compile_options(playground_core)
surefoot_link(playground_core playground)
target_link_libraries(playground_core PUBLIC surefoot::testing fmt::fmt)
set_source_files_properties(options.cpp PROPERTIES
  COMPILE_DEFINITIONS SUREFOOT_VERSION="${PROJECT_VERSION}")

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(window QUIET IMPORTED_TARGET imgui sdl2 gl)
endif()
if(NOT window_FOUND)
  message(STATUS "Surefoot: leaving out surefoot-playground, which needs SDL2, Dear ImGui and "
                 "OpenGL (on Debian, libsdl2-dev libimgui-dev libstb-dev libgl-dev)")
  return()
endif()

surefoot_program(surefoot-playground
  controls.cpp main.cpp overlay.cpp painter.cpp panel.cpp scene.cpp window.cpp)
target_link_libraries(surefoot-playground PRIVATE playground_core PkgConfig::window ${CMAKE_DL_LIBS})
