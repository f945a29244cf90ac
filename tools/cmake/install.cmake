# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/surefoot)

# The internal libraries go too, because the public ones are static and link them.
get_property(libraries GLOBAL PROPERTY SUREFOOT_LIBRARIES)
set(installed_components "")
foreach(component IN LISTS surefoot_components)
  if(TARGET surefoot_${component})
    list(APPEND installed_components ${component})
  endif()
endforeach()
install(TARGETS ${libraries} EXPORT surefoot INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(folder IN LISTS surefoot_include_folders)
  install(DIRECTORY ${folder}/ TYPE INCLUDE)
endforeach()

if(TARGET surefoot_c)
  install(TARGETS surefoot_c EXPORT surefoot INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY tools/bindings/c/include/ TYPE INCLUDE)
endif()

foreach(program IN ITEMS surefoot surefoot-server surefoot-client)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()

install(EXPORT surefoot NAMESPACE surefoot:: FILE surefoot-targets.cmake DESTINATION ${package_dir})
configure_file(tools/cmake/surefoot-config.cmake.in package/surefoot-config.cmake @ONLY)
# The promise is source compatibility, so any later release will do.
write_basic_package_version_file(package/surefoot-config-version.cmake
  VERSION ${PROJECT_VERSION} COMPATIBILITY AnyNewerVersion)
install(FILES tools/cmake/parts.cmake
              ${PROJECT_BINARY_DIR}/package/surefoot-config.cmake
              ${PROJECT_BINARY_DIR}/package/surefoot-config-version.cmake
        DESTINATION ${package_dir})

install(DIRECTORY proto DESTINATION ${CMAKE_INSTALL_DATADIR}/surefoot)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/surefoot)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/surefoot OPTIONAL)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
  set(CPACK_PACKAGE_VENDOR "The Surefoot authors")
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
