surefoot_program(surefoot-client main.cpp options.cpp swarm.cpp)
target_link_libraries(surefoot-client PRIVATE
  surefoot::cli surefoot::client surefoot::crypto surefoot::enet surefoot::pilot)
