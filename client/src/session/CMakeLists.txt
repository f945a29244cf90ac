surefoot_library(client
  client.cpp clocks.cpp drawing.cpp event_log.cpp handshake.cpp incoming.cpp input_queue.cpp
  others.cpp outgoing.cpp prediction.cpp)
target_link_libraries(surefoot_client
  PUBLIC surefoot::movement surefoot::pilot PRIVATE surefoot::protocol)
