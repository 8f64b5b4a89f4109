find_package(embree REQUIRED)

twinlight_library(twinlight_truth *.cpp)
target_link_libraries(twinlight_truth PUBLIC twinlight_reference PRIVATE embree)
target_compile_definitions(twinlight_truth PRIVATE TWINLIGHT_EMBREE_VERSION=${embree_VERSION_MAJOR})
# Lets the compiler inline floor and turn choices into selects. It changes no value.
target_compile_options(twinlight_truth PRIVATE -fno-trapping-math)
