surefoot_library(enet enet.cpp host.cpp resend.cpp socket.cpp)
target_link_libraries(surefoot_enet PRIVATE PkgConfig::enet $<$<PLATFORM_ID:Windows>:ws2_32 winmm>)
