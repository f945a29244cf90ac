surefoot_library(rig network.cpp rig.cpp virtual_network.cpp virtual_path.cpp)
target_link_libraries(surefoot_rig PUBLIC surefoot::client surefoot::match surefoot::link)
