file(GLOB sources CONFIGURE_DEPENDS *.cpp)
surefoot_library(playground ${sources})
# Dear ImGui loads OpenGL at run time.
target_link_libraries(surefoot_playground PRIVATE ${CMAKE_DL_LIBS})
