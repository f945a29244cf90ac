file(GLOB sources CONFIGURE_DEPENDS *.cpp)
surefoot_library(enet ${sources})
target_link_libraries(surefoot_enet PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32 winmm>)
