target_link_libraries(${program} PRIVATE twinlight_truth)
