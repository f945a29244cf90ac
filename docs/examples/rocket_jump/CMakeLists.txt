cmake_minimum_required(VERSION 3.25)
project(rocket LANGUAGES CXX)

if(NOT TARGET surefoot::testing)
  find_package(surefoot 0.1 REQUIRED COMPONENTS testing OPTIONAL_COMPONENTS playground)
endif()

add_executable(rocket-jump jump.cpp)
target_link_libraries(rocket-jump PRIVATE surefoot::testing)

add_executable(rocket-soak soak.cpp)
target_link_libraries(rocket-soak PRIVATE surefoot::testing)

if(TARGET surefoot::playground)
  add_executable(rocket-play play.cpp)
  target_link_libraries(rocket-play PRIVATE surefoot::playground)
endif()
