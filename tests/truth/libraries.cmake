target_link_libraries(${program} PRIVATE twinlight_truth_tools twinlight_images)
add_dependencies(${program} twinlight)
