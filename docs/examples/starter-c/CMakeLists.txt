cmake_minimum_required(VERSION 3.25)
project(starter-c LANGUAGES C)

find_package(surefoot 0.1 REQUIRED COMPONENTS c)

add_executable(starter-c main.c air_jump.c)
target_link_libraries(starter-c PRIVATE surefoot::c)
