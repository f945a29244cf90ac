surefoot_library(pilot
  bot_course.cpp roaming_bot.cpp script.cpp script_parser.cpp script_words.cpp simulate.cpp)
target_link_libraries(surefoot_pilot PUBLIC surefoot::movement PRIVATE surefoot::files)
