target_link_libraries(${program} PRIVATE twinlight_truth twinlight_images twinlight_import)
add_dependencies(${program} twinlight)
