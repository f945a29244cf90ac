set(command ${PROJECT_SOURCE_DIR}/tools/command)
surefoot_tests(level_check_tests level_check_test.cpp trace_test.cpp
  ${command}/level_gauge.cpp ${command}/level_judge.cpp ${command}/level_survey.cpp)
target_link_libraries(level_check_tests PRIVATE surefoot::cli surefoot::pilot)
