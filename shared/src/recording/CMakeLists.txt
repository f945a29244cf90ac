find_package(Protobuf REQUIRED)

surefoot_library(recording
  change_reader.cpp change_writer.cpp frames.cpp messages.cpp recorded_rules.cpp recorder.cpp
  replay.cpp)
surefoot_proto(surefoot_recording proto/recording.proto)
target_link_libraries(surefoot_recording PUBLIC surefoot::movement
  PRIVATE surefoot::assets surefoot::files protobuf::libprotobuf)
