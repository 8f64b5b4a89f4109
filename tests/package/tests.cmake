foreach(name examples deb fetch bare_machine)
  add_test(NAME package/${name} COMMAND ${CMAKE_CURRENT_LIST_DIR}/run ${name} ${PROJECT_BINARY_DIR})
  set_tests_properties(package/${name} PROPERTIES TIMEOUT 900
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS};LDFLAGS=${CMAKE_EXE_LINKER_FLAGS}")
endforeach()
# An emulator cannot hold a sanitizer's shadow memory, and nobody ships such a build.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set_tests_properties(package/bare_machine package/deb PROPERTIES DISABLED TRUE)
endif()
