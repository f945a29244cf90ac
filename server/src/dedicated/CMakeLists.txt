surefoot_library(dedicated
  agones.cpp dedicated.cpp event_log.cpp metrics.cpp options.cpp service.cpp)
target_link_libraries(surefoot_dedicated
  PUBLIC surefoot::server
  PRIVATE surefoot::cli surefoot::crypto surefoot::enet surefoot::match
          PkgConfig::httplib PkgConfig::prometheus Threads::Threads)

surefoot_program(surefoot-server main.cpp)
target_link_libraries(surefoot-server PRIVATE surefoot::dedicated)
