surefoot_tests(example_tests
  abilities_test.cpp acrobatics_test.cpp arena_test.cpp programs_test.cpp shooter_test.cpp
  ../programs/process.cpp)
find_package(nlohmann_json REQUIRED)
target_link_libraries(example_tests PRIVATE
  example_arena_bots example_parkour example_shooter surefoot::enet test_match
  nlohmann_json::nlohmann_json)
add_dependencies(example_tests arena-soak dash-play dash-soak parkour-server parkour-soak
                 rocket-jump rocket-soak shooter-soak)

if(TARGET example_bullet)
  target_sources(example_tests PRIVATE bullet_test.cpp)
  target_link_libraries(example_tests PRIVATE example_bullet)
endif()
