surefoot_library(soak
  enet_network.cpp floor_plan.cpp html.cpp html_map.cpp html_timelines.cpp path_sample.cpp
  remote_error.cpp series.cpp shooting.cpp soak.cpp soak_log.cpp soak_options.cpp soak_player.cpp
  soak_program.cpp verdict.cpp)
target_link_libraries(surefoot_soak PUBLIC surefoot::rig PRIVATE surefoot::cli surefoot::enet)

add_library(surefoot_testing INTERFACE)
add_library(surefoot::testing ALIAS surefoot_testing)
set_target_properties(surefoot_testing PROPERTIES EXPORT_NAME testing)
target_link_libraries(surefoot_testing INTERFACE surefoot::soak)
