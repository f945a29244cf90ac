surefoot_program(surefoot
  asset_command.cpp level_check.cpp level_command.cpp level_gauge.cpp level_judge.cpp
  level_survey.cpp main.cpp replay_command.cpp sim_command.cpp soak_command.cpp token_command.cpp)
target_link_libraries(surefoot PRIVATE surefoot::cli surefoot::crypto surefoot::soak)
