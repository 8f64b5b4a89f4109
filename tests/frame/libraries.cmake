target_link_libraries(${program} PRIVATE twinlight_raw_images)
