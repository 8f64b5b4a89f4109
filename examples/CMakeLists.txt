# A project of its own, built against the installed package:
#   cmake -S examples -B /tmp/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build /tmp/examples
cmake_minimum_required(VERSION 3.25)
project(twinlight_examples LANGUAGES CXX)

find_package(twinlight 0.1 REQUIRED)
find_package(Vulkan REQUIRED)
find_package(doctest REQUIRED)

add_executable(headless headless.cpp)
target_link_libraries(headless PRIVATE twinlight::import)

add_executable(embedded embedded.cpp vulkan_host.cpp)
target_link_libraries(embedded PRIVATE twinlight::twinlight Vulkan::Vulkan)

add_executable(oracle_test oracle_test.cpp)
target_link_libraries(oracle_test PRIVATE twinlight::import doctest::doctest)
target_compile_definitions(oracle_test PRIVATE MODEL="${CMAKE_CURRENT_SOURCE_DIR}/pyramid.gltf")
