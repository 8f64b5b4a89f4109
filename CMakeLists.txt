cmake_minimum_required(VERSION 3.25)
project(twinlight VERSION 0.1.0 LANGUAGES C CXX)

option(TWINLIGHT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TWINLIGHT_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

include(cmake/targets.cmake)
include(cmake/generate.cmake)

add_subdirectory(common)
add_subdirectory(reference)
add_subdirectory(gpu)
add_subdirectory(scenes)
add_subdirectory(compare)
add_subdirectory(apps)
if(TWINLIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
