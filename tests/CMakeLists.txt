find_package(doctest REQUIRED)

twinlight_library(twinlight_test_support support/*.cpp)
target_link_libraries(twinlight_test_support PUBLIC doctest::doctest twinlight_compare)
target_compile_definitions(twinlight_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE TWINLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TWINLIGHT_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Each folder is one program, twinlight-test-FOLDER, and each FOLDER/NAME_test.cpp in it is one CTest test. A folder's
# libraries.cmake may add to what the program links.
twinlight_glob(tests */*_test.cpp)
foreach(source IN LISTS tests)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME area)
  cmake_path(GET source STEM name)
  set(program twinlight-test-${area})
  if(NOT TARGET ${program})
    twinlight_glob(sources ${area}/*.cpp)
    add_executable(${program} ${sources})
    twinlight_configure(${program})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    # Tests spend their time in the product, and compile several times faster without optimisation.
    target_compile_options(${program} PRIVATE -O0)
    target_link_libraries(${program} PRIVATE twinlight_test_support)
    include(${folder}/libraries.cmake OPTIONAL)
  endif()
  string(REGEX REPLACE "_test$" "" name ${name})
  add_test(NAME ${area}/${name} COMMAND ${program} --source-file=*/${name}_test.cpp)
  set_tests_properties(${area}/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()

# A folder's tests.cmake adds tests that are scripts.
twinlight_glob(scripted */tests.cmake)
foreach(file IN LISTS scripted)
  include(${file})
endforeach()

twinlight_glob(suite ${PROJECT_SOURCE_DIR}/scenes/suite/*.toml)
list(TRANSFORM suite REPLACE ".*/(scenes/suite/[^/]+)$" "\\1")
add_test(NAME goldens COMMAND twinlight verify ${suite} --goldens scenes/goldens WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(goldens PROPERTIES TIMEOUT 1800 COST 1000 ENVIRONMENT TWINLIGHT_VALIDATION=1)
