if(TARGET surefoot_playground_core)
  surefoot_tests(playground_tests
    game_test.cpp joined_test.cpp play_test.cpp saving_test.cpp view_test.cpp)
  surefoot_link(playground_tests playground_core)
  add_dependencies(playground_tests surefoot)
endif()
