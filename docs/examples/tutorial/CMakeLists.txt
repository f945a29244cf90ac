cmake_minimum_required(VERSION 3.25)
project(dash LANGUAGES CXX)

if(NOT TARGET surefoot::testing)
  find_package(surefoot 0.1 REQUIRED COMPONENTS testing)
endif()

add_executable(dash-play play.cpp)
target_link_libraries(dash-play PRIVATE surefoot::testing)

add_executable(dash-soak soak.cpp)
target_link_libraries(dash-soak PRIVATE surefoot::testing)
