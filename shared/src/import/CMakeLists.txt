find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(nlohmann_json REQUIRED)

surefoot_library(import
  assimp_reader.cpp gltf.cpp gltf_accessor.cpp gltf_draco.cpp gltf_file.cpp gltf_reduce.cpp
  gltf_scene.cpp import.cpp obj.cpp polygon.cpp)
target_link_libraries(surefoot_import
  PUBLIC surefoot::movement
  PRIVATE surefoot::files assimp::assimp draco::draco
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
