target_link_libraries(${program} PRIVATE twinlight_truth twinlight_ltc_fit)
target_link_libraries(${program} PRIVATE twinlight_raw_images)
