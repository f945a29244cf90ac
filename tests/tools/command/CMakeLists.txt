set(command ${PROJECT_SOURCE_DIR}/tools/command)
surefoot_tests(sim_and_check_tests commands_test.cpp level_check_test.cpp level_places_test.cpp
  trace_test.cpp
  ../../programs/process.cpp
  ${command}/level_climb.cpp ${command}/level_gauge.cpp ${command}/level_judge.cpp
  ${command}/level_survey.cpp)
surefoot_link(sim_and_check_tests loading tracing)
add_dependencies(sim_and_check_tests surefoot)
