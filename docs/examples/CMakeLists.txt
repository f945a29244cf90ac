# starter/ and asset_version/ are projects of their own, which the tests build as such.

add_library(example_parkour STATIC parkour/parkour.cpp)
target_include_directories(example_parkour PUBLIC abilities parkour)
target_link_libraries(example_parkour PUBLIC surefoot::server)

add_executable(parkour-soak parkour/soak.cpp)
target_link_libraries(parkour-soak PRIVATE example_parkour surefoot::testing)

add_executable(parkour-server parkour/server.cpp)
target_link_libraries(parkour-server PRIVATE example_parkour surefoot::dedicated)

add_library(example_shooter STATIC shooter/combat.cpp shooter/deathmatch.cpp)
target_include_directories(example_shooter PUBLIC shooter)
target_link_libraries(example_shooter PUBLIC surefoot::server surefoot::assets)
target_compile_definitions(example_shooter PUBLIC
  RIFLE_ASSET="${CMAKE_CURRENT_SOURCE_DIR}/shooter/rifle.ability.txtpb")

add_executable(shooter-soak shooter/soak.cpp)
target_link_libraries(shooter-soak PRIVATE example_shooter surefoot::testing)

add_library(example_arena STATIC arena/arena.cpp arena/deathmatch.cpp)
target_include_directories(example_arena PUBLIC arena)
target_link_libraries(example_arena PUBLIC surefoot::server surefoot::assets)
target_compile_definitions(example_arena PUBLIC ARENA_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/arena")

add_library(example_arena_bots STATIC arena/bot.cpp)
target_link_libraries(example_arena_bots PUBLIC example_arena surefoot::testing)

add_executable(arena-soak arena/soak.cpp)
target_link_libraries(arena-soak PRIVATE example_arena_bots)

add_executable(arena-server arena/server.cpp)
target_link_libraries(arena-server PRIVATE example_arena surefoot::dedicated)

# In the tutorial, dash.hpp lies beside the programs.
include_directories(abilities)
add_subdirectory(tutorial)
add_subdirectory(rocket_jump)

set(examples example_parkour parkour-soak parkour-server example_shooter shooter-soak
             example_arena example_arena_bots arena-soak arena-server
             dash-play dash-soak rocket-jump rocket-soak)

if(TARGET surefoot::playground)
  add_executable(parkour-play parkour/play.cpp)
  target_link_libraries(parkour-play PRIVATE example_parkour surefoot::playground)
  add_executable(arena-play arena/play.cpp)
  target_link_libraries(arena-play PRIVATE example_arena_bots surefoot::playground)
  list(APPEND examples parkour-play arena-play rocket-play)
endif()

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND)
  add_library(example_bullet STATIC bullet/bullet_level.cpp)
  target_include_directories(example_bullet PUBLIC bullet)
  target_include_directories(example_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(example_bullet PUBLIC surefoot::movement PRIVATE ${BULLET_LIBRARIES})
  list(APPEND examples example_bullet)
else()
  message(STATUS "Surefoot: leaving out the Bullet example, which needs libbullet-dev on Debian")
endif()

foreach(example IN LISTS examples)
  surefoot_compile_options(${example})
endforeach()
