set(check -P ${PROJECT_SOURCE_DIR}/tools/cmake/layers.cmake)
add_test(NAME Layers.EveryIncludePointsDown
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${check})

# The check must be able to fail: each of these trees has one fault.
function(expect_fault name file included words)
  file(CONFIGURE OUTPUT ${name}/${file} CONTENT "#include ${included}\n")
  add_test(NAME Layers.Finds${name}
    COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_BINARY_DIR}/${name} ${check})
  set_tests_properties(Layers.Finds${name} PROPERTIES PASS_REGULAR_EXPRESSION "${words}")
endfunction()
expect_fault(APrivateHeaderFromAbove shared/src/collision/a.cpp "\"shared/src/movement/mover.hpp\""
             "not below collision")
expect_fault(APublicHeaderFromBeside client/src/session/a.hpp <surefoot/server.hpp>
             "not below client")
expect_fault(TheImporterInTheRig tools/testing/src/rig/a.cpp <surefoot/import.hpp> "not below rig")
expect_fault(AFileOfNoPart shared/src/misc/a.cpp <vector> "belongs to no part")
