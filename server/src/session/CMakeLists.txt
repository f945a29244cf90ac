surefoot_library(server
  agreement.cpp character.cpp config.cpp control.cpp handshake.cpp intake.cpp pose_ring.cpp presence.cpp
  server.cpp snapshots.cpp tick.cpp viewer.cpp viewer_snapshot.cpp)
target_link_libraries(surefoot_server PUBLIC surefoot::movement PRIVATE surefoot::protocol)
