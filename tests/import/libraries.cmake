find_package(meshoptimizer REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
target_link_libraries(${program} PRIVATE twinlight_import meshoptimizer::meshoptimizer PkgConfig::draco)
target_link_libraries(${program} PRIVATE twinlight_raw_images)
