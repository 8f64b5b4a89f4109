add_test(NAME viewer/window COMMAND ${CMAKE_CURRENT_LIST_DIR}/window $<TARGET_FILE:twinlight>)
set_tests_properties(viewer/window PROPERTIES TIMEOUT 900)
