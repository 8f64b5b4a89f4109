// Watches the calls that the product makes to Vulkan, and makes them fail on request.
#pragma once

#include <cstddef>
#include <set>
#include <string>

namespace twinlight::test {

struct VulkanSpy {
    /// "memory", "pipeline", "submit", "wait" or "feature". It starts as $TWINLIGHT_TEST_FAULT.
    std::string fault;
    int calls_before_fault = 0;  ///< Of that kind. The fault then lasts until `fault` is cleared.

    int allocations = 0;
    int pipelines = 0;
    int submissions = 0;
    int fence_waits = 0;
    int idle_waits = 0;
    std::size_t live_bytes = 0;
    std::set<std::string> labels;
    std::set<std::string> object_names;
};

VulkanSpy& spy();

}  // namespace twinlight::test
