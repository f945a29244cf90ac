surefoot_library(link
  cells.cpp csv_trace.cpp lines.cpp mahimahi_trace.cpp ping_trace.cpp relay.cpp trace.cpp wire.cpp)
target_link_libraries(surefoot_link PRIVATE surefoot::enet surefoot::files PkgConfig::enet)
