surefoot_library(files file_writer.cpp files.cpp text.cpp)
