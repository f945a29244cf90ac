find_package(Protobuf REQUIRED)

surefoot_library(protocol
  connection.cpp move_codec.cpp pose_codec.cpp rule_list.cpp scene.cpp schedule.cpp self_check.cpp)
surefoot_proto(surefoot_protocol proto/wire.proto)
target_link_libraries(surefoot_protocol
  PUBLIC surefoot::movement surefoot::crypto protobuf::libprotobuf)
