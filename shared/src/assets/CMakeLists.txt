find_package(Protobuf REQUIRED)

surefoot_library(assets
  ability.cpp asset_file.cpp kinds.cpp level_asset.cpp migrate.cpp registry.cpp rewrite.cpp
  stamps.cpp syntax.cpp text_asset.cpp tuning_asset.cpp)
surefoot_proto(surefoot_assets proto/assets.proto)
target_link_libraries(surefoot_assets PUBLIC surefoot::movement PRIVATE surefoot::files
  protobuf::libprotobuf)
