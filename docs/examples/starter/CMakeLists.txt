cmake_minimum_required(VERSION 3.25)
project(starter LANGUAGES CXX)

set(SUREFOOT_GIT_URL "" CACHE STRING "Fetch Surefoot from here, instead of finding it installed")
set(SUREFOOT_GIT_TAG origin/HEAD CACHE STRING "The tag or commit to fetch; pin one for a real game")

if(SUREFOOT_GIT_URL)
  include(FetchContent)
  set(SUREFOOT_COMPONENTS client server enet)
  FetchContent_Declare(surefoot GIT_REPOSITORY ${SUREFOOT_GIT_URL} GIT_TAG ${SUREFOOT_GIT_TAG})
  FetchContent_MakeAvailable(surefoot)
else()
  find_package(surefoot 0.1 REQUIRED COMPONENTS client server enet)
endif()

add_executable(starter main.cpp)
target_link_libraries(starter PRIVATE surefoot::client surefoot::server surefoot::enet)
