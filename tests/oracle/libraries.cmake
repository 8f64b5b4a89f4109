find_package(nlohmann_json REQUIRED)
target_link_libraries(${program} PRIVATE twinlight_shader_tools twinlight_raw_images nlohmann_json::nlohmann_json)
add_dependencies(${program} twinlight twinlight-replay)
