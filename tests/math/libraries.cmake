target_link_libraries(${program} PRIVATE twinlight_shader_compiler twinlight_spirv twinlight_files)
target_link_libraries(${program} PRIVATE twinlight_raw_images)
