target_link_libraries(${program} PRIVATE twinlight_truth twinlight_ltc_fit)
