find_package(Vulkan REQUIRED)

# The linker sends these calls through vulkan_spy.cpp, here and in a copy of twinlight-replay.
set(spied vkAllocateMemory vkFreeMemory vkQueueSubmit vkWaitForFences vkQueueWaitIdle vkDeviceWaitIdle
          vkCreateComputePipelines vkGetPhysicalDeviceFeatures2 vkGetInstanceProcAddr)
list(TRANSFORM spied PREPEND LINKER:--wrap=)

add_executable(twinlight-replay-spied ${PROJECT_SOURCE_DIR}/apps/edition_replay.cpp ${folder}/vulkan_spy.cpp)
twinlight_configure(twinlight-replay-spied)
target_link_libraries(twinlight-replay-spied PRIVATE $<TARGET_PROPERTY:twinlight-replay,LINK_LIBRARIES>
                      twinlight_commands twinlight_raw_images Vulkan::Vulkan)
target_link_options(twinlight-replay-spied PRIVATE ${spied})
set_target_properties(twinlight-replay-spied PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/examples/vulkan_host.cpp)
target_link_libraries(${program} PRIVATE twinlight_api twinlight_raw_images Vulkan::Vulkan)
target_link_options(${program} PRIVATE ${spied})
target_compile_definitions(${program} PRIVATE TWINLIGHT_SPIED_REPLAY="$<TARGET_FILE:twinlight-replay-spied>")
add_dependencies(${program} twinlight-replay-spied)
