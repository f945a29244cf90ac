# libsurefoot holds the static libraries, and exports only the C API.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(surefoot_c SHARED ${sources})
add_library(surefoot::c ALIAS surefoot_c)
surefoot_compile_options(surefoot_c)
# With "lib" on Windows too, one name loads it everywhere, and a managed Surefoot.dll cannot clash.
set_target_properties(surefoot_c PROPERTIES
  OUTPUT_NAME surefoot PREFIX lib EXPORT_NAME c INTERFACE_COMPILE_FEATURES "")
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(surefoot_c PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()
target_include_directories(surefoot_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
if(NOT MSVC)
  # Fused multiply-adds round differently in a game's hooks.
  target_compile_options(surefoot_c INTERFACE -ffp-contract=off
                         PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

if(APPLE)
  target_link_options(surefoot_c PRIVATE "LINKER:-exported_symbol,_sf_*")
elseif(NOT WIN32)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(surefoot_c PRIVATE "LINKER:--version-script=${exports}")
  set_property(TARGET surefoot_c PROPERTY LINK_DEPENDS ${exports})
endif()

# Each part that is being built gives a feature. Of the two dedicated servers it takes the first.
set(parts ${surefoot_part_c_USES})
set(features 0)
set(feature_names ENET ASSETS IMPORT RECORDING DEDICATED DEDICATED SOAK)
foreach(part feature IN ZIP_LISTS surefoot_part_c_MAY_USE feature_names)
  if(TARGET surefoot_${part} AND NOT SF_FEATURE_${feature} IN_LIST features)
    list(APPEND parts ${part})
    list(APPEND features SF_FEATURE_${feature})
  endif()
endforeach()
surefoot_link(surefoot_c ${parts})
list(JOIN features + features)
target_compile_definitions(surefoot_c PRIVATE
  SF_BUILDING_LIBRARY "SUREFOOT_C_FEATURES=(${features})" SUREFOOT_VERSION="${PROJECT_VERSION}")
