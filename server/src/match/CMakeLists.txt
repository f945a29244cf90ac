surefoot_library(match match.cpp)
target_link_libraries(surefoot_match PUBLIC surefoot::server)
