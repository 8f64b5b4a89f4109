# Someone else's project, which fetches Twinlight from -DURL=... and builds two of the examples with it.
cmake_minimum_required(VERSION 3.25)
project(fetching LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(twinlight GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(twinlight)
find_package(doctest REQUIRED)

set(examples ${twinlight_SOURCE_DIR}/examples)
add_executable(headless ${examples}/headless.cpp)
target_link_libraries(headless PRIVATE twinlight::import)
add_executable(oracle_test ${examples}/oracle_test.cpp)
target_link_libraries(oracle_test PRIVATE twinlight::import doctest::doctest)
target_compile_definitions(oracle_test PRIVATE MODEL="pyramid.gltf")
