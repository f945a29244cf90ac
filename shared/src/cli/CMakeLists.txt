find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
surefoot_library(cli ${sources})
set_source_files_properties(command.cpp PROPERTIES
  COMPILE_DEFINITIONS SUREFOOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(surefoot_cli
  PUBLIC surefoot::movement surefoot::files surefoot::pilot surefoot::recording spdlog::spdlog
         nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 surefoot::assets surefoot::import)
