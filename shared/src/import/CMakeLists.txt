find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)

surefoot_library(import
  assimp_reader.cpp gltf.cpp gltf_accessor.cpp gltf_file.cpp gltf_reduce.cpp gltf_scene.cpp
  import.cpp obj.cpp polygon.cpp)
# Debian's assimp::assimp names libraries that only a static link needs, so take the file alone.
get_target_property(assimp_library assimp::assimp LOCATION)
get_target_property(assimp_type assimp::assimp TYPE)
if(assimp_type STREQUAL "SHARED_LIBRARY" AND NOT WIN32)
  target_include_directories(surefoot_import SYSTEM PRIVATE
    $<TARGET_PROPERTY:assimp::assimp,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(surefoot_import PRIVATE ${assimp_library})
else()
  target_link_libraries(surefoot_import PRIVATE assimp::assimp)
endif()
target_link_libraries(surefoot_import
  PUBLIC surefoot::movement
  PRIVATE surefoot::files $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
