surefoot_tests(assets_tests builtin_test.cpp level_places_test.cpp migration_test.cpp overrides_test.cpp)
surefoot_proto(assets_tests tests/assets/armoury.proto)
target_link_libraries(assets_tests PRIVATE surefoot::assets surefoot::files protobuf::libprotobuf)

add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/asset_version asset_version)
surefoot_compile_options(asset_version)
add_test(NAME Example.AssetVersion COMMAND asset_version --dry-run
  ${PROJECT_SOURCE_DIR}/docs/examples/asset_version/rifle.weapon.txtpb)
set_tests_properties(Example.AssetVersion PROPERTIES
  PASS_REGULAR_EXPRESSION "reaches 45 m, fires every 0.1 s; out of date")
